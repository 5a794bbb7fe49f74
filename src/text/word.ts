import * as z from "zod/mini";
import type { Bitmap, Box } from "../image/bitmap.ts";
import { LIMITS } from "../limits.ts";

/** A word, or a whole line of them. */
export interface Word {
  text: string;
  box: Box;
  /** From 0 to 1. */
  confidence?: number | null | undefined;
}

export const wordsSchema = z
  .array(
    z.object({
      text: z.string(),
      box: z
        .tuple([z.number(), z.number(), z.number(), z.number()])
        .check(
          z.refine(
            ([x0, y0, x1, y1]) => x0 <= x1 && y0 <= y1,
            "expected [x0, y0, x1, y1], not a width and height",
          ),
        ),
      confidence: z.nullish(z.number().check(z.gte(0), z.lte(1))),
    }),
  )
  .check(z.maxLength(LIMITS.words, `expected at most ${LIMITS.words} words`));

export interface Reader {
  /** The engine, as answers name it. */
  name: string;
  /** Changes whenever the same image could be read differently. */
  version: string;
  /** Boxes are in the bitmap's pixels. A reader may use the table's cells to find the text. */
  read(bitmap: Bitmap, cells: Box[]): Promise<Word[]>;
}
