import { extractPage, type PageJob } from "./extract-page.ts";
import type { Decoder } from "./file/page.ts";
import { probe } from "./file/probe.ts";
import type { Network } from "./structure/network.ts";
import type { Extraction } from "./table.ts";

/** What differs between the Worker and Node. */
export interface Runtime {
  decode: Decoder;
  network(): Promise<Network>;
}

export interface Job extends PageJob {
  file: Uint8Array;
  /** As `1-3,5`. */
  pages?: string;
  join?: "off" | "pages";
  password?: string;
  /** BCP 47. */
  locale?: string;
}

/** The pipeline. */
export async function extractTables(job: Job, runtime: Runtime): Promise<Extraction> {
  const decoded = await runtime.decode(job.file, probe(job.file));
  const network = await runtime.network();
  const { page, tables } = await extractPage(decoded, 1, job, network);
  const { text } = job;
  return {
    pageCount: 1,
    pages: [page],
    tables,
    model: network.manifest.version,
    ocr: page.textSource === "ocr" && text && "name" in text ? text.name : null,
  };
}
