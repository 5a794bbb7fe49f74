import type { Bitmap } from "../image/bitmap.ts";
import type { Word } from "./word.ts";

/** How far a space may lie from a line, as a share of the box's ink, and still be the gap there. */
const MAX_MISMATCH = 0.2;

/**
 * Splits a box of several words where the lines `xs` cross it. The ink on each side of a line
 * tells which space the line runs through, since a gutter is much wider than the space read there.
 */
export function splitAtLines(word: Word, xs: number[], ink: Bitmap): Word[] {
  const [x0, y0, x1, y1] = word.box;
  const parts = word.text.split(" ");
  if (parts.length < 2 || xs.length === 0) return [word];
  const inked = inkedColumns(word, ink);
  const letters = parts.map((part) => part.length);
  const total = letters.reduce((sum, count) => sum + count);
  const pieces: Word[] = [];
  let [first, left] = [0, x0];
  const cut = (end: number, right: number): void => {
    const own = inked.filter((x) => x >= left && x < right);
    const [from, to] = own.length > 0 ? [own[0], own[own.length - 1] + 1] : [left, right];
    pieces.push({ ...word, text: parts.slice(first, end).join(" "), box: [from, y0, to, y1] });
    [first, left] = [end, right];
  };
  for (const line of xs) {
    const share =
      inked.length > 0
        ? inked.filter((x) => x < line).length / inked.length
        : (line - x0) / (x1 - x0);
    let [best, least, before] = [0, MAX_MISMATCH, 0];
    for (let end = 0; end <= parts.length; before += letters[end++]) {
      const mismatch = Math.abs(before / total - share);
      if (mismatch < least) [best, least] = [end, mismatch];
    }
    if (best > first && best < parts.length) cut(best, line);
  }
  if (first === 0) return [word];
  cut(parts.length, x1);
  return pieces;
}

/** The pixel columns in which the ink varies, which leaves out fills and vertical rules. */
function inkedColumns(
  { box: [x0, y0, x1, y1] }: Word,
  { width, height, pixels }: Bitmap,
): number[] {
  const inset = (y1 - y0) / 6;
  const columns: number[] = [];
  for (let x = Math.max(0, Math.floor(x0)); x < Math.min(width, x1); x++) {
    let [least, most] = [255, 0];
    for (let y = Math.max(0, Math.round(y0 + inset)); y < Math.min(height, y1 - inset); y++) {
      least = Math.min(least, pixels[y * width + x]);
      most = Math.max(most, pixels[y * width + x]);
    }
    if (most - least > 40) columns.push(x);
  }
  return columns;
}
