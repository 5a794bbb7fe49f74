import { type Bitmap, type Box, crop } from "../../image/bitmap.ts";
import { unionOf } from "../../image/geometry.ts";
import { sharpness, stepsOf } from "../../image/slant.ts";
import { glyphHeight, MIN_GLYPH_HEIGHT } from "../../image/type-size.ts";
import type { Regions, Word } from "../word.ts";
import { linesInCell } from "./lines.ts";

export interface Reading {
  text: string;
  confidence: number;
}

/** `glyph` is the height of the image's capitals in pixels. */
export interface OcrEngine {
  /** Reads one line of black text on white, cropped to its ink. */
  readLine(picture: Bitmap, glyph: number): Promise<Reading>;
  /** Finds text anywhere, and reads what `wanted` accepts. */
  readPage(bitmap: Bitmap, glyph: number, wanted: (box: Box) => boolean): Promise<Word[]>;
}

/** What scripts/ocr-worker.ts writes beside an engine's files. */
export interface OcrManifest {
  engine: "paddle" | "tesseract";
  name: string;
  /** Follows the files' bytes. */
  version: string;
  /** PP-OCR's alphabet. */
  characters: string[];
}

export type EngineLoader = (
  manifest: OcrManifest,
  files: Record<string, Uint8Array>,
) => Promise<OcrEngine>;

export async function readRegions(
  engine: OcrEngine,
  bitmap: Bitmap,
  { cells, beyond }: Regions,
): Promise<Word[]> {
  if (cells.length === 0 && !beyond) return [];
  // Tiny type can blur into its rules and escape measurement. Half the lowest cell stands in for it.
  const lowest = cells.reduce((least, [, y0, , y1]) => Math.min(least, y1 - y0), Infinity);
  const tables = unionOf(cells);
  const glyph =
    glyphHeight(cells.length > 0 ? crop(bitmap, tables) : bitmap) ??
    Math.max(MIN_GLYPH_HEIGHT, lowest / 2);
  if (glyph === Infinity) return [];
  const words: Word[] = [];
  for (const cell of cells) {
    for (const { box, picture } of linesInCell(bitmap, cell, glyph)) {
      const dash = dashOf(box, glyph);
      if (dash?.text !== "")
        words.push({ ...(dash ?? (await engine.readLine(picture, glyph))), box });
    }
  }
  if (beyond && !isNoise(bitmap)) {
    const isOutside = ([x0, y0, x1, y1]: Box): boolean =>
      cells.every(
        ([left, top, right, bottom]) =>
          x1 <= left || x0 >= right || (y0 + y1) / 2 < top || (y0 + y1) / 2 > bottom,
      );
    const anywhere = cells.length > 0 ? (glyphHeight(bitmap) ?? glyph) : glyph;
    words.push(...(await engine.readPage(bitmap, anywhere, isOutside)));
  }
  // Print that could not be read leaves its cell a confidence of 0, which tells it from an empty one.
  return words.map(({ text, box, confidence }) => ({
    text: tidy(text),
    box,
    confidence: text.trim() ? confidence : 0,
  }));
}

/** Steps in the grey at this share of its pixels, which line up no better than this, are not print. */
const [NOISE_DENSITY, NOISE_SHARPNESS] = [0.08, 1.5];

/** An engine would take each speck for a glyph, and spend a minute on them. */
function isNoise(bitmap: Bitmap): boolean {
  const steps = stepsOf(bitmap, "rows");
  return (
    steps.density > NOISE_DENSITY && sharpness(steps, { slope: 0, fan: 0 }, 1) < NOISE_SHARPNESS
  );
}

const DASH_CONFIDENCE = 0.9;

/** Recognisers need letters around a dash, so a flat mark is told by its length. The longest are rules. */
function dashOf([x0, y0, x1, y1]: Box, glyph: number): Reading | null {
  if (y1 - y0 > Math.max(2, 0.25 * glyph)) return null;
  const length = (x1 - x0) / glyph;
  return {
    text: length < 0.56 ? "-" : length < 0.9 ? "–" : length < 2 ? "—" : "",
    confidence: DASH_CONFIDENCE,
  };
}

function tidy(text: string): string {
  return (
    text
      // A row of dots only leads the eye to the next column.
      .replace(/( ?[.…·]){4,}\s*$/, "")
      // Spreadsheets know only the ASCII minus, and PP-OCR slips into Chinese punctuation.
      .replace(/(?<=^|[\s([])[−–—](?=\.?\d)/g, "-")
      .replace(/[\uff01-\uff5e](?<=^\P{sc=Han}*)(?=\P{sc=Han}*$)/gu, (wide) =>
        wide.normalize("NFKC"),
      )
      .trim()
  );
}
