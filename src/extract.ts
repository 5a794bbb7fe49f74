import { chain, innerBox, inverse, scaling } from "./image/geometry.ts";
import type { Decoder } from "./image/page.ts";
import { probe } from "./image/probe.ts";
import { straighten } from "./image/straighten.ts";
import { pageResult, tableResult } from "./result.ts";
import { cellBoxes } from "./structure/cell-index.ts";
import { modelInput } from "./structure/model-input.ts";
import type { Network } from "./structure/network.ts";
import { type Engine, recognise } from "./structure/recognise.ts";
import type { Extraction } from "./table.ts";
import { checkWordsFit } from "./text/caller-words.ts";
import { placeWords } from "./text/place.ts";
import { mapWords, type Reader, type Word } from "./text/word.ts";

/** What differs between the Worker and Node. */
export interface Runtime {
  decode: Decoder;
  network(): Promise<Network>;
}

export interface Job {
  file: Uint8Array;
  engine: Engine;
  /** The caller's words in the upload's pixels, a reader to find them, or null for structure only. */
  text: Word[] | Reader | null;
  /** Whether the answer lists all words, also those outside the table. */
  includeWords?: boolean;
}

/** The pipeline. It takes the image as one cropped table. */
export async function extractTables(job: Job, runtime: Runtime): Promise<Extraction> {
  const { file, engine, text, includeWords = false } = job;
  const page = await runtime.decode(file, probe(file));
  const given = Array.isArray(text) ? checkWordsFit(text, page) : undefined;
  const asSent = modelInput(page.bitmap);
  const view = straighten(page.bitmap, asSent);
  const ink = view.bitmap === page.bitmap ? asSent : modelInput(view.bitmap);
  const inkToView = scaling(ink, view.bitmap);
  const viewToPage = chain(inverse(view.fromSource), scaling(page.bitmap, page));
  const inkToPage = chain(inkToView, viewToPage);

  const reader = Array.isArray(text) ? null : text;
  const network = await runtime.network();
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
  return {
    pageCount: 1,
    pages: [pageResult(page, text && (reader ? "ocr" : "caller"), listed)],
    tables: structure ? [tableResult(structure, placed, inkToPage, page)] : [],
    model: network.manifest.version,
    ocr: reader?.name ?? null,
  };
}
