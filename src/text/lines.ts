// On a table, the grid and the ink give the lines of text without a detector: lone digits are not
// missed, empty cells cost nothing, and no box joins two columns.
import { type Bitmap, type Box, blankBitmap, crop, paste } from "../image/bitmap.ts";

/** Grey levels between a cell's background and its print, below which it is empty. */
const MIN_CONTRAST = 36;
/** Of 255: the ink that makes a pixel part of a glyph or of a rule. */
const INKED = 90;

/** A run of text, with its picture as black on white and nothing else in it. */
export interface TextLine {
  box: Box;
  picture: Bitmap;
}

type Range = [from: number, to: number];

/** `glyph` is the image's typical glyph height in pixels, by which every other length is judged. */
export function linesInCell(bitmap: Bitmap, cell: Box, glyph: number): TextLine[] {
  const [left, top] = [Math.max(0, Math.floor(cell[0])), Math.max(0, Math.floor(cell[1]))];
  const ink = printOf(crop(bitmap, cell), glyph);
  if (ink === null) return [];
  return lineRanges(ink, glyph).flatMap(([y0, y1]) => {
    const strip = crop(ink, [0, y0, ink.width, y1]);
    return rangesOf(profile(strip, "columns"), 1.6 * glyph).flatMap(([x0, x1]): TextLine[] => {
      const rows = rangesOf(profile(crop(strip, [x0, 0, x1, strip.height]), "rows"), Infinity);
      const [from, to] = [y0 + rows[0][0], y0 + rows[0][1]];
      const atSide = x0 === 0 || x1 === ink.width;
      const speck =
        Math.max(x1 - x0, to - from) < 0.3 * glyph || (atSide && x1 - x0 < 0.25 * glyph);
      const cutOff = (from === 0 || to === ink.height) && to - from < 0.5 * glyph;
      if (speck || cutOff) return [];
      // One more pixel keeps the faint rim of the strokes.
      const picture = crop(ink, [x0 - 1, from - 1, x1 + 1, to + 1]);
      picture.pixels = picture.pixels.map((level) => 255 - level);
      return [{ box: [left + x0, top + from, left + x1, top + to], picture }];
    });
  });
}

/** A cell's print from 0 to 255, whatever its colours, without its fill and rules. */
function printOf(cell: Bitmap, glyph: number): Bitmap | null {
  const { width, height, pixels } = cell;
  const histogram = new Uint32Array(256);
  for (const grey of pixels) histogram[grey]++;
  let paper = 0;
  for (let seen = histogram[0]; seen < pixels.length / 2; seen += histogram[paper]) paper++;
  const [darker, lighter] = [-1, 1].map((sign) => {
    const levels = pixels.map((grey) => Math.max(0, sign * (grey - paper)));
    const print = { width, height, pixels: levels };
    eraseRules(print, glyph);
    return { print, weight: levels.reduce((sum, level) => sum + level * level, 0) };
  });
  const { print } = darker.weight >= lighter.weight ? darker : lighter;
  const strongest = print.pixels.reduce((most, level) => Math.max(most, level), 0);
  if (strongest < MIN_CONTRAST) return null;
  return { width, height, pixels: print.pixels.map((level) => (255 * level) / strongest) };
}

/** Clears straight runs that are too long to be strokes of a glyph. */
function eraseRules({ width, height, pixels }: Bitmap, glyph: number): void {
  const strongest = pixels.reduce((most, level) => Math.max(most, level), 0);
  if (strongest < MIN_CONTRAST) return;
  const source = pixels.slice();
  const erase = (
    lines: number,
    length: number,
    lineStep: number,
    step: number,
    longest: number,
  ): void => {
    for (let line = 0; line < lines; line++) {
      for (let at = 0, start = 0, sum = 0, squares = 0; at <= length; at++) {
        const level = at < length ? source[line * lineStep + at * step] : 0;
        if (level >= MIN_CONTRAST / 2) {
          sum += level;
          squares += level * level;
          continue;
        }
        const run = at - start;
        // Small blurred type also runs together, but its ink is uneven.
        const even = squares * run < 1.08 * sum * sum;
        if (run >= 0.92 * length || (run >= longest && even)) {
          for (let own = start; own < at; own++) pixels[line * lineStep + own * step] = 0;
        }
        [start, sum, squares] = [at + 1, 0, 0];
      }
    }
  };
  erase(height, width, width, 1, 3.2 * glyph);
  erase(width, height, 1, width, 1.9 * glyph);
}

function profile({ width, height, pixels }: Bitmap, along: "rows" | "columns"): number[] {
  const counts = new Array<number>(along === "rows" ? height : width).fill(0);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      if (pixels[y * width + x] >= INKED) counts[along === "rows" ? y : x]++;
  }
  return counts;
}

/** The inked stretches of a profile, joined across gaps of up to `bridge`. */
function rangesOf(counts: number[], bridge: number): Range[] {
  const ranges: Range[] = [];
  for (const [at, count] of counts.entries()) {
    if (count === 0) continue;
    const last = ranges.at(-1);
    if (last && at - last[1] <= bridge) last[1] = at + 1;
    else ranges.push([at, at + 1]);
  }
  return ranges;
}

function lineRanges(ink: Bitmap, glyph: number): Range[] {
  const counts = profile(ink, "rows");
  const parted = ([from, to]: Range): Range[] => {
    if (to - from < 2.1 * glyph) return [[from, to]];
    // Descenders touch the next line: cut where there is least ink.
    const margin = Math.ceil(0.7 * glyph);
    const inner = counts.slice(from + margin, to - margin);
    const least = Math.min(...inner);
    if (least > 0.3 * Math.max(...inner)) return [[from, to]];
    const cut = from + margin + inner.indexOf(least);
    return [...parted([from, cut]), ...parted([cut, to])];
  };
  const lines: Range[] = [];
  const isThin = ([from, to]: Range): boolean => to - from < 0.55 * glyph;
  for (const range of rangesOf(counts, 0).flatMap(parted)) {
    // Dots, accents and the bars of "=" belong to what stands beside them.
    const last = lines.at(-1);
    const near = last && range[0] - last[1] <= 0.3 * glyph && last[0] > 0 && range[1] < ink.height;
    if (last && near && (isThin(last) || isThin(range))) last[1] = range[1];
    else lines.push(range);
  }
  const tall = lines.filter((line) => !isThin(line));
  return tall.length > 0 ? tall : lines;
}

/** The picture centred on white, in a frame of at least this height and with this margin at its sides. */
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
