// One run of the locator. training/locator.py defines its outputs.
import { type Bitmap, type Box, blankBitmap, paste } from "../image/bitmap.ts";
import { run } from "../session.ts";
import type { Network } from "../structure/network.ts";

/** Pixels to a side of the blocks that the locator judges. */
export const BLOCK = 8;
const COARSEST = 32;
const [TABLE, WHOLE, FIRST_TURN] = [0, 1, 2];

/** The locator's findings for `width` by `height` blocks. */
export interface Survey {
  width: number;
  height: number;
  /** `[6, height, width]` */
  logits: Float32Array;
  /** How much each block's ink varies, which is the weight of its vote: blank paper has no way up. */
  detail: Uint16Array;
}

export async function survey(network: Network, ink: Bitmap): Promise<Survey> {
  const [across, down] = [ink.width, ink.height].map(
    (side) => Math.ceil((side + 4) / COARSEST) * COARSEST,
  );
  const padded = blankBitmap(across, down);
  paste(padded, ink, 0, 0);
  const { pixels } = padded;
  const { logits } = await run(network.sessions.locator, { ink: [pixels, 1, 1, down, across] });
  const [width, height] = [across / BLOCK, down / BLOCK];
  const detail = new Uint16Array(width * height);
  for (let y = 1; y <= ink.height; y += 2) {
    const first = Math.floor(y / BLOCK) * width;
    for (let x = 1, at = y * across + 1; x <= ink.width; x++, at++)
      detail[first + (x >> 3)] += Math.abs(pixels[at] - pixels[at - across - 1]);
  }
  return { width, height, logits, detail };
}

export const chanceOfTable = ({ logits, width, height }: Survey, x: number, y: number): number =>
  1 / (1 + Math.exp(-logits[(TABLE * height + y) * width + x]));

/** Whether the picture is one table and nothing else, as log-odds. */
export function oddsOfWhole({ logits, detail }: Survey): number {
  let [sum, weight] = [0, 1];
  for (let at = 0; at < detail.length; at++) {
    sum += detail[at] * logits[WHOLE * detail.length + at];
    weight += detail[at];
  }
  return sum / weight;
}

/** The shares of the print in `blocks` that lie 0, 1, 2 and 3 quarter turns clockwise of upright. */
export function turnShares(
  { logits, detail, width, height }: Survey,
  blocks: Box = [0, 0, width, height],
): number[] {
  // A picture with no print at all counts as upright.
  const votes = [1, 0, 0, 0];
  const odds = [0, 0, 0, 0];
  for (let y = blocks[1]; y < blocks[3]; y++) {
    for (let at = y * width + blocks[0]; at < y * width + blocks[2]; at++) {
      if (detail[at] === 0) continue;
      let total = 0;
      for (let turn = 0; turn < 4; turn++) {
        odds[turn] = Math.exp(logits[(FIRST_TURN + turn) * detail.length + at]);
        total += odds[turn];
      }
      for (let turn = 0; turn < 4; turn++) votes[turn] += (detail[at] * odds[turn]) / total;
    }
  }
  const all = votes.reduce((sum, vote) => sum + vote);
  return votes.map((vote) => vote / all);
}
