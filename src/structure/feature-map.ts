import type { Box } from "../image/bitmap.ts";
import { COL_STRIDE, MAP_CHANNELS, ROW_STRIDE } from "./network.ts";

/** `[height, width, MAP_CHANNELS]`, a feature for every ROW_STRIDE by COL_STRIDE pixels. */
export interface FeatureMap {
  values: Float32Array;
  width: number;
  height: number;
}

/** From and to, in pixels. */
export type Interval = readonly [number, number];

/** Visits the features that an interval covers, with weights that add up to one. */
function forEachCovered(
  [from, to]: Interval,
  length: number,
  stride: number,
  visit: (index: number, weight: number) => void,
): void {
  const [low, high] = [Math.max(0, from / stride), Math.min(length, to / stride)];
  for (let index = Math.floor(low); index < high && low < high; index++) {
    visit(index, (Math.min(high, index + 1) - Math.max(low, index)) / (high - low));
  }
}

/** The mean over `down` for each interval of `across`: `[across.length, MAP_CHANNELS]`. */
export function poolStrip(map: FeatureMap, down: Interval, across: Interval[]): Float32Array {
  const { values, width, height } = map;
  const pooled = new Float32Array(across.length * MAP_CHANNELS);
  forEachCovered(down, height, ROW_STRIDE, (y, rowWeight) => {
    for (let area = 0; area < across.length; area++) {
      forEachCovered(across[area], width, COL_STRIDE, (x, colWeight) => {
        const source = (y * width + x) * MAP_CHANNELS;
        const target = area * MAP_CHANNELS;
        const weight = rowWeight * colWeight;
        for (let channel = 0; channel < MAP_CHANNELS; channel++) {
          pooled[target + channel] += weight * values[source + channel];
        }
      });
    }
  });
  return pooled;
}

export function poolBox(map: FeatureMap, [x0, y0, x1, y1]: Box): Float32Array {
  return poolStrip(map, [y0, y1], [[x0, x1]]);
}
