import type { Bitmap, Box } from "../image/bitmap.ts";
import { measureTones } from "../image/tones.ts";
import { glyphHeight } from "../image/type-size.ts";
import { linesInCell } from "./lines.ts";
import type { Word } from "./word.ts";

/** Reads one line of black text on white, whose capitals are about `glyph` pixels high. */
export type Recogniser = (
  picture: Bitmap,
  glyph: number,
) => Promise<{ text: string; confidence: number }>;

export async function readCells(
  recognise: Recogniser,
  bitmap: Bitmap,
  cells: Box[],
): Promise<Word[]> {
  const glyph = glyphHeight(bitmap, measureTones(bitmap));
  if (glyph === null) return [];
  const words: Word[] = [];
  for (const cell of cells) {
    for (const { box, picture } of linesInCell(bitmap, cell, glyph)) {
      const dash = dashOf(box, glyph);
      if (dash === "") continue;
      const read = dash
        ? { text: dash, confidence: DASH_CONFIDENCE }
        : await recognise(picture, glyph);
      // A row of dots only leads the eye to the next column.
      words.push({ ...read, text: read.text.replace(/( ?[.…·]){4,}\s*$/, ""), box });
    }
  }
  return words;
}

const DASH_CONFIDENCE = 0.9;

/** Recognisers need letters around a dash, so a flat mark is told by its length. "" is a rule. */
function dashOf([x0, y0, x1, y1]: Box, glyph: number): string | null {
  if (y1 - y0 > Math.max(2, 0.25 * glyph)) return null;
  const length = (x1 - x0) / glyph;
  return length < 0.56 ? "-" : length < 1 ? "–" : length < 2 ? "—" : "";
}
