// The pipeline's result, which is also the JSON that the API answers with.
import * as z from "zod/mini";
import { boxSchema as box, wordsSchema } from "./text/word.ts";

const point = z.tuple([z.number(), z.number()]);

const cell = z.object({
  row: z.int(),
  col: z.int(),
  rowSpan: z.int(),
  colSpan: z.int(),
  /** Null when no text was read. */
  text: z.nullable(z.string()),
  /** Of the cell's least certain word; null where the reader gives none. */
  confidence: z.nullable(z.number()),
  box,
  quad: z.tuple([point, point, point, point]),
});

const table = z.object({
  page: z.int(),
  box,
  rows: z.int(),
  cols: z.int(),
  headerRows: z.int(),
  engine: z.enum(["model", "regions"]),
  /** The estimated chance that the whole grid is right. */
  confidence: z.number(),
  cells: z.array(cell),
  html: z.string(),
});

export const extractionSchema = z.object({
  pageCount: z.int(),
  pages: z.array(
    z.object({
      page: z.int(),
      width: z.int(),
      height: z.int(),
      textSource: z.nullable(z.enum(["ocr", "caller"])),
      words: z.optional(wordsSchema),
    }),
  ),
  tables: z.array(table),
  model: z.string(),
  ocr: z.nullable(z.string()),
});

export type Cell = z.infer<typeof cell>;
export type Table = z.infer<typeof table>;
export type Extraction = z.infer<typeof extractionSchema>;
