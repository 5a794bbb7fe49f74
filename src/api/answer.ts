import type { Context } from "hono";
import { accepts } from "hono/accepts";
import { FORMATS } from "../formats/formats.ts";
import { pickTable } from "../job.ts";
import type { Extraction } from "../table.ts";
import type { Upload } from "./upload.ts";

type Format = (typeof FORMATS)[keyof typeof FORMATS];

const MAX_NAME_LENGTH = 80;

/** Writes what was asked for of an extraction, in the format that was asked for. */
export async function answer(
  context: Context,
  extraction: Extraction,
  { options, fileName }: Upload,
): Promise<Response> {
  const tables = pickTable(extraction, options.table);
  const format = options.format ? FORMATS[options.format] : acceptedFormat(context);
  const isSheet = format === FORMATS.csv || format === FORMATS.xlsx;
  return context.body(await format.write({ ...extraction, tables }, options.locale), 200, {
    "Content-Type": format.contentType,
    "X-Table-Count": String(tables.length),
    ...(extraction.ocr && { "X-OCR-Engine": extraction.ocr }),
    ...(isSheet && { "Content-Disposition": attachment(fileName, format.extension) }),
  });
}

function acceptedFormat(context: Context): Format {
  const formats = Object.values(FORMATS);
  const supports = formats.map(({ type }) => type);
  const type = accepts(context, { header: "Accept", supports, default: FORMATS.json.type });
  return formats[supports.indexOf(type)];
}

/** RFC 6266. Of the upload's name only letters, digits and a few plain marks are kept. */
export function attachment(uploaded: string | undefined, extension: string): string {
  const stem = (uploaded ?? "")
    .slice(-4 * MAX_NAME_LENGTH)
    .replace(/^.*[/\\]|\.[^./\\]*$/gs, "")
    .slice(0, MAX_NAME_LENGTH)
    .replace(/[^\p{L}\p{M}\p{N} _.-]/gu, "_")
    .replace(/^[ .-]+/, "");
  const name = `${stem || "tables"}.${extension}`;
  const ascii = name.replace(/[^ -~]/gu, "_");
  const exact = ascii === name ? "" : `; filename*=UTF-8''${encodeURIComponent(name)}`;
  return `attachment; filename="${ascii}"${exact}`;
}
