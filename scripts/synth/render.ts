import type { Bitmap, Box } from "../../src/image/bitmap.ts";
import type { Span } from "../../src/structure/grid.ts";
import { layOut, type TextRun } from "./layout.ts";
import { type Frame, paint } from "./paint.ts";
import type { Random } from "./random.ts";
import { planRules } from "./rules.ts";
import type { Sheet } from "./sheet.ts";
import type { Style } from "./style.ts";
import { type Band, bandsOf, visibleCells } from "./truth.ts";
import { measurer } from "./type.ts";

export interface RenderedCell extends Span {
  text: string;
  lines: TextRun[];
  words: TextRun[];
}

/** A picture of a table and its truth, in the picture's pixels. */
export interface Rendered {
  bitmap: Bitmap;
  cells: RenderedCell[];
  rowBands: Band[];
  colBands: Band[];
  headerRows: number;
}

export function render(random: Random, sheet: Sheet, style: Style, frame: Frame): Rendered {
  const rules = planRules(random, sheet, style);
  const table = { sheet, style, rules, layout: layOut(random, sheet, style, rules) };
  const { xs, ys } = table.layout;
  // A tilt that moved a far corner by more than a quarter of an em would cut through text.
  const steepest = (0.5 * style.size) / Math.max(xs[xs.length - 1], ys[ys.length - 1]);
  const tilt = Math.max(-steepest, Math.min(steepest, frame.tilt));
  const cells = visibleCells(table);
  const shift = (bands: Band[], by: number): Band[] =>
    bands.map(([from, best, to]) => [from + by, best + by, to + by]);
  return {
    bitmap: paint(random, table, { ...frame, tilt }),
    cells: cells.map(({ row, col, rowSpan, colSpan, content, runs }) => {
      const lines = runs.map(({ text, box }) => ({
        text,
        box: box.map((side, index) => side + (index % 2 ? frame.top : frame.left)) as Box,
      }));
      const words = lines.flatMap((line) => wordsOf(line, measurer(style, content)));
      return { row, col, rowSpan, colSpan, text: content.text.replace(/\s+/g, " "), lines, words };
    }),
    rowBands: shift(bandsOf(cells, "row", table), frame.top),
    colBands: shift(bandsOf(cells, "col", table), frame.left),
    headerRows: sheet.headerRows,
  };
}

function wordsOf({ text, box }: TextRun, measure: (text: string) => number): TextRun[] {
  let left = box[0];
  return text.split(" ").map((word) => {
    const run: TextRun = { text: word, box: [left, box[1], left + measure(word), box[3]] };
    left += measure(`${word} `);
    return run;
  });
}
