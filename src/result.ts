// Turns what the stages found into the answer, in whole pixels of the upload.
import { toHtml } from "./formats/html.ts";
import type { Box, Size } from "./image/bitmap.ts";
import { hullOf, type Quad, quadOf, type Transform } from "./image/geometry.ts";
import { boxOf } from "./structure/cell-index.ts";
import { spansOf } from "./structure/grid.ts";
import type { Structure } from "./structure/recognise.ts";
import type { Cell, Extraction, Table } from "./table.ts";
import { joinWords } from "./text/reading-order.ts";
import type { Word } from "./text/word.ts";

export type PageResult = Extraction["pages"][number];

const thousandths = (share: number): number => Math.round(share * 1000) / 1000;

function inPixels<T extends number[]>(coordinates: T, { width, height }: Size): T {
  return coordinates.map((at, index) =>
    Math.max(0, Math.min(index % 2 ? height : width, Math.round(at))),
  ) as T;
}

export function pageResult(
  page: number,
  size: Size,
  textSource: PageResult["textSource"],
  words?: Word[],
): PageResult {
  const listed = words
    ?.filter(({ text }) => text.trim() !== "")
    .map(({ text, box, confidence }) => ({
      text,
      box: inPixels<Box>(box, size),
      confidence: confidence == null ? null : thousandths(confidence),
    }));
  return {
    page,
    width: size.width,
    height: size.height,
    textSource,
    ...(listed && { words: listed }),
  };
}

export function tableResult(
  { grid, engine, confidence }: Structure,
  words: Word[][] | null | undefined,
  toPage: Transform,
  page: Size,
): Omit<Table, "page"> {
  const cells = spansOf(grid.labels).map((span, index): Cell => {
    const quad = quadOf(toPage, boxOf(grid, span)).map((corner) => inPixels(corner, page)) as Quad;
    const own = words?.[index];
    const least = (own ?? []).reduce(
      (low, word) => Math.min(low, word.confidence ?? Infinity),
      Infinity,
    );
    return {
      ...span,
      text: own ? joinWords(own) : null,
      confidence: least <= 1 ? thousandths(least) : null,
      box: hullOf(quad),
      quad,
    };
  });
  const shape = { rows: grid.ys.length - 1, cols: grid.xs.length - 1, headerRows: grid.headerRows };
  return {
    box: hullOf(cells.flatMap(({ quad }) => quad)),
    ...shape,
    engine,
    confidence: thousandths(confidence),
    cells,
    html: toHtml({ ...shape, cells }),
  };
}
