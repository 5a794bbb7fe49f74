// From a request's options to the pipeline's job, and from its result to the tables asked for.
import type { Options } from "./api/options.ts";
import type { Job } from "./extract.ts";
import { Problem } from "./problem.ts";
import type { Extraction } from "./table.ts";
import type { Reader, Word } from "./text/word.ts";

export async function jobOf(
  { file, words, options }: { file: Uint8Array; words: Word[] | null; options: Options },
  receipt: boolean,
  reader: () => Reader | Promise<Reader>,
): Promise<Job> {
  const { format, table, ocr, include, ...others } = options;
  if (receipt && ocr === "off") {
    throw new Problem(
      "bad_option",
      "A receipt is read from its text. Leave out ocr=off, or ask for tables.",
    );
  }
  const text = ocr === "off" ? null : (words ?? (await reader()));
  return { ...others, file, text, includeWords: include === "words", receipt };
}

export function pickTable({ tables }: Extraction, number?: number): Extraction["tables"] {
  if (number === undefined) return tables;
  if (number <= tables.length) return [tables[number - 1]];
  throw new Problem(
    "no_such_table",
    `There is no table ${number}: ${tables.length} found. Ask for one of those.`,
  );
}
