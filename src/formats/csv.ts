import Papa from "papaparse";

import { type Sheet, slotTexts } from "./slots.ts";

/**
 * What a spreadsheet would run. After a sign these stay as printed: nothing but signs, or a number
 * with its unit or interval, as in `-5.00`, `+3%`, `-2 kg` and `-0.48 (-5.45 to 4.50)`.
 */
const FORMULA =
  /^(?:[=@]|[+-](?![+-]*$|[$€£]?\d*[.,]?\d[\d.,]*(?:e[+-]?\d+)?[%*]*(?: ?\p{L}+| [±([](?:[^\p{L}|!&]|to)*| [\d.,% ]+)?$))/u;

export function toCsv(tables: Sheet[]): string {
  const csv = tables
    .map((table) => {
      // Quotes keep an empty cell of a one-column table from reading as the line between tables.
      const quotes = (text: string): boolean => table.cols === 1 && text === "";
      return `${Papa.unparse(slotTexts(table), { escapeFormulae: FORMULA, quotes })}\r\n`;
    })
    .join("\r\n");
  // Excel reads UTF-8 only after a byte order mark.
  return /\P{ASCII}/u.test(csv) ? Papa.BYTE_ORDER_MARK + csv : csv;
}
