// PP-OCR's text detector.
import type { InferenceSession } from "onnxruntime-web/wasm";
import { type Bitmap, blankBitmap, crop, paste } from "../../image/bitmap.ts";
import { run } from "../../session.ts";

/** A tile's sides bound the memory. They must be multiples of 32. */
const TILE = 512;
const OVERLAP = 32;
/** From the detector's own settings. */
const THRESHOLD = 0.2;
const MEANS = [0.485, 0.456, 0.406];
const DEVIATIONS = [0.229, 0.224, 0.225];

/** 255 along a shrunken core of each line, and 0 elsewhere. */
export async function markLines(session: InferenceSession, page: Bitmap): Promise<Bitmap> {
  const mask = blankBitmap(page.width, page.height);
  for (const [top, bottom] of tilesAlong(page.height)) {
    for (const [left, right] of tilesAlong(page.width)) {
      const [x, y] = [Math.max(0, left - OVERLAP), Math.max(0, top - OVERLAP)];
      const found = await maskOf(session, crop(page, [x, y, right + OVERLAP, bottom + OVERLAP]));
      paste(mask, crop(found, [left - x, top - y, right - x, bottom - y]), left, top);
    }
  }
  return mask;
}

function tilesAlong(length: number): [from: number, to: number][] {
  const count = length <= TILE ? 1 : Math.ceil(length / (TILE - 2 * OVERLAP));
  const edge = (tile: number): number => Math.round((tile * length) / count);
  return Array.from({ length: count }, (_, tile) => [edge(tile), edge(tile + 1)]);
}

async function maskOf(session: InferenceSession, tile: Bitmap): Promise<Bitmap> {
  const [width, height] = [tile.width, tile.height].map((side) => Math.ceil(side / 32) * 32);
  const padded = blankBitmap(width, height, 255);
  paste(padded, tile, 0, 0);
  const planes = new Float32Array(3 * width * height);
  for (let channel = 0, at = 0; channel < 3; channel++) {
    for (const grey of padded.pixels)
      planes[at++] = (grey / 255 - MEANS[channel]) / DEVIATIONS[channel];
  }
  const outputs = await run(session, { [session.inputNames[0]]: [planes, 1, 3, height, width] });
  const chances = outputs[session.outputNames[0]];
  return {
    width,
    height,
    pixels: padded.pixels.map((_, at) => (chances[at] > THRESHOLD ? 255 : 0)),
  };
}
