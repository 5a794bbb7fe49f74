// The corrected result, as a download and on the clipboard.
import Papa from "papaparse";
import { toCsv } from "../formats/csv.ts";
import { FORMATS, type FormatName } from "../formats/formats.ts";
import { toHtml } from "../formats/html.ts";
import { sheetsOf } from "../formats/slots.ts";
import type { Extraction } from "../table.ts";
import { element } from "./dom.ts";

/** How long a download may take to start. */
const LINK_LIFETIME_MS = 60_000;

export async function download(
  extraction: Extraction,
  format: FormatName,
  source: string,
  locale?: string,
): Promise<void> {
  const { contentType, extension, write } = FORMATS[format];
  const body = await write(extraction, locale);
  // Opened from disk, a page has only this mark to say that it is UTF-8.
  const parts = format === "html" ? [Papa.BYTE_ORDER_MARK, body] : [body];
  const href = URL.createObjectURL(new Blob(parts, { type: contentType }));
  element("a", { href, download: `${source.replace(/\.\w+$/, "")}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFETIME_MS);
}

/** As HTML, which keeps merged cells, and as tab-separated text. */
export function copy(extraction: Extraction): Promise<void> {
  const sheets = sheetsOf(extraction).map((sheet) => {
    // A spreadsheet runs a pasted formula, so the text is taken as the CSV has disarmed it.
    const slots = Papa.parse<string[]>(toCsv([sheet]), { delimiter: "," }).data;
    const cells = sheet.cells.map((cell) => ({ ...cell, text: slots[cell.row][cell.col] }));
    return {
      html: toHtml({ ...sheet, cells }),
      text: Papa.unparse(slots.slice(0, sheet.rows), { delimiter: "\t", newline: "\n" }),
    };
  });
  const flavours = {
    "text/html": sheets.map(({ html }) => html).join("<br>"),
    "text/plain": sheets.map(({ text }) => text).join("\n\n"),
  };
  const blobs = Object.entries(flavours).map(([type, text]) => [type, new Blob([text], { type })]);
  return navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
}
