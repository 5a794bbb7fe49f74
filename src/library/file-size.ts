import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";

/** The API's limit, for a file that has not been sent yet or never will be. */
export function checkFileSize(bytes: number): void {
  if (bytes <= LIMITS.bodyBytes) return;
  throw new Problem(
    "body_too_large",
    `The file is larger than ${LIMITS.bodyBytes / 2 ** 20} MiB. Split it, or save it smaller.`,
  );
}
