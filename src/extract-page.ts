import type { Page } from "./file/page.ts";
import { chain, innerBox, inverse, scaling } from "./image/geometry.ts";
import { straighten } from "./image/straighten.ts";
import { type PageResult, pageResult, tableResult } from "./result.ts";
import { cellBoxes } from "./structure/cell-index.ts";
import { modelInput } from "./structure/model-input.ts";
import type { Network } from "./structure/network.ts";
import { type Engine, recognise } from "./structure/recognise.ts";
import type { Table } from "./table.ts";
import { checkWordsFit } from "./text/caller-words.ts";
import { placeWords } from "./text/place.ts";
import { mapWords, type Reader, type Word } from "./text/word.ts";

export const SCOPES = ["auto", "table", "page"] as const;

export interface PageJob {
  scope?: (typeof SCOPES)[number];
  engine?: Engine;
  /** The caller's words in the upload's pixels, a reader to find them, or null for structure only. */
  text: Word[] | Reader | null;
  /** Whether the answer lists all words, also those outside the tables. */
  includeWords?: boolean;
  /** Whether the file is to be read as a receipt. */
  receipt?: boolean;
}

export interface PageExtraction {
  page: PageResult;
  tables: Table[];
}

export async function extractPage(
  page: Page,
  number: number,
  job: PageJob,
  network: Network,
): Promise<PageExtraction> {
  const { engine = "auto", includeWords = false } = job;
  const text = job.text && !Array.isArray(job.text) ? (page.words ?? job.text) : job.text;
  const given = Array.isArray(text) ? checkWordsFit(text, page) : undefined;
  const asSent = modelInput(page.bitmap);
  const view = straighten(page.bitmap, asSent);
  const ink = view.bitmap === page.bitmap ? asSent : modelInput(view.bitmap);
  const inkToView = scaling(ink, view.bitmap);
  const viewToPage = chain(inverse(view.fromSource), scaling(page.bitmap, page));
  const inkToPage = chain(inkToView, viewToPage);

  const reader = Array.isArray(text) ? null : text;
  // A turn of the event loop lets a remote reader's request leave before the model takes the CPU.
  const ready = reader ? new Promise((resolve) => setTimeout(resolve, 0)) : Promise.resolve();
  const recognised = ready.then(() => recognise(network, ink, engine));
  const regions = recognised.then(
    (found) => ({
      cells: found ? cellBoxes(found.grid).map((box) => innerBox(inkToView, box)) : [],
      beyond: includeWords,
    }),
    () => ({ cells: [], beyond: false }),
  );
  const [structure, read] = await Promise.all([recognised, reader?.read(view.bitmap, regions)]);

  const words = read
    ? mapWords(read, inverse(inkToView))
    : given && mapWords(given, inverse(inkToPage));
  const placed = structure && words && (await placeWords(network, structure, ink, words));
  const listed = includeWords ? (given ?? mapWords(read ?? [], viewToPage, "outer")) : undefined;
  const source = reader ? "ocr" : text === page.words ? "pdf" : "caller";
  return {
    page: pageResult(number, page, text && source, listed),
    tables: structure ? [{ page: number, ...tableResult(structure, placed, inkToPage, page) }] : [],
  };
}
