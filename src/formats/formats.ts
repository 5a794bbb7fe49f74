import type { Extraction } from "../table.ts";
import { toCsv } from "./csv.ts";
import { toMarkdown } from "./markdown.ts";
import { toOtsl } from "./otsl.ts";
import { sheetsOf } from "./slots.ts";
import { toXlsx } from "./xlsx.ts";

type Writer<Body> = (extraction: Extraction, locale?: string) => Body;

interface Format<Body> {
  /** The media type, as `Accept` names it. */
  type: string;
  /** The whole `Content-Type` header. */
  contentType: string;
  /** Without its dot. */
  extension: string;
  write: Writer<Body>;
}

function format<Body>(type: string, extension: string, write: Writer<Body>): Format<Body> {
  const contentType = type.startsWith("text/") ? `${type}; charset=utf-8` : type;
  return { type, contentType, extension, write };
}

export const FORMATS = {
  json: format("application/json", "json", (extraction) => JSON.stringify(extraction)),
  html: format("text/html", "html", ({ tables }) => tables.map(({ html }) => `${html}\n`).join("")),
  csv: format("text/csv", "csv", (extraction) => toCsv(sheetsOf(extraction))),
  markdown: format("text/markdown", "md", ({ tables }) => tables.map(toMarkdown).join("\n")),
  xlsx: format(
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "xlsx",
    // A receipt's amounts have a decimal point, whatever was printed.
    (extraction, locale) => toXlsx(sheetsOf(extraction), extraction.receipt ? "en" : locale),
  ),
  otsl: format("text/x-otsl", "otsl", ({ tables }) => tables.map(toOtsl).join("")),
};

export type FormatName = keyof typeof FORMATS;
export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];
