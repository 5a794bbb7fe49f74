import type { Span } from "../structure/grid.ts";
import type { Extraction } from "../table.ts";

/** A table without its place on the page. */
export interface Sheet {
  rows: number;
  cols: number;
  headerRows: number;
  cells: (Span & { text: string | null })[];
}

/** `[row][col]` of text, with a merged cell's in its top left slot. */
export function slotTexts({ rows, cols, cells }: Sheet): string[][] {
  const slots = Array.from({ length: rows }, () => new Array<string>(cols).fill(""));
  for (const { row, col, text } of cells) slots[row][col] = text ?? "";
  return slots;
}

const ITEM_COLUMNS = ["name", "quantity", "unitPrice", "amount"] as const;

/** What a spreadsheet gets: a receipt's items where a receipt was asked for, or else the tables. */
export function sheetsOf({ tables, receipt }: Extraction): Sheet[] {
  if (receipt === undefined) return tables;
  const items = (receipt?.items ?? []).map((item) => ITEM_COLUMNS.map((key) => item[key] ?? ""));
  const cells = [ITEM_COLUMNS, ...items].flatMap((values, row) =>
    values.map((value, col) => ({ row, col, rowSpan: 1, colSpan: 1, text: String(value) })),
  );
  return [{ rows: items.length + 1, cols: ITEM_COLUMNS.length, headerRows: 1, cells }];
}
