import { type Bitmap, blankBitmap } from "./bitmap.ts";
import { IDENTITY, type Transform } from "./geometry.ts";

/** A picture made from another, and where that one's pixels went. */
export interface View {
  bitmap: Bitmap;
  fromSource: Transform;
}

export const isSideways = (orientation = 1): boolean => orientation >= 5 && orientation <= 8;

/** Applies an EXIF orientation. */
export function orient(stored: Bitmap, orientation = 1): Bitmap {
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

/** Turns a picture clockwise by 0 to 3 quarters. */
export function turn(source: Bitmap, quarters: number): View {
  const { width, height } = source;
  const maps = [
    IDENTITY,
    [0, -1, height, 1, 0, 0, 0, 0, 1],
    [-1, 0, width, 0, -1, height, 0, 0, 1],
    [0, 1, 0, -1, 0, width, 0, 0, 1],
  ];
  return { bitmap: orient(source, [1, 6, 3, 8][quarters]), fromSource: maps[quarters] };
}
