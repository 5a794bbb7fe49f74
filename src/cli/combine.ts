import { toCsv } from "../formats/csv.ts";
import { FORMATS, type FormatName } from "../formats/formats.ts";
import { sheetsOf } from "../formats/slots.ts";
import { toXlsx } from "../formats/xlsx.ts";
import type { Extraction } from "../table.ts";

export type Result = Extraction & { file: string };

/** One document for a whole run. Of one file, it is what the API answers. */
export function combine(
  results: Result[],
  several: boolean,
  format: FormatName,
  locale?: string,
): string | Promise<Uint8Array> {
  const [{ file, ...first }] = results;
  if (format === "json") return `${JSON.stringify(several ? results : first)}\n`;
  if (first.receipt !== undefined && several) {
    if (format === "csv") return toCsv(results.flatMap(sheetsOf));
    if (format === "xlsx") return toXlsx(results.flatMap(sheetsOf), "en");
  }
  const tables = results.flatMap((result) => result.tables);
  return FORMATS[format].write({ ...first, tables }, locale);
}
