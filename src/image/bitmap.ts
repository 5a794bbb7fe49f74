export interface Size {
  width: number;
  height: number;
}

/** Grey pixels in row order, 0 black to 255 white. */
export interface Bitmap extends Size {
  pixels: Uint8Array;
}

/** `x0, y0, x1, y1` in pixels, with the origin at the top left corner of the first pixel. */
export type Box = [number, number, number, number];

export const areaOf = ([x0, y0, x1, y1]: Box): number => (x1 - x0) * (y1 - y0);

export const sharedArea = (a: Box, b: Box): number =>
  Math.max(0, Math.min(a[2], b[2]) - Math.max(a[0], b[0])) *
  Math.max(0, Math.min(a[3], b[3]) - Math.max(a[1], b[1]));

export function blankBitmap(width: number, height: number, grey = 0): Bitmap {
  return { width, height, pixels: new Uint8Array(width * height).fill(grey) };
}

/** The whole pixels that `box` touches, as far as they lie inside the bitmap. */
export function crop(source: Bitmap, box: Box): Bitmap {
  const left = Math.max(0, Math.floor(box[0]));
  const top = Math.max(0, Math.floor(box[1]));
  const width = Math.max(0, Math.min(source.width, Math.ceil(box[2])) - left);
  const height = Math.max(0, Math.min(source.height, Math.ceil(box[3])) - top);
  const part = blankBitmap(width, height);
  for (let y = 0; y < height; y++) {
    const start = (top + y) * source.width + left;
    part.pixels.set(source.pixels.subarray(start, start + width), y * width);
  }
  return part;
}

/** Copies `source`, which must fit, into `target` with its corner at `left, top`. */
export function paste(target: Bitmap, source: Bitmap, left: number, top: number): void {
  for (let y = 0; y < source.height; y++) {
    const row = source.pixels.subarray(y * source.width, (y + 1) * source.width);
    target.pixels.set(row, (top + y) * target.width + left);
  }
}

/** Grey from interleaved RGBA, with transparency flattened onto the grey `backdrop`. */
export function greyFromRgba(
  rgba: Uint8Array,
  width: number,
  height: number,
  backdrop = 255,
): Bitmap {
  const pixels = new Uint8Array(width * height);
  const colours = new DataView(rgba.buffer, rgba.byteOffset, rgba.length);
  // Most pixels repeat the one before.
  let [last, grey] = [-1, 255];
  for (let index = 0, at = 0; index < pixels.length; index++, at += 4) {
    const colour = colours.getInt32(at, true);
    if (colour !== last) {
      // Rec. 601 luma in 256ths, which is also what a JPEG stores.
      const luma = (77 * rgba[at] + 150 * rgba[at + 1] + 29 * rgba[at + 2] + 128) >> 8;
      const alpha = rgba[at + 3];
      grey = alpha === 255 ? luma : (backdrop + ((luma - backdrop) * alpha) / 255 + 0.5) | 0;
      last = colour;
    }
    pixels[index] = grey;
  }
  return { width, height, pixels };
}
