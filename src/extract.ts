import { extractPage, type PageExtraction, type PageJob } from "./extract-page.ts";
import { hasPages, requireFormat } from "./file/format.ts";
import type { Document, Files, Page } from "./file/page.ts";
import { choosePages } from "./file/pages.ts";
import { shareInWords } from "./file/print.ts";
import { probe } from "./file/probe.ts";
import { joinPages, type Piece, pieceOf } from "./join.ts";
import { LIMITS } from "./limits.ts";
import { Problem } from "./problem.ts";
import { readReceipt } from "./receipt/receipt.ts";
import type { Network } from "./structure/network.ts";
import type { Extraction } from "./table.ts";

/** What differs between the Worker and Node. */
export interface Runtime extends Files {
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

interface ReadPage extends PageExtraction {
  /** Its tables, where they are to be joined. */
  pieces: Piece[];
}

/** With less of a table's print in a PDF's own words, the table is a picture. */
const LEAST_PRINT_IN_WORDS = 0.5;

/** The pipeline. */
export async function extractTables(job: Job, runtime: Runtime): Promise<Extraction> {
  const document = await open(job, runtime);
  const { pageCount } = document;
  try {
    const numbers = choosePages(pageCount, job.pages);
    const { text } = job;
    if (Array.isArray(text) && numbers.length > 1) {
      const detail = `words belong to one page, and ${numbers.length} are to be read. Name theirs with pages.`;
      throw new Problem("bad_words", detail, { facts: { pageCount } });
    }
    const network = await runtime.network();
    const pages: ReadPage[] = [];
    for (const number of numbers) {
      pages.push(await readPage(document, number, job, network));
      checkAnswerSize(pages, pageCount);
    }
    const usedOcr = pages.some(({ page }) => page.textSource === "ocr");
    return {
      pageCount,
      pages: pages.map(({ page }) => page),
      tables:
        job.join === "pages"
          ? joinPages(pages.map(({ pieces }) => pieces))
          : pages.flatMap(({ tables }) => tables),
      ...(job.receipt && { receipt: readReceipt(pages, job.locale) }),
      model: network.manifest.version,
      ocr: usedOcr && text && "name" in text ? text.name : null,
    };
  } finally {
    document.close();
  }
}

async function open({ file, password }: Job, files: Files): Promise<Document> {
  if (hasPages(requireFormat(file))) return files.open(file, password);
  const header = probe(file);
  return { pageCount: 1, page: () => files.decode(file, header), close() {} };
}

/** The page's pixels are garbage once this returns, so only one page is in memory at a time. */
async function readPage(
  document: Document,
  number: number,
  job: Job,
  network: Network,
): Promise<ReadPage> {
  try {
    const page = await document.page(number);
    let found = await extractPage(page, number, job, network);
    if (holdsPicturedTable(page, found))
      found = await extractPage({ ...page, words: undefined }, number, job, network);
    const joined = job.join === "pages" ? found.tables : [];
    return { ...found, pieces: joined.map((table) => pieceOf(table, page)) };
  } catch (cause) {
    if (!(cause instanceof Problem) || document.pageCount === 1) throw cause;
    const facts = { ...cause.facts, page: number };
    throw new Problem(cause.code, `Page ${number}: ${cause.message}`, { cause, facts });
  }
}

/** Such as a screenshot among a PDF's text, whose cells would all come out empty. */
function holdsPicturedTable(page: Page, found: PageExtraction): boolean {
  return (
    found.page.textSource === "pdf" &&
    found.tables.some(({ box }) => shareInWords(page, box) < LEAST_PRINT_IN_WORDS)
  );
}

function checkAnswerSize(pages: PageExtraction[], pageCount: number): void {
  const items = pages
    .flatMap(({ page, tables }) => [page.words ?? [], ...tables.map(({ cells }) => cells)])
    .reduce((sum, { length }) => sum + length, 0);
  if (items <= LIMITS.answerItems || pages.length === 1) return;
  throw new Problem(
    "too_many_pages",
    `The first ${pages.length} pages already hold more than ${LIMITS.answerItems} cells and listed words. Ask for fewer at a time, with pages.`,
    { facts: { pageCount, maxPages: pages.length - 1 } },
  );
}
