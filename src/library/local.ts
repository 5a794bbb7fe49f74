// The pipeline in this process. Importing this file loads the WASM libraries.
import { nodeRuntime } from "../../wasm/node.ts";
import { parseOptions } from "../api/options.ts";
import { extractTables, type Runtime } from "../extract.ts";
import { choosePages } from "../file/pages.ts";
import { jobOf, pickTable } from "../job.ts";
import type { Extraction } from "../table.ts";
import { parseWords } from "../text/caller-words.ts";
import { checkFileSize } from "./file-size.ts";
import type { ExtractOptions } from "./options.ts";
import { readerFromEnvironment } from "./reader.ts";

export const runtime = nodeRuntime();

/** Hears of each page of a PDF or a TIFF as it is started, with the share of them that is done. */
export type PageListener = (page: number, done: number) => void;

export async function extractLocally(
  file: Uint8Array,
  { words, ...given }: ExtractOptions,
  receipt: boolean,
  onPage?: PageListener,
): Promise<Extraction> {
  checkFileSize(file.length);
  const options = parseOptions(new URLSearchParams(), Object.entries(given));
  const upload = { file, options, words: words == null ? null : parseWords(words) };
  const job = await jobOf(upload, receipt, readerFromEnvironment);
  const extraction = await extractTables(job, onPage ? reporting(onPage, job.pages) : runtime);
  return { ...extraction, tables: pickTable(extraction, options.table) };
}

function reporting(onPage: PageListener, wanted?: string): Runtime {
  return {
    ...runtime,
    async open(bytes, password) {
      const document = await runtime.open(bytes, password);
      const page: typeof document.page = (number) => {
        const numbers = choosePages(document.pageCount, wanted);
        onPage(number, numbers.indexOf(number) / numbers.length);
        return document.page(number);
      };
      return { ...document, page };
    },
  };
}
