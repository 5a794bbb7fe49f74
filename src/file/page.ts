// What follows either decoder: flattening and turning upright.

import { type Bitmap, blankBitmap, type Size } from "../image/bitmap.ts";
import type { Word } from "../text/word.ts";
import type { Header } from "./probe.ts";

/** An upload, with its size as a browser shows it. The bitmap may be a reduced copy. */
export interface Page extends Size {
  bitmap: Bitmap;
  /** A PDF's own text, in the page's pixels. It is used in place of OCR. */
  words?: Word[];
}

export type Decoder = (bytes: Uint8Array, header: Header) => Promise<Page>;

/** Nothing darker than this on white means light print, made for a dark backdrop. */
const LIGHT_PRINT = 200;

/** `flatten` gives the decoded pixels over a backdrop of the given grey. */
export function pageOf(header: Header, flatten: (backdrop: number) => Bitmap): Page {
  let stored = flatten(255);
  if (!stored.pixels.some((grey) => grey < LIGHT_PRINT)) stored = flatten(0);
  const bitmap = orient(stored, header.orientation);
  const { width, height } = header;
  return isSideways(header.orientation)
    ? { width: height, height: width, bitmap }
    : { width, height, bitmap };
}

const isSideways = (orientation = 1): boolean => orientation >= 5 && orientation <= 8;

function orient(stored: Bitmap, orientation = 1): Bitmap {
  if (orientation < 2 || orientation > 8) return stored;
  const { width, height, pixels } = stored;
  const backwards = [2, 3, 7, 8].includes(orientation);
  const upwards = [3, 4, 6, 7].includes(orientation);
  const first = (backwards ? width - 1 : 0) + (upwards ? (height - 1) * width : 0);
  const steps = [backwards ? -1 : 1, upwards ? -width : width];
  const [stepX, stepY] = isSideways(orientation) ? steps.reverse() : steps;
  const upright = isSideways(orientation) ? blankBitmap(height, width) : blankBitmap(width, height);
  for (let y = 0, index = 0; y < upright.height; y++) {
    for (let x = 0, at = first + y * stepY; x < upright.width; x++, at += stepX)
      upright.pixels[index++] = pixels[at];
  }
  return upright;
}
