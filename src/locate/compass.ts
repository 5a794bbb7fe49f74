// Which way up print lies, from the shapes of its glyphs. training/compass.py defines the network.
import { type Bitmap, blankBitmap, crop, paste } from "../image/bitmap.ts";
import { run } from "../session.ts";
import type { Network } from "../structure/network.ts";

const [HEIGHT, WIDTH] = [32, 96];
/** Log-odds. No one patch, which may be a logo, counts for more. */
const STRONGEST = 6;
const PLAIN = 3.5;

/** The `count` patches whose ink varies most, one under another. */
function busiestPatches(ink: Bitmap, count: number): Bitmap {
  const { width, height, pixels } = ink;
  const [across, down] = [Math.ceil(width / WIDTH), Math.ceil(height / HEIGHT)];
  const detail = new Uint32Array(across * down);
  for (let y = 1; y < height; y += 3) {
    const first = Math.floor(y / HEIGHT) * across;
    for (let x = 1, at = y * width + 1; x < width; x += 2, at += 2)
      detail[first + Math.floor(x / WIDTH)] += Math.abs(pixels[at] - pixels[at - width - 1]);
  }
  const chosen = [...detail.keys()].sort((a, b) => detail[b] - detail[a]).slice(0, count);
  const patches = blankBitmap(WIDTH, HEIGHT * chosen.length);
  for (const [index, patch] of chosen.entries()) {
    const [x, y] = [(patch % across) * WIDTH, Math.floor(patch / across) * HEIGHT];
    paste(patches, crop(ink, [x, y, x + WIDTH, y + HEIGHT]), 0, index * HEIGHT);
  }
  return patches;
}

/** The log-odds that the patches are upright, against their being turned by each of `quarters`. */
async function oddsAgainst(
  network: Network,
  pixels: Uint8Array,
  quarters: number[],
): Promise<number> {
  const count = pixels.length / HEIGHT / WIDTH;
  const { logits } = await run(network.sessions.compass, {
    ink: [pixels, count, 1, HEIGHT, WIDTH],
  });
  let sum = 0;
  for (let at = 0; at < logits.length; at += 4) {
    const odds = logits[at] - Math.max(...quarters.map((turn) => logits[at + turn]));
    sum += Math.max(-STRONGEST, Math.min(STRONGEST, odds));
  }
  return sum;
}

/** A glance, which is enough for most pictures. */
export async function isPlainlyUpright(network: Network, ink: Bitmap): Promise<boolean> {
  const { pixels } = busiestPatches(ink, 4);
  const first = await oddsAgainst(network, pixels.subarray(0, HEIGHT * WIDTH), [1, 2, 3]);
  return first > PLAIN || (await oddsAgainst(network, pixels, [1, 2, 3])) > PLAIN;
}

/** The log-odds of upright against upside down. Each patch is seen both ways, so that any bias cancels. */
export async function oddsOfUpright(network: Network, ink: Bitmap): Promise<number> {
  const { pixels } = busiestPatches(ink, 16);
  const asItIs = await oddsAgainst(network, pixels, [2]);
  return (asItIs - (await oddsAgainst(network, pixels.toReversed(), [2]))) / 2;
}
