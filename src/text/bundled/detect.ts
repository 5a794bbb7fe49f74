// PP-OCR's text detector (DBNet), for text that no grid points to.
import type { InferenceSession } from "onnxruntime-web/wasm";
import { type Bitmap, type Box, blankBitmap, crop, paste } from "../../image/bitmap.ts";
import { floodFill } from "../../image/flood-fill.ts";
import { innerBox, scaling } from "../../image/geometry.ts";
import { rescale } from "../../image/resize.ts";
import { LIMITS } from "../../limits.ts";
import { run } from "../../session.ts";

/** The glyph height in pixels that the page is scaled to. */
const DETECT_HEIGHT = 12;
/** A tile's sides bound the memory. They must be multiples of 32. */
const TILE = 512;
const OVERLAP = 32;
/** From the detector's own settings. */
const THRESHOLD = 0.2;
/** Less than its own 1.4, which is meant for tilted boxes. An upright box has slack already. */
const UNCLIP_RATIO = 1.15;
const MEANS = [0.485, 0.456, 0.406];
const DEVIATIONS = [0.229, 0.224, 0.225];

export async function detectLines(
  session: InferenceSession,
  bitmap: Bitmap,
  glyph: number,
): Promise<Box[]> {
  const page = rescale(
    bitmap,
    Math.min(DETECT_HEIGHT / glyph, Math.sqrt(LIMITS.workingPixels / bitmap.pixels.length)),
  );
  const mask = blankBitmap(page.width, page.height);
  for (const [top, bottom] of tilesAlong(page.height)) {
    for (const [left, right] of tilesAlong(page.width)) {
      const [x, y] = [Math.max(0, left - OVERLAP), Math.max(0, top - OVERLAP)];
      const found = await maskOf(session, crop(page, [x, y, right + OVERLAP, bottom + OVERLAP]));
      paste(mask, crop(found, [left - x, top - y, right - x, bottom - y]), left, top);
    }
  }
  const boxes: Box[] = [];
  const back = scaling(page, bitmap);
  floodFill(mask, 0, 3, ([x0, y0, x1, y1], _, level) => {
    if (level === 0) return;
    // The network marks a shrunken core of each line.
    const grow = (UNCLIP_RATIO * (x1 - x0) * (y1 - y0)) / (2 * (x1 - x0 + y1 - y0));
    boxes.push(innerBox(back, [x0 - grow, y0 - grow, x1 + grow, y1 + grow]));
  });
  return boxes;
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
  return { width, height, pixels: padded.pixels.map((_, at) => Number(chances[at] > THRESHOLD)) };
}
