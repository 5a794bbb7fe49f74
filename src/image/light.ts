import { type Bitmap, blankBitmap, crop } from "./bitmap.ts";
import { resize } from "./resize.ts";
import { histogramOf, quantileOf } from "./tones.ts";

/** What is darker than this share of the paper is a fill, not a shadow. */
const DEEPEST_SHADOW = 0.4;

/** Divides out shadows: the paper's brightness is measured in blocks that each hold more than print. */
export function evenLight(bitmap: Bitmap, paper: number, blockSide: number): Bitmap {
  const { width, height, pixels } = bitmap;
  const blocks = blankBitmap(Math.ceil(width / blockSide), Math.ceil(height / blockSide));
  const [across, down] = [width / blocks.width, height / blocks.height];
  blocks.pixels = blocks.pixels.map((_, at) => {
    const [x, y] = [(at % blocks.width) * across, Math.floor(at / blocks.width) * down];
    const block = crop(bitmap, [x, y, x + across, y + down]);
    return Math.max(1, DEEPEST_SHADOW * paper, quantileOf(histogramOf(block.pixels), 0.75));
  });
  const even = resize(blocks, width, height);
  for (let at = 0; at < pixels.length; at++)
    even.pixels[at] = Math.min(255, (255 * pixels[at]) / even.pixels[at]);
  return even;
}
