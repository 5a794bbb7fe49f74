/// <reference path="./write-excel-file.d.ts" />
import type { Cell, SheetData } from "write-excel-file/universal";
// The package's entries zip a large sheet in a web worker, which workerd lacks, or need node:fs.
import { generateXlsxFileSync } from "../../node_modules/write-excel-file/modules/export/writeXlsxFileUniversal.js";
import { figuresOf } from "./numbers.ts";
import type { Sheet } from "./slots.ts";

/** In characters. */
const COLUMN_WIDTH = { least: 8, most: 60, padding: 2 };

export async function toXlsx(sheets: Sheet[], locale?: string): Promise<Uint8Array<ArrayBuffer>> {
  const written = sheets.map((sheet, index) => ({
    sheet: `Table ${index + 1}`,
    data: dataOf(sheet, locale),
    columns: widthsOf(sheet).map((width) => ({ width })),
  }));
  const file = await generateXlsxFileSync(written.length > 0 ? written : [{ data: [] }]);
  return new Uint8Array(await file.arrayBuffer());
}

function dataOf(sheet: Sheet, locale: string | undefined): SheetData {
  const figures = figuresOf(sheet, locale);
  const data = figures.map((row) => row.map((): Cell => null));
  for (const { row, col, rowSpan, colSpan, text } of sheet.cells) {
    data[row][col] = {
      // The text format keeps `007` and `=A1` as they are even after someone edits the cell.
      ...(figures[row][col] ?? (text ? { value: escaped(text), format: "@" } : {})),
      rowSpan,
      columnSpan: colSpan,
      ...(row < sheet.headerRows && { fontWeight: "bold" }),
    };
  }
  return data;
}

/**
 * XLSX reads `_x0041_` as "A", so printed text of that shape is escaped. So is the first letter of
 * words like "constructor", which the library would find among an object's own members.
 */
function escaped(text: string): string {
  const code = (character: string): string =>
    `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;
  return text.replace(text in {} ? /^./ : /_(?=x[\dA-Fa-f]{4}_)/g, code);
}

/** A number in too narrow a column shows as ####. */
function widthsOf({ cols, cells }: Sheet): number[] {
  const widths = new Array<number>(cols).fill(COLUMN_WIDTH.least);
  for (const { col, colSpan, text } of cells) {
    const needed = (text?.length ?? 0) / colSpan + COLUMN_WIDTH.padding;
    widths[col] = Math.min(COLUMN_WIDTH.most, Math.max(widths[col], Math.ceil(needed)));
  }
  return widths;
}
