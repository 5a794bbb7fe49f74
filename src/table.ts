// The pipeline's result, which is also the JSON that the API answers with.
import * as z from "zod/mini";
import { boxSchema as box, wordsSchema } from "./text/word.ts";

const point = z.tuple([z.number(), z.number()]);

const cell = z.object({
  /** Only in a table that was joined over pages. */
  page: z.optional(z.int()),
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

/** A signed decimal with a point. */
const money = z.string();

const receipt = z.object({
  merchant: z.nullable(z.string()),
  /** ISO 8601. */
  date: z.nullable(z.string()),
  dateText: z.nullable(z.string()),
  /** ISO 4217. */
  currency: z.nullable(z.string()),
  items: z.array(
    z.object({
      name: z.nullable(z.string()),
      quantity: z.nullable(z.number()),
      unitPrice: z.nullable(money),
      amount: z.nullable(money),
      page: z.int(),
      box,
    }),
  ),
  subtotal: z.nullable(money),
  adjustments: z.array(
    z.object({
      kind: z.enum(["tax", "tip", "fee", "discount", "rounding"]),
      label: z.string(),
      amount: z.nullable(money),
      /** Whether the items' prices hold it already. */
      included: z.boolean(),
    }),
  ),
  tax: z.nullable(money),
  total: z.nullable(money),
  /** Whether the items and the adjustments not included add up to the total. */
  balanced: z.nullable(z.boolean()),
});

export const extractionSchema = z.object({
  pageCount: z.int(),
  pages: z.array(
    z.object({
      page: z.int(),
      width: z.int(),
      height: z.int(),
      textSource: z.nullable(z.enum(["ocr", "pdf", "caller"])),
      words: z.optional(wordsSchema),
    }),
  ),
  tables: z.array(table),
  /** Only where one was asked for. */
  receipt: z.optional(z.nullable(receipt)),
  model: z.string(),
  ocr: z.nullable(z.string()),
});

export type Cell = z.infer<typeof cell>;
export type Receipt = z.infer<typeof receipt>;
export type Table = z.infer<typeof table>;
export type Extraction = z.infer<typeof extractionSchema>;
