import type { Page } from "./file/page.ts";
import type { Box } from "./image/bitmap.ts";
import { chain, innerBox, inverse, scaling, type Transform } from "./image/geometry.ts";
import { locate, type Scope } from "./locate/locate.ts";
import { type Found, recogniseAll } from "./locate/tables.ts";
import { pricedLines } from "./receipt/priced-lines.ts";
import { type PageResult, pageResult, tableResult } from "./result.ts";
import { cellBoxes } from "./structure/cell-index.ts";
import type { Network } from "./structure/network.ts";
import type { Engine } from "./structure/recognise.ts";
import type { Table } from "./table.ts";
import { checkWordsFit } from "./text/caller-words.ts";
import { placeWords } from "./text/place.ts";
import { mapWords, type Reader, type Regions, type Word } from "./text/word.ts";

export { SCOPES } from "./locate/locate.ts";

export interface PageJob {
  scope?: Scope;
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
  /** Of a receipt: all its words as they lie once it is upright, and the way back to the page. */
  print?: { words: Word[]; toPage: Transform };
}

export async function extractPage(
  page: Page,
  number: number,
  job: PageJob,
  network: Network,
): Promise<PageExtraction> {
  const { scope = "auto", engine = "auto", includeWords = false, receipt = false, text } = job;
  const own = Array.isArray(text) ? checkWordsFit(text, page) : undefined;
  const given = own ?? (text ? page.words : undefined);
  const reader = given || Array.isArray(text) ? null : text;
  const tables: Table[] = [];
  let listed = given;
  let print: PageExtraction["print"];
  for (const [index, layout] of (await locate(network, page.bitmap, scope)).entries()) {
    const toPage = chain(inverse(layout.fromSource), scaling(page.bitmap, page));
    const beyond = index === 0 && (includeWords || receipt);
    const reads = reader !== null && (beyond || layout.boxes?.length !== 0);
    // A turn of the event loop lets a remote reader's request leave before the model takes the CPU.
    const ready = reads ? new Promise((resolve) => setTimeout(resolve, 0)) : Promise.resolve();
    const recognised = ready.then(() => recogniseAll(network, layout, engine));
    // A till's rows are too ragged and curled to be cut out along a grid.
    const regions = recognised.then(
      (found): Regions => ({ cells: receipt && beyond ? [] : found.flatMap(cellsInView), beyond }),
      () => ({ cells: [], beyond: false }),
    );
    const [found, read] = await Promise.all([
      recognised,
      reads && reader.read(layout.bitmap, regions),
    ]);

    const words = read || (given && mapWords(given, inverse(toPage)));
    const missed = receipt && words && found.length === 0 && pricedLines(words);
    if (missed)
      found.push(...(await recogniseAll(network, { ...layout, boxes: [missed] }, engine)));
    for (const { structure, ink, toView } of found) {
      const placed =
        words && (await placeWords(network, structure, ink, mapWords(words, inverse(toView))));
      tables.push({ page: number, ...tableResult(structure, placed, chain(toView, toPage), page) });
    }
    if (read && includeWords) listed = [...(listed ?? []), ...mapWords(read, toPage, "outer")];
    if (receipt && words) print ??= { words, toPage };
  }
  const source = reader ? "ocr" : own ? "caller" : "pdf";
  return {
    page: pageResult(number, page, text && source, includeWords ? (listed ?? []) : undefined),
    tables,
    print,
  };
}

const cellsInView = ({ structure, toView }: Found): Box[] =>
  cellBoxes(structure.grid).map((box) => innerBox(toView, box));
