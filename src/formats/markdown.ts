import { markdownTable } from "markdown-table";
import type { Table } from "../table.ts";
import { slotTexts } from "./slots.ts";

const MARKUP = /[\\`*_~[\]<>|&]/g;

export function toMarkdown(table: Table): string {
  const rows = slotTexts(table).map((row) => row.map((text) => text.replace(MARKUP, "\\$&")));
  // Markdown has exactly one header row.
  if (table.headerRows === 0) rows.unshift(new Array(table.cols).fill(""));
  return `${markdownTable(rows, { alignDelimiters: false })}\n`;
}
