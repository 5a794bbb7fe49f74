import type { MiddlewareHandler } from "hono";
import { asProblem } from "./errors.ts";

/** Where an error was thrown. Its message stays out: a library may quote its input there. */
function traceOf(error: unknown): string[] | undefined {
  if (!(error instanceof Error)) return undefined;
  const frames = (error.stack ?? "").replace(error.message, "").match(/(?<=^ +at ).*/gm);
  return [error.name, ...(frames ?? [])];
}

export function warn(event: string, requestId: string, error: unknown): void {
  console.warn({ event, requestId, trace: traceOf(error) });
}

/**
 * One line for each upload, with nothing that the caller wrote, not even the query. A cache hit gets
 * none: under Wrangler the line would take as long as the hit.
 */
export const logRequest: MiddlewareHandler = async (context, next) => {
  const start = Date.now();
  await next();
  const { status, headers } = context.res;
  if (status === 200 && headers.get("X-Cache") === "hit") return;
  const problem = context.error && asProblem(context.error);
  const trace = status >= 500 ? traceOf(problem?.cause) : undefined;
  console[trace ? "error" : "log"]({
    event: "request",
    requestId: headers.get("X-Request-Id"),
    path: context.req.path,
    status,
    ms: Date.now() - start,
    ...(problem ? { code: problem.code } : { cache: headers.get("X-Cache") }),
    ...(trace && { trace }),
  });
};
