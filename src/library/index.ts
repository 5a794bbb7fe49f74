// `edgetab`: the pipeline in Node.
import { readFile } from "node:fs/promises";
import { FORMATS, type FormatName } from "../formats/formats.ts";
import type { Extraction, Receipt } from "../table.ts";
import type { ExtractOptions } from "./options.ts";

export { Problem, type ProblemCode } from "../problem.ts";
export type { Cell, Table } from "../table.ts";
export type { Word } from "../text/word.ts";
export type { Extraction, ExtractOptions, FormatName, Receipt };

/** A file's bytes, or its path. Nothing is ever fetched from an address. */
export type Source = Uint8Array | ArrayBuffer | Blob | string | URL;

/**
 * Finds the tables in an image or a PDF. A file or an option that is refused is thrown as a `Problem`.
 *
 * @example
 * const { tables } = await extractTables("scan.png");
 * tables[0].cells[0]; // { row: 0, col: 0, text: "Region", box: [10, 10, 95, 82], … }
 */
export function extractTables(source: Source, options: ExtractOptions = {}): Promise<Extraction> {
  return extract(source, options, false);
}

/** As `extractTables`, and adds `receipt`, which is null when the file is not one. */
export async function extractReceipt(
  source: Source,
  options: ExtractOptions = {},
): Promise<Extraction & { receipt: Receipt | null }> {
  const extraction = await extract(source, options, true);
  return { ...extraction, receipt: extraction.receipt ?? null };
}

/** Text, or a promise of bytes for `xlsx`, whose numbers are read as `locale` writes them. */
export function toFormat<Name extends FormatName>(
  extraction: Extraction,
  format: Name,
  locale?: string,
): Name extends "xlsx" ? Promise<Uint8Array> : string {
  return FORMATS[format].write(extraction, locale) as never;
}

async function extract(
  source: Source,
  options: ExtractOptions,
  receipt: boolean,
): Promise<Extraction> {
  const { extractLocally } = await import("./local.ts");
  return extractLocally(await bytesOf(source), options, receipt);
}

async function bytesOf(source: Source): Promise<Uint8Array> {
  if (typeof source === "string" || source instanceof URL) return readFile(source);
  if (source instanceof Uint8Array) return source;
  return new Uint8Array(source instanceof Blob ? await source.arrayBuffer() : source);
}
