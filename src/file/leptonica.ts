// Reads through Leptonica, which Tesseract's build exports, what ImageMagick has no room for: a
// WebP, of which that holds two copies, and a fax or scan in one strip, at five bytes a pixel.
import { type Bitmap, blankBitmap, greyFromRgba } from "../image/bitmap.ts";
import { bandsOf, type Page, type Part, pageOf } from "./page.ts";
import type { Header } from "./probe.ts";
import { putFirst } from "./tiff.ts";

export interface Leptonica {
  _malloc(bytes: number): number;
  _free(at: number): void;
  _pixReadMem(file: number, length: number): number;
  _pixDestroy(pointer: number): void;
}

/** In words of Leptonica's `struct Pix`. */
const PIX = { width: 0, height: 1, bits: 2, rowWords: 4, data: 12 };

/** Frees nothing when it throws, because the whole instance is then dropped. */
export function readPix(
  leptonica: Leptonica,
  memory: WebAssembly.Memory,
  bytes: Uint8Array,
  header: Header,
): Page {
  const file = leptonica._malloc(bytes.length);
  if (!file) throw new Error("Leptonica has no memory for the file");
  const copy = new Uint8Array(memory.buffer, file, bytes.length);
  copy.set(bytes);
  if (header.frame) putFirst(copy, header.frame);
  const pix = leptonica._pixReadMem(file, bytes.length);
  if (!pix) throw new Error("Leptonica could not read the file");
  const fields = new Uint32Array(memory.buffer, pix);
  const [width, height, rowWords] = [fields[PIX.width], fields[PIX.height], fields[PIX.rowWords]];

  function* parts(backdrop: number): Generator<Part> {
    for (const [top, rows] of bandsOf({ width, height })) {
      const start = fields[PIX.data] + 4 * top * rowWords;
      const band = new Uint32Array(memory.buffer, start, rows * rowWords);
      const bitmap =
        fields[PIX.bits] === 1
          ? fromBits(band, width, rows)
          : fromColours(band, width, rows, backdrop);
      yield { bitmap, left: 0, top };
    }
  }

  const page = pageOf(header, { width, height, parts });
  // The file's room now holds the pointer that `pixDestroy` wants the address of.
  new Uint32Array(memory.buffer, file)[0] = pix;
  leptonica._pixDestroy(file);
  leptonica._free(file);
  return page;
}

/** A word's highest bit comes first, and a set bit is black. */
function fromBits(words: Uint32Array, width: number, height: number): Bitmap {
  const bitmap = blankBitmap(width, height, 255);
  const rowWords = words.length / height;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      if (words[y * rowWords + (x >> 5)] << (x & 31) < 0) bitmap.pixels[y * width + x] = 0;
  }
  return bitmap;
}

/** A word's bytes run alpha, blue, green, red. Reversed they are RGBA, with the last pixel first. */
function fromColours(words: Uint32Array, width: number, height: number, backdrop: number): Bitmap {
  const rgba = new Uint8Array(words.buffer, words.byteOffset, words.byteLength).toReversed();
  const bitmap = greyFromRgba(rgba, width, height, backdrop);
  bitmap.pixels.reverse();
  return bitmap;
}
