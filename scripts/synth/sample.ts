import type { Bitmap, Box } from "../../src/image/bitmap.ts";
import { unionOf } from "../../src/image/geometry.ts";
import { labelsOf } from "../../src/structure/grid.ts";
import { modelInput } from "../../src/structure/model-input.ts";
import type { Random } from "./random.ts";
import type { Rendered, RenderedCell } from "./render.ts";
import type { Band } from "./truth.ts";

const WORDS_PER_TABLE = 16;

/** One table as `training/batch.py` reads it, in pixels of the model's input. */
export interface Sample {
  width: number;
  height: number;
  rowBands: Band[];
  colBands: Band[];
  /** A string of OTSL labels for each row. */
  labels: string[];
  headerRows: number;
  /** `x0, y0, x1, y1`, then the row and column of the cell that owns the box. */
  words: number[][];
}

export function toSample(random: Random, table: Rendered): { sample: Sample; ink: Bitmap } {
  const ink = modelInput(table.bitmap, random.logBetween(0.85, 1.15));
  const [scaleX, scaleY] = [ink.width / table.bitmap.width, ink.height / table.bitmap.height];
  const tenths = (value: number): number => Math.round(value * 10) / 10;
  const scaled = (bands: Band[], scale: number): Band[] =>
    bands.map((band) => band.map((at) => tenths(at * scale)) as Band);
  // OCR engines box words or lines, tightly or loosely.
  const unit = random.pick(["words", "lines"] as const);
  const looseness = random.logBetween(0.5, 4);
  const loose = (): number => random.between(-0.4, 1) * looseness;
  const exact = table.cells.flatMap((cell) => cell[unit].map(({ box }) => ({ box, cell })));
  const boxes = unit === "lines" ? runTogether(exact, random.between(0, 3)) : exact;
  const sample = {
    width: ink.width,
    height: ink.height,
    rowBands: scaled(table.rowBands, scaleY),
    colBands: scaled(table.colBands, scaleX),
    labels: labelsOf(table.cells).map((row) => row.join("")),
    headerRows: table.headerRows,
    words: random
      .sample(boxes, WORDS_PER_TABLE)
      .map(({ box, cell }) => [
        tenths(box[0] * scaleX - loose()),
        tenths(box[1] * scaleY - loose()),
        tenths(box[2] * scaleX + loose()),
        tenths(box[3] * scaleY + loose()),
        cell.row,
        cell.col,
      ]),
  };
  return { sample, ink };
}

interface Boxed {
  box: Box;
  cell: RenderedCell;
}

/**
 * Detectors join text across a gutter of under `reach` times its height, such as an amount and the
 * next column's currency sign. The box belongs to the cell with most of its text.
 */
function runTogether(lines: Boxed[], reach: number): Boxed[] {
  const widthOf = ({ box }: Boxed): number => box[2] - box[0];
  return lines.map((line) => {
    const [x0, y0, x1, y1] = line.box;
    const beside = lines.find(
      (other) =>
        other.box[1] === y0 &&
        widthOf(other) < widthOf(line) / 2 &&
        Math.max(other.box[0] - x1, x0 - other.box[2]) < reach * (y1 - y0),
    );
    return beside ? { ...line, box: unionOf([line.box, beside.box]) } : line;
  });
}

/** Whether a wrongly measured type size has left rows too thin to tell apart. */
export function isCrushed({ rowBands }: Sample): boolean {
  return rowBands.some(([, at], line) => line > 0 && at - rowBands[line - 1][1] < 6);
}
