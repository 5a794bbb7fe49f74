// The pipeline in this process. Importing this file loads the WASM libraries.
import { nodeRuntime } from "../../wasm/node.ts";
import { parseOptions } from "../api/options.ts";
import { extractTables } from "../extract.ts";
import { jobOf, pickTable } from "../job.ts";
import type { Extraction } from "../table.ts";
import { parseWords } from "../text/caller-words.ts";
import type { ExtractOptions } from "./options.ts";
import { readerFromEnvironment } from "./reader.ts";

export const runtime = nodeRuntime();

export async function extractLocally(
  file: Uint8Array,
  { words, ...given }: ExtractOptions,
  receipt: boolean,
): Promise<Extraction> {
  const options = parseOptions(new URLSearchParams(), Object.entries(given));
  const upload = { file, options, words: words == null ? null : parseWords(words) };
  const job = await jobOf(upload, receipt, readerFromEnvironment);
  const extraction = await extractTables(job, runtime);
  return { ...extraction, tables: pickTable(extraction, options.table) };
}
