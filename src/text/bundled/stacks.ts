// A till prints its lines so close that the detector joins them, most often a column of prices.
import { areaOf, type Bitmap, type Box, crop, sharedArea } from "../../image/bitmap.ts";
import { innerBox, shift } from "../../image/geometry.ts";
import { type Range, rangesOf } from "../../image/profile.ts";
import type { TextLine } from "./lines.ts";

/** A box this many times as tall as the usual one may hold several lines. */
const TALL = 1.5;
/** A gap between lines has at most this share of the strokes of the lines beside it. */
const VALLEY = 0.55;
const STROKE_CONTRAST = 20;

/** How much the grey changes along each row, or down each column, which paper and shadows barely do. */
function strokes({ width, height, pixels }: Bitmap, along: "rows" | "columns"): number[] {
  const sums = new Array<number>(along === "rows" ? height : width).fill(0);
  for (let y = 0; y < height; y++) {
    for (let x = 2, at = y * width + 2; x < width; x++, at++) {
      const step = Math.abs(pixels[at] - pixels[at - 2]);
      if (step > STROKE_CONTRAST) sums[along === "rows" ? y : x - 1] += step;
    }
  }
  return sums;
}

const heightOf = ([, y0, , y1]: Box): number => y1 - y0;

function parted(rows: number[], [from, to]: Range, usual: number): Range[] {
  const margin = Math.ceil(0.4 * usual);
  const peak = (start: number, end: number): number =>
    Math.max(...rows.slice(Math.max(from, start), Math.min(to, end)));
  let [cut, least] = [0, VALLEY];
  for (let y = from + margin; y < to - margin; y++) {
    const depth = rows[y] / Math.min(peak(y - 2 * margin, y), peak(y, y + 2 * margin));
    if (depth < least) [cut, least] = [y, depth];
  }
  if (cut === 0) return [[from, to]];
  return [...parted(rows, [from, cut], usual), ...parted(rows, [cut, to], usual)];
}

/** The same lines, with each that is really several cut apart. */
export function partStacks(found: TextLine[]): TextLine[] {
  const heights = found.flatMap(({ picture: { width, height } }) =>
    width > 2 * height ? [height] : [],
  );
  const usual = heights.sort((a, b) => a - b)[Math.floor(0.4 * heights.length)];
  const lines = found.flatMap((stack): TextLine[] => {
    const {
      box: [left, top],
      picture: piece,
    } = stack;
    if (!(piece.height > TALL * usual)) return [stack];
    const rows = strokes(piece, "rows");
    const ranges = parted(rows, [0, piece.height], usual);
    if (ranges.length === 1) return [stack];
    const strongest = Math.max(...rows);
    return ranges.flatMap(([from, to]) => {
      const own = Math.max(...rows.slice(from, to));
      const inked = rangesOf(
        rows.slice(from, to).map((sum) => Number(sum > 0.15 * own)),
        to,
      );
      if (own < 0.1 * strongest) return [];
      const [y0, y1] = inked[0].map((y) => from + y);
      const room = 0.12 * usual;
      return rangesOf(strokes(crop(piece, [0, y0, piece.width, y1]), "columns"), 1.2 * usual)
        .map(([x0, x1]): Box => [x0 - 2 * room, y0 - room, x1 + 2 * room, y1 + room])
        .filter(([x0, y0, x1, y1]) => y1 - y0 > 0.6 * usual && x1 - x0 > 0.7 * usual)
        .map((box) => ({ box: innerBox(shift(left, top), box), picture: crop(piece, box) }));
    });
  });
  // A stack's box can take in a word that was also found alone.
  return lines.filter(({ box }) =>
    lines.every(
      ({ box: other }) =>
        areaOf(other) <= areaOf(box) ||
        heightOf(other) > TALL * heightOf(box) ||
        sharedArea(box, other) < 0.7 * areaOf(box),
    ),
  );
}
