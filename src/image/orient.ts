import { type Bitmap, blankBitmap } from "./bitmap.ts";
import { IDENTITY, type Transform } from "./geometry.ts";

/** A picture made from another, and where that one's pixels went. */
export interface View {
  bitmap: Bitmap;
  fromSource: Transform;
}

export const isSideways = (orientation: number): boolean => orientation >= 5 && orientation <= 8;

/** Copies a part of a stored picture to where its EXIF orientation puts it in the upright one. */
export function pasteOriented(
  upright: Bitmap,
  part: Bitmap,
  left: number,
  top: number,
  orientation: number,
): void {
  const { width, height, pixels } = upright;
  const backwards = [2, 3, 6, 7].includes(orientation);
  const upwards = [3, 4, 7, 8].includes(orientation);
  const first = (backwards ? width - 1 : 0) + (upwards ? (height - 1) * width : 0);
  const steps = [backwards ? -1 : 1, upwards ? -width : width];
  const [stepX, stepY] = isSideways(orientation) ? steps.reverse() : steps;
  for (let y = 0; y < part.height; y++) {
    const row = part.pixels.subarray(y * part.width, (y + 1) * part.width);
    const start = first + (top + y) * stepY + left * stepX;
    if (stepX === 1) pixels.set(row, start);
    else for (let x = 0; x < row.length; x++) pixels[start + x * stepX] = row[x];
  }
}

/** Turns a picture clockwise by 0 to 3 quarters. */
export function turn(source: Bitmap, quarters: number): View {
  const { width, height } = source;
  const maps = [
    [0, -1, height, 1, 0, 0, 0, 0, 1],
    [-1, 0, width, 0, -1, height, 0, 0, 1],
    [0, 1, 0, -1, 0, width, 0, 0, 1],
  ];
  if (quarters === 0) return { bitmap: source, fromSource: IDENTITY };
  const bitmap = quarters % 2 ? blankBitmap(height, width) : blankBitmap(width, height);
  pasteOriented(bitmap, source, 0, 0, [6, 3, 8][quarters - 1]);
  return { bitmap, fromSource: maps[quarters - 1] };
}
