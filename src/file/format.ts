// Knows a file by its content.
import { Problem } from "../problem.ts";

export type FileFormat = keyof typeof SIGNATURES;

const SIGNATURES = {
  png: /^\x89PNG/,
  jpeg: /^\xff\xd8\xff/,
  webp: /^RIFF.{4}WEBP/s,
  gif: /^GIF8[79]a/,
  // "BM" starts text too, so the size of the header that follows must be a small number.
  bmp: /^BM.{13}\0\0\0/s,
  tiff: /^(?:II\*\0|MM\0\*)/,
  // AVIF has the same container, but none of these brands.
  heic: /^.{4}ftyp(?:.{4}){0,12}?he(?:i[cxms]|v[cx])/s,
  pdf: /^%PDF-/,
};
const FORMATS = Object.keys(SIGNATURES) as FileFormat[];
const NAMES = "JPEG, PNG, WebP, GIF, BMP, TIFF or HEIC image, or a PDF";
/** Mail and web servers leave bytes before a PDF's signature, and readers look this far for it. */
const PDF_SEARCH_BYTES = 1024;

export const latin1 = (bytes: Uint8Array): string => String.fromCharCode(...bytes);

/** Goes by the very first bytes, so a form that holds a file is not taken for one. */
export function formatOf(bytes: Uint8Array): FileFormat | null {
  const start = latin1(bytes.subarray(0, 64));
  return FORMATS.find((format) => SIGNATURES[format].test(start)) ?? null;
}

/** The format of what is known to be a file. */
export function requireFormat(bytes: Uint8Array): FileFormat {
  if (bytes.length === 0) throw new Problem("empty_file", `The file is empty. Send a ${NAMES}.`);
  const format = formatOf(bytes);
  if (format) return format;
  if (latin1(bytes.subarray(0, PDF_SEARCH_BYTES)).includes("%PDF-")) return "pdf";
  throw new Problem("unsupported_file", `The file is not a ${NAMES}. Convert it to one of those.`);
}

export function damaged(format: FileFormat, cause?: unknown): Problem {
  const detail = `The ${format.toUpperCase()} file is cut short or damaged. Save or upload it again.`;
  return new Problem("damaged_file", detail, { cause });
}

export const hasPages = (format: FileFormat): boolean => format === "pdf" || format === "tiff";
