import { type Bitmap, blankBitmap, crop } from "./bitmap.ts";
import { resize } from "./resize.ts";
import { histogramOf, quantileOf } from "./tones.ts";

/** What is darker than this share of the paper is a fill, not a shadow. */
const DEEPEST_SHADOW = 0.4;
/** Once the light is even, what is darker than this is not paper. */
const DIMMEST_PAPER = 215;

/** The brightness behind the print, measured in blocks that each hold more than print. */
function backgroundOf(bitmap: Bitmap, blockSide: number, least: number): Bitmap {
  const { width, height } = bitmap;
  const blocks = blankBitmap(Math.ceil(width / blockSide), Math.ceil(height / blockSide));
  const [across, down] = [width / blocks.width, height / blocks.height];
  blocks.pixels = blocks.pixels.map((_, at) => {
    const [x, y] = [(at % blocks.width) * across, Math.floor(at / blocks.width) * down];
    const block = crop(bitmap, [x, y, x + across, y + down]);
    return Math.max(least, quantileOf(histogramOf(block.pixels), 0.75));
  });
  return resize(blocks, width, height);
}

/** Divides out shadows. */
export function evenLight(bitmap: Bitmap, paper: number, blockSide: number): Bitmap {
  const even = backgroundOf(bitmap, blockSide, Math.max(1, DEEPEST_SHADOW * paper));
  for (let at = 0; at < even.pixels.length; at++)
    even.pixels[at] = Math.min(255, (255 * bitmap.pixels[at]) / even.pixels[at]);
  return even;
}

/** Whitens what lies around the paper in an evenly lit photo. */
export function withoutDesk(bitmap: Bitmap, blockSide: number): Bitmap {
  const clean = backgroundOf(bitmap, blockSide, 0);
  for (let at = 0; at < clean.pixels.length; at++)
    clean.pixels[at] = clean.pixels[at] < DIMMEST_PAPER ? 255 : bitmap.pixels[at];
  return clean;
}
