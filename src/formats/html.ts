import escapeHtml from "escape-html";
import type { Span } from "../structure/grid.ts";

interface Content {
  rows: number;
  headerRows: number;
  /** In reading order. */
  cells: (Span & { text: string | null })[];
}

export function toHtml({ rows, headerRows, cells }: Content): string {
  const markup = new Array<string>(rows).fill("");
  for (const { row, rowSpan, colSpan, text } of cells) {
    const spans =
      (rowSpan > 1 ? ` rowspan="${rowSpan}"` : "") + (colSpan > 1 ? ` colspan="${colSpan}"` : "");
    markup[row] += `<td${spans}>${escapeHtml(text ?? "")}</td>`;
  }
  const group = (tag: string, own: string[]): string =>
    own.length === 0 ? "" : `<${tag}>${own.map((row) => `<tr>${row}</tr>`).join("")}</${tag}>`;
  return `<table>${group("thead", markup.slice(0, headerRows))}${group("tbody", markup.slice(headerRows))}</table>`;
}
