// What follows every image decoder: flattening, reducing and turning upright.
import { type Bitmap, blankBitmap, type Size } from "../image/bitmap.ts";
import { isSideways, pasteOriented } from "../image/orient.ts";
import { resize } from "../image/resize.ts";
import { LIMITS } from "../limits.ts";
import type { Word } from "../text/word.ts";
import type { Header } from "./probe.ts";

/** An upload, with its size as a browser shows it. The bitmap may be at another scale. */
export interface Page extends Size {
  bitmap: Bitmap;
  /** A PDF's own text, in the page's pixels. It is used in place of OCR. */
  words?: Word[];
}

/** A file of pages, which are decoded one at a time. */
export interface Document {
  pageCount: number;
  /** Counted from 1. */
  page(number: number): Promise<Page>;
  close(): void;
}

export type Decoder = (bytes: Uint8Array, header: Header) => Promise<Page>;

export interface Files {
  decode: Decoder;
  /** For a PDF or a TIFF. */
  open(bytes: Uint8Array, password?: string): Promise<Document>;
}

/** A piece of the stored picture, at its place in it. */
export interface Part {
  bitmap: Bitmap;
  left: number;
  top: number;
}

/** The decoded picture, which may be smaller than its header says. */
export interface Picture extends Size {
  /** Over a backdrop of the given grey. Small parts spare a second copy of a large picture. */
  parts(backdrop: number): Iterable<Part>;
}

/** Pixels copied out of a decoder at a time. */
const BAND_PIXELS = 250_000;
/** Nothing darker than this on white means light print, made for a dark backdrop. */
const LIGHT_PRINT = 200;

/** The first row and the number of rows of each band. */
export function* bandsOf({ width, height }: Size): Generator<[top: number, rows: number]> {
  // Bands are scaled one by one, and thin ones would each be stretched by their rounding.
  const rows = Math.max(64, Math.ceil(BAND_PIXELS / width));
  for (let top = 0; top < height; top += rows) yield [top, Math.min(rows, height - top)];
}

/** The size itself, or the largest of its shape that the working bitmap may have. */
export function workingSize(width: number, height: number): Size {
  const scale = Math.min(1, Math.sqrt(LIMITS.workingPixels / (width * height)));
  const scaled = (length: number): number => Math.max(1, Math.floor(length * scale));
  return { width: scaled(width), height: scaled(height) };
}

export function pageOf(
  { width, height, orientation = 1, pixelAspect = 1 }: Omit<Header, "format">,
  picture: Picture,
): Page {
  const stored = workingSize(
    picture.width * Math.max(1, 1 / pixelAspect),
    picture.height * Math.max(1, pixelAspect),
  );
  const sideways = isSideways(orientation);
  const bitmap = sideways
    ? blankBitmap(stored.height, stored.width)
    : blankBitmap(stored.width, stored.height);
  const across = (x: number): number => Math.round((x * stored.width) / picture.width);
  const down = (y: number): number => Math.round((y * stored.height) / picture.height);
  for (const backdrop of [255, 0]) {
    for (const { bitmap: part, left, top } of picture.parts(backdrop)) {
      const [x, y] = [across(left), down(top)];
      const [columns, rows] = [across(left + part.width) - x, down(top + part.height) - y];
      if (columns > 0 && rows > 0)
        pasteOriented(bitmap, resize(part, columns, rows), x, y, orientation);
    }
    if (bitmap.pixels.some((grey) => grey < LIGHT_PRINT)) break;
  }
  return sideways ? { width: height, height: width, bitmap } : { width, height, bitmap };
}
