// Finds the lines of text that no grid points to.

import type { InferenceSession } from "onnxruntime-web/wasm";
import { type Bitmap, type Box, crop } from "../../image/bitmap.ts";
import { floodFill } from "../../image/flood-fill.ts";
import { innerBox, scaling } from "../../image/geometry.ts";
import { rescale } from "../../image/resize.ts";
import { sharpness, stepsOf } from "../../image/slant.ts";
import { warp } from "../../image/straighten.ts";
import { LIMITS } from "../../limits.ts";
import { markLines } from "./dbnet.ts";
import type { TextLine } from "./lines.ts";
import { partStacks } from "./stacks.ts";

/** The glyph height in pixels that the page is scaled to. */
const DETECT_HEIGHT = 15;
/** Less than DBNet's own 1.4, which is meant for tilted boxes. An upright box has slack already. */
const UNCLIP_RATIO = 1.15;
/** What curl and creases leave of a line's slope once the page is level. */
const SLOPES = Array.from(
  { length: 25 },
  (_, step) => Math.ceil(step / 2) * (step % 2 ? 0.0125 : -0.0125),
);

export async function detectLines(
  session: InferenceSession,
  bitmap: Bitmap,
  glyph: number,
): Promise<TextLine[]> {
  const page = rescale(
    bitmap,
    Math.min(DETECT_HEIGHT / glyph, Math.sqrt(LIMITS.workingPixels / bitmap.pixels.length)),
  );
  const mask = await markLines(session, page);
  const back = scaling(page, bitmap);
  const lines: TextLine[] = [];
  floodFill(mask, 0, 3, (blob, area, level) => {
    if (level === 0) return;
    const [x0, y0, x1, y1] = blob;
    const slope = y1 - y0 > 1.3 * (area / (x1 - x0)) ? slopeOf(crop(mask, blob)) : 0;
    const [width, height] = [
      x1 - x0,
      Math.max(area / (x1 - x0), y1 - y0 - Math.abs(slope) * (x1 - x0)),
    ];
    const grow = (UNCLIP_RATIO * width * height) / (2 * (width + height));
    const [middle, reach] = [(y0 + y1) / 2, height / 2 + grow];
    const box = innerBox(back, [x0 - grow, middle - reach, x1 + grow, middle + reach]);
    lines.push(cutOut(bitmap, box, slope));
  });
  return partStacks(lines);
}

function slopeOf(blob: Bitmap): number {
  if (blob.width < 2 * blob.height) return 0;
  const steps = stepsOf(blob, "rows");
  const scores = SLOPES.map((slope) => sharpness(steps, { slope, fan: 0 }, 1));
  return SLOPES[scores.indexOf(Math.max(...scores))];
}

/** The print along a sloping line through the middle of `box`, set level. */
function cutOut(bitmap: Bitmap, box: Box, slope: number): TextLine {
  const picture = crop(bitmap, box);
  const [left, top] = box.map((side) => Math.max(0, Math.floor(side)));
  if (slope !== 0)
    warp(bitmap, picture, [1, 0, left, slope, 1, top - (slope * picture.width) / 2, 0, 0, 1]);
  return { box: [left, top, left + picture.width, top + picture.height], picture };
}
