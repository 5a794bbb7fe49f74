import { type Bitmap, crop } from "../image/bitmap.ts";
import type { Range } from "../image/profile.ts";
import type { Grid } from "../structure/grid.ts";

/** A rule has this much ink, of 255, along this share of the table, within this many pixels of its line. */
const [RULE_INK, RULE_SHARE, REACH] = [50, 0.85, 2];

function isRuled(ink: Bitmap, xs: number[], y: number): boolean {
  const { width, height, pixels } = crop(ink, [xs[0], y - REACH, xs[xs.length - 1], y + REACH]);
  const rows = Array.from({ length: height }, (_, row) =>
    pixels.subarray(row * width, (row + 1) * width),
  );
  return rows.some((row) => row.filter((level) => level > RULE_INK).length > RULE_SHARE * width);
}

/**
 * The top and bottom of a table without its caption and its note, or null if it has neither. Those
 * are lines across the whole table that lie outside its outermost rule.
 */
export function insideCaptions(ink: Bitmap, { xs, ys, labels }: Grid): Range | null {
  const last = labels.length;
  const isCaption = (row: number, outer: number, inner: number): boolean =>
    last > 2 &&
    labels[row].slice(1).every((label) => label === "L") &&
    isRuled(ink, xs, ys[inner]) &&
    !isRuled(ink, xs, ys[outer]);
  const [above, below] = [isCaption(0, 0, 1), isCaption(last - 1, last, last - 1)];
  if (xs.length < 3 || !(above || below)) return null;
  return [above ? ys[1] - REACH : 0, below ? ys[last - 1] + REACH : ink.height];
}
