import type { Table } from "../table.ts";

/** `[row][col]` of text, with a merged cell's in its top left slot. */
export function slotTexts({ rows, cols, cells }: Table): string[][] {
  const slots = Array.from({ length: rows }, () => new Array<string>(cols).fill(""));
  for (const { row, col, text } of cells) slots[row][col] = text ?? "";
  return slots;
}
