// On a table, the grid and the ink give the lines of text without a detector: lone digits are not
// missed, empty cells cost nothing, and no box joins two columns.
import { type Bitmap, type Box, blankBitmap, crop, paste } from "../../image/bitmap.ts";
import { type Range, rangesOf } from "../../image/profile.ts";
import { printOf } from "./print.ts";

/** Of 255: the ink that makes a pixel part of a glyph. */
const INKED = 80;
/** Glyph heights that are looked at above and below a cell, whose lines may clip its text. */
const OVERHANG = 0.6;

/** Faint ink is darkened a little, which keeps the decimal points of small type. */
const GREY_OF_INK = new Uint8Array(256).map((_, level) => 255 - 255 * (level / 255) ** 0.8);

/** Ink as the black on white that recognisers read. */
export const asPicture = (ink: Bitmap): Bitmap => ({
  ...ink,
  pixels: ink.pixels.map((level) => GREY_OF_INK[level]),
});

/** A line of text, and a picture of it alone. */
export interface TextLine {
  box: Box;
  picture: Bitmap;
}

/** `glyph` is the image's typical glyph height in pixels, by which every other length is judged. */
export function linesInCell(bitmap: Bitmap, cell: Box, glyph: number): TextLine[] {
  const [left, cellTop, right, cellBottom] = cell.map(Math.round);
  const top = Math.max(0, cellTop - Math.ceil(OVERHANG * glyph));
  const [from, to] = [cellTop - top, cellBottom - top];
  const ink = printOf(
    crop(bitmap, [left, top, right, cellBottom + OVERHANG * glyph]),
    from,
    to,
    glyph,
  );
  if (ink === null) return [];
  eraseSideRules(ink, glyph);
  return lineRanges(ink, from, to, glyph).flatMap(([y0, y1]): TextLine[] => {
    // One more pixel all round keeps the faint rim of the strokes.
    const strip = crop(ink, [0, y0 - 1, ink.width, y1 + 1]);
    const runs = rangesOf(
      profile(crop(ink, [0, y0, ink.width, y1]), "columns"),
      1.6 * glyph,
    ).filter(([x0, x1]) => {
      const rows = profile(crop(strip, [x0, 0, x1, strip.height]), "rows").filter(
        (count) => count > 0,
      );
      return Math.max(x1 - x0, rows.length) >= 0.3 * glyph;
    });
    if (runs.length === 0) return [];
    // Wide gaps are closed up: a recogniser takes a `$` that stands alone for an S.
    const parts = runs.map(([x0, x1]) => crop(strip, [x0 - 1, 0, x1 + 1, strip.height]));
    const space = Math.ceil(0.5 * glyph);
    const picture = blankBitmap(
      parts.reduce((sum, { width }) => sum + width + space, -space),
      strip.height,
    );
    let x = 0;
    for (const part of parts) {
      paste(picture, part, x, 0);
      x += part.width + space;
    }
    return [
      {
        box: [left + runs[0][0], top + y0, left + runs[runs.length - 1][1], top + y1],
        picture: asPicture(picture),
      },
    ];
  });
}

/** Clears what is left of vertical rules: hairlines at a side that are taller than a glyph, and specks where rules meet. */
function eraseSideRules(ink: Bitmap, glyph: number): void {
  const counts = profile(ink, "columns");
  for (const [x0, x1] of rangesOf(counts, 0)) {
    const atSide = x1 <= 0.4 * glyph || x0 >= ink.width - 0.4 * glyph;
    const height = Math.max(...counts.slice(x0, x1));
    const isSpeck =
      (x0 === 0 || x1 === ink.width) && x1 - x0 <= 0.1 * glyph + 1 && height < 0.4 * glyph;
    if (isSpeck || (atSide && x1 - x0 <= 0.25 * glyph + 1 && height > 1.3 * glyph)) {
      paste(ink, blankBitmap(x1 - x0, ink.height), x0, 0);
    }
  }
}

function profile({ width, height, pixels }: Bitmap, along: "rows" | "columns"): number[] {
  const counts = new Array<number>(along === "rows" ? height : width).fill(0);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (pixels[y * width + x] >= INKED) counts[along === "rows" ? y : x]++;
    }
  }
  return counts;
}

/** The lines whose middles lie between the rows `top` and `bottom`. */
function lineRanges(ink: Bitmap, top: number, bottom: number, glyph: number): Range[] {
  const counts = profile(ink, "rows");
  const parted = ([from, to]: Range): Range[] => {
    // Descenders touch the next line, or the part of it that shows: cut where there is least ink.
    if (to - from < 1.5 * glyph) return [[from, to]];
    const margin = (atEdge: boolean): number => Math.ceil((atEdge ? 0.2 : 0.55) * glyph);
    const start = from + margin(from < top);
    const inner = counts.slice(start, to - margin(to > bottom));
    const least = Math.min(...inner);
    const cut = start + inner.indexOf(least);
    const sides = [counts.slice(from, cut), counts.slice(cut, to)].map((side) => Math.max(...side));
    if (!(least <= 0.25 * Math.min(...sides))) return [[from, to]];
    return [...parted([from, cut]), ...parted([cut, to])];
  };
  const isThin = ([from, to]: Range): boolean => to - from < 0.55 * glyph;
  const isOwn = (range: Range): boolean => {
    const inset = isThin(range) ? 0.15 * glyph : 0;
    return (range[0] + range[1]) / 2 > top + inset && (range[0] + range[1]) / 2 < bottom - inset;
  };
  const lines: Range[] = [];
  for (const range of rangesOf(counts, 0).flatMap(parted).filter(isOwn)) {
    // Dots and accents belong to the line beside them, and the halves of ":" and "=" together.
    const last = lines.at(-1);
    const reach = last ? [-1, 0.3, 0.6][Number(isThin(last)) + Number(isThin(range))] * glyph : 0;
    if (last && range[0] - last[1] <= reach) last[1] = range[1];
    else lines.push(range);
  }
  const tall = lines.filter((line) => !isThin(line));
  return tall.length > 0 ? tall : lines;
}

/** The picture centred on white, at least this high and with this margin at its sides. */
export function framed(picture: Bitmap, height: number, margin: number): Bitmap {
  const side = Math.ceil(margin);
  const frame = blankBitmap(
    picture.width + 2 * side,
    Math.max(picture.height, Math.ceil(height)),
    255,
  );
  paste(frame, picture, side, (frame.height - picture.height) >> 1);
  return frame;
}
