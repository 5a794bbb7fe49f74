import type { Box } from "../image/bitmap.ts";
import { unionOf } from "../image/geometry.ts";
import { heightOf, middleOf } from "../text/reading-order.ts";
import type { Word } from "../text/word.ts";

/** The lines that end in one column of prices. They are a receipt's table where the locator saw none. */
export function pricedLines(words: Word[]): Box | null {
  const prices = words.filter(({ text }) => /\d[.,]\d{2,3}\D{0,3}$/.test(text));
  if (prices.length === 0) return null;
  const middle = prices.toSorted((a, b) => a.box[2] - b.box[2])[prices.length >> 1];
  const column = prices.filter(
    ({ box }) => Math.abs(box[2] - middle.box[2]) < 2 * heightOf(middle),
  );
  if (column.length < 2) return null;
  const around = (own: Word[]): Box => unionOf(own.map(({ box }) => box));
  const [, top, , bottom] = around(column);
  const [x0, y0, x1, y1] = around(
    words.filter((word) => middleOf(word) >= top && middleOf(word) <= bottom),
  );
  const margin = heightOf(middle) / 8;
  return [Math.max(0, x0 - margin), Math.max(0, y0 - margin), x1 + margin, y1 + margin];
}
