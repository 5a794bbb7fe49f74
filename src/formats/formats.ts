import type { Extraction } from "../table.ts";
import { toCsv } from "./csv.ts";
import { toMarkdown } from "./markdown.ts";
import { toOtsl } from "./otsl.ts";

interface Format {
  type: string;
  write(extraction: Extraction): string | Promise<Uint8Array<ArrayBuffer>>;
}

export const FORMATS = {
  json: { type: "application/json", write: (extraction) => JSON.stringify(extraction) },
  html: {
    type: "text/html",
    write: ({ tables }) => tables.map(({ html }) => `${html}\n`).join(""),
  },
  csv: { type: "text/csv", write: ({ tables }) => toCsv(tables) },
  markdown: { type: "text/markdown", write: ({ tables }) => tables.map(toMarkdown).join("\n") },
  otsl: { type: "text/x-otsl", write: ({ tables }) => tables.map(toOtsl).join("") },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;
export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];
