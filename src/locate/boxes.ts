// From the locator's blocks to boxes that cut through no print.
import { areaOf, type Bitmap, type Box } from "../image/bitmap.ts";
import { floodFill } from "../image/flood-fill.ts";
import { type Range, rangesOf } from "../image/profile.ts";
import { BLOCK, chanceOfTable, type Survey, turnShares } from "./survey.ts";

/** In blocks: two short columns, and two close rows. */
const [MIN_WIDTH, MIN_HEIGHT] = [4, 2];
const MIN_MEAN_CHANCE = 0.72;

/** The upright tables, in reading order and in the pixels of `ink`. */
export function tableBoxes(found: Survey, ink: Bitmap): Box[] {
  const { width, height } = found;
  const pixels = new Uint8Array(width * height).map((_, at) =>
    Number(chanceOfTable(found, at % width, Math.floor(at / width)) > 0.4),
  );
  const blobs: Box[] = [];
  floodFill({ width, height, pixels }, 0, MIN_HEIGHT, (box, _, level) => level && blobs.push(box));
  const tables = blobs
    .flatMap((blob) => rectanglesIn(found, blob))
    .filter((box) => {
      const [up, right, , left] = turnShares(found, box);
      const large = box[2] - box[0] >= MIN_WIDTH && box[3] - box[1] >= MIN_HEIGHT;
      return large && up > right + left && meanChance(found, box) >= MIN_MEAN_CHANCE;
    });
  const isInside = (box: Box, other: Box): boolean =>
    box.every((side, at) => (at < 2 ? side >= other[at] : side <= other[at]));
  return tables
    .sort((a, b) => areaOf(b) - areaOf(a))
    .filter((box, index) => !tables.slice(0, index).some((larger) => isInside(box, larger)))
    .sort((a, b) => (a[1] < b[3] && b[1] < a[3] ? a[0] - b[0] : a[1] - b[1]))
    .map((box) => clearOfPrint(box.map((side) => side * BLOCK) as Box, ink));
}

function meanChance(found: Survey, [x0, y0, x1, y1]: Box): number {
  let sum = 0;
  for (let y = y0; y < y1; y++) for (let x = x0; x < x1; x++) sum += chanceOfTable(found, x, y);
  return sum / ((x1 - x0) * (y1 - y0));
}

const withRange = (box: Box, axis: number, [from, to]: Range): Box =>
  box.with(axis, from).with(axis + 2, to) as Box;

/** Trims a blob's fringes, and cuts it where only a thin bridge joins two tables. */
function rectanglesIn(found: Survey, blob: Box): Box[] {
  const cut = (box: Box, axis: number): Box[] => {
    const start = box[axis];
    const means = Array.from({ length: box[axis + 2] - start }, (_, at) =>
      meanChance(found, withRange(box, axis, [start + at, start + at + 1])),
    );
    const least = 0.35 * Math.max(...means);
    return rangesOf(
      means.map((mean) => Number(mean > least)),
      0,
    ).map(([from, to]) => withRange(box, axis, [start + from, start + to]));
  };
  return cut(blob, 1)
    .flatMap((band) => cut(band, 0))
    .flatMap((part) => cut(part, 1));
}

/** Pixels, for the left and right sides and then for the top and bottom. */
const GAP = [6, 1];
const INWARDS = [3, 3];
const OUTWARDS = [48, 12];
const MARGIN = 5;

/** Moves each side to the nearest gap in the print, and then out a little, as far as that gap allows. */
function clearOfPrint(rough: Box, { width, height, pixels }: Bitmap): Box {
  const box = rough.map((side, at) => Math.min(side, at % 2 ? height : width)) as Box;
  for (const side of [1, 3, 0, 2]) {
    const axis = side % 2;
    const [length, step, across] = axis ? [height, width, 1] : [width, 1, width];
    const outwards = side < 2 ? -1 : 1;
    const start = box[side] - Number(side < 2);
    // Print changes from one line of pixels to the next. Fills, and rules that run across, do not.
    const isBlank = (offset: number): boolean => {
      const line = start + outwards * offset;
      if (line < 1 || line >= length) return true;
      let changes = 0;
      for (let along = box[1 - axis]; along < box[3 - axis]; along++) {
        const at = line * step + along * across;
        if (Math.abs(pixels[at] - pixels[at - step]) > 45) changes++;
      }
      return changes < 2;
    };
    const startsGap = (offset: number): boolean =>
      Array.from({ length: GAP[axis] }, (_, at) => offset + at).every(isBlank);
    const offsets = Array.from(
      { length: INWARDS[axis] + OUTWARDS[axis] },
      (_, at) => at - INWARDS[axis],
    );
    const gap = offsets.sort((a, b) => Math.abs(a - 0.6) - Math.abs(b - 0.6)).find(startsGap) ?? 0;
    let end = gap + 1;
    while (end < gap + MARGIN && isBlank(end)) end++;
    box[side] = Math.max(0, Math.min(length, box[side] + outwards * end));
  }
  return box;
}
