// PIX-TAB's region-based image segmentation (RBIS): in a ruled table each cell is a flat region.
import { areaOf, type Bitmap, type Box, type Size } from "../image/bitmap.ts";
import { floodFill } from "../image/flood-fill.ts";
import { innerBox, scaling } from "../image/geometry.ts";
import { rescale } from "../image/resize.ts";
import { type Grid, labelsOf, type Span } from "./grid.ts";

/** How many times finer than the model's input the fill works, at most. */
const FINER = 2;
/** Grey levels, from the paper. */
const TOLERANCE = 5;
/** The share of its box that a region must fill: more than the surround of a table, less than a cell full of text. */
const MIN_DENSITY = 0.25;
/** Pixels at the model's type size. The counters of letters are smaller. */
const MIN_SIDE = 7;
/** Pixels by which the sides of neighbouring regions may differ and still be one line. */
const LINE_SPREAD = 5;

/** Whether anything upright runs down much of the picture, as a rule between columns would. */
export function hasUprightEdge({ width, height, pixels }: Bitmap): boolean {
  const runs = new Uint16Array(width);
  for (let row = 0; row < pixels.length; row += 2 * width) {
    for (let x = 1; x < width; x++) {
      const isEdge = Math.abs(pixels[row + x] - pixels[row + x - 1]) > TOLERANCE;
      // A rule may be broken where another crosses it.
      runs[x] = isEdge ? runs[x] + 1 : Math.max(0, runs[x] - 4);
      if (2 * runs[x] > Math.min(height / 2, 60)) return true;
    }
  }
  return false;
}

/** Boxes, in pixels of the model's input, of the flat regions of `source` that could be cells. */
export function findRegions(source: Bitmap, input: Size = source): Box[] {
  // At the model's scale, print that is close to a rule runs into it.
  const fine =
    source.width > 1.3 * FINER * input.width
      ? rescale(source, (FINER * input.width) / source.width)
      : source;
  const toInput = scaling(fine, input);
  const regions: Box[] = [];
  floodFill(fine, TOLERANCE, (MIN_SIDE * fine.width) / input.width, (box, pixelCount) => {
    if (pixelCount >= MIN_DENSITY * areaOf(box) && areaOf(box) < fine.pixels.length)
      regions.push(innerBox(toInput, box));
  });
  return regions;
}

export interface RegionGrid {
  grid: Grid;
  /** Whether the regions covered every slot exactly once. */
  tiled: boolean;
}

/** The grid that the regions' sides form. Slots that no region covers become cells of their own. */
export function gridOfRegions(regions: Box[]): RegionGrid | null {
  const xs = linesOf(regions.flatMap((box) => [box[0], box[2]]));
  const ys = linesOf(regions.flatMap((box) => [box[1], box[3]]));
  const [rows, cols] = [ys.lines.length - 1, xs.lines.length - 1];
  if (rows < 1 || cols < 1 || regions.length < 2) return null;
  const taken = new Uint8Array(rows * cols);
  const spans: Span[] = [];
  const claim = (span: Span): boolean => {
    const slots = Array.from(
      { length: span.rowSpan * span.colSpan },
      (_, index) =>
        (span.row + Math.floor(index / span.colSpan)) * cols + span.col + (index % span.colSpan),
    );
    if (slots.length === 0 || slots.some((slot) => taken[slot])) return false;
    for (const slot of slots) taken[slot] = 1;
    spans.push(span);
    return true;
  };
  let tiled = true;
  for (const [x0, y0, x1, y1] of regions.toSorted((a, b) => areaOf(a) - areaOf(b))) {
    const [row, col] = [ys.indexOf[y0], xs.indexOf[x0]];
    if (!claim({ row, col, rowSpan: ys.indexOf[y1] - row, colSpan: xs.indexOf[x1] - col }))
      tiled = false;
  }
  for (let slot = 0; slot < taken.length; slot++) {
    if (claim({ row: Math.floor(slot / cols), col: slot % cols, rowSpan: 1, colSpan: 1 }))
      tiled = false;
  }
  return { grid: { xs: xs.lines, ys: ys.lines, labels: labelsOf(spans), headerRows: 0 }, tiled };
}

/** Groups sides that lie close together into lines, and says which line each side joined. */
function linesOf(sides: number[]): { lines: number[]; indexOf: Record<number, number> } {
  const groups: number[][] = [];
  const indexOf: Record<number, number> = {};
  for (const side of [...new Set(sides)].sort((a, b) => a - b)) {
    const group = groups.at(-1);
    if (group && side - group[0] <= LINE_SPREAD) group.push(side);
    else groups.push([side]);
    indexOf[side] = groups.length - 1;
  }
  return { lines: groups.map((group) => (group[0] + group[group.length - 1]) / 2), indexOf };
}
