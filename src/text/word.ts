import * as z from "zod/mini";
import type { Bitmap, Box } from "../image/bitmap.ts";
import { hullOf, innerBox, quadOf, type Transform } from "../image/geometry.ts";
import { LIMITS } from "../limits.ts";

export const boxSchema = z.tuple([z.number(), z.number(), z.number(), z.number()]);

const wordSchema = z.object({
  text: z.string(),
  box: boxSchema.check(
    z.refine(
      ([x0, y0, x1, y1]) => x0 <= x1 && y0 <= y1,
      "expected [x0, y0, x1, y1], not a width and height",
    ),
  ),
  confidence: z.nullish(z.number().check(z.gte(0), z.lte(1))),
});

export const wordsSchema = z
  .array(wordSchema)
  .check(z.maxLength(LIMITS.words, `expected at most ${LIMITS.words} words`));

/** A word, or a whole line of them. */
export type Word = z.infer<typeof wordSchema>;

/** Where the text is, and which of it is wanted. */
export interface Regions {
  /** The cells of a table. */
  cells: Box[];
  /** Whether text outside the cells is wanted too. */
  beyond: boolean;
}

export interface Reader {
  /** The engine, as answers name it. */
  name: string;
  /** Changes whenever the same image could be read differently. */
  version: string;
  /**
   * Boxes are in the bitmap's pixels. A remote service reads all the text without waiting for the
   * regions, and so works while the structure is being found.
   */
  read(bitmap: Bitmap, regions: Promise<Regions>): Promise<Word[]>;
}

/** Words in another image's pixels: as tight boxes when straightening, or as hulls on the way back. */
export function mapWords(
  words: Word[],
  transform: Transform,
  fit: "inner" | "outer" = "inner",
): Word[] {
  return words.map((word) => ({
    ...word,
    box: fit === "inner" ? innerBox(transform, word.box) : hullOf(quadOf(transform, word.box)),
  }));
}
