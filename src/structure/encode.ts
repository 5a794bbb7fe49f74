import { type Bitmap, blankBitmap, paste } from "../image/bitmap.ts";
import { run } from "../session.ts";
import { type Axis, axisOf } from "./axis.ts";
import type { FeatureMap } from "./feature-map.ts";
import { COL_STRIDE, type Network, ROW_STRIDE } from "./network.ts";

/** Pixels that the convolutions see at once, which bounds their working memory. */
const STRIP_PIXELS = 600_000;
/** Rows that a strip reads beyond those it keeps: about the reach of the convolutions. */
const STRIP_OVERLAP = 64;

export interface Encoding {
  map: FeatureMap;
  rows: Axis;
  cols: Axis;
}

const roundUp = (length: number, multiple: number): number =>
  Math.ceil(length / multiple) * multiple;

export async function encode(network: Network, ink: Bitmap): Promise<Encoding> {
  const padded = blankBitmap(
    roundUp(ink.width + 4, 2 * COL_STRIDE),
    roundUp(ink.height + 4, 2 * ROW_STRIDE),
  );
  paste(padded, ink, 0, 0);
  const [height, width] = [padded.height / ROW_STRIDE, padded.width / COL_STRIDE];
  const { map, rows, cols } = await convolve(network, padded);
  const axes = await run(network.sessions.axes, {
    rows: [rows, 1, height, rows.length / height],
    cols: [cols, 1, width, cols.length / width],
  });
  return {
    map: { values: map, width, height },
    rows: axisOf(axes.rowFeatures, axes.rowSeparators, ROW_STRIDE),
    cols: axisOf(axes.colFeatures, axes.colSeparators, COL_STRIDE),
  };
}

/** The feature map and the statistics of its rows and columns, from overlapping strips if need be. */
async function convolve(network: Network, image: Bitmap): Promise<Record<string, Float32Array>> {
  const { width, height, pixels } = image;
  const runRows = (from: number, to: number): Promise<Record<string, Float32Array>> =>
    run(network.sessions.backbone, {
      ink: [pixels.subarray(from * width, to * width), 1, 1, to - from, width],
    });
  if (pixels.length <= STRIP_PIXELS) return runRows(0, height);

  const most = Math.max(STRIP_OVERLAP, STRIP_PIXELS / width - 2 * STRIP_OVERLAP);
  const kept = roundUp(height / Math.ceil(height / most), 2 * ROW_STRIDE);
  const whole: Record<string, Float32Array> = {};
  for (let top = 0; top < height; top += kept) {
    const bottom = Math.min(height, top + kept);
    const [from, to] = [Math.max(0, top - STRIP_OVERLAP), Math.min(height, bottom + STRIP_OVERLAP)];
    const strip = await runRows(from, to);
    for (const name of ["map", "rows"]) {
      const perPixel = strip[name].length / (to - from);
      whole[name] ??= new Float32Array(height * perPixel);
      whole[name].set(
        strip[name].subarray((top - from) * perPixel, (bottom - from) * perPixel),
        top * perPixel,
      );
    }
    whole.cols ??= new Float32Array(strip.cols.length);
    // Each column's statistics are its means and then as many maxima.
    const half = strip.cols.length / (width / COL_STRIDE) / 2;
    for (const [index, value] of strip.cols.entries()) {
      if (index % (2 * half) < half) whole.cols[index] += (value * (bottom - top)) / height;
      else whole.cols[index] = Math.max(whole.cols[index], value);
    }
  }
  return whole;
}
