import { LINE_STEP, WIDTH } from "./network.ts";

/** The dense head's logit above which a position may be part of a separator band. */
const BAND_FLOOR = -2.5;
/** A dip this deep between two highs parts them into two bands, if it falls below even odds. */
const VALLEY_DEPTH = 2;

/** A blank band that may hold a grid line. Every line is snapped to the peak of its band. */
export interface Band {
  /** Positions, the last excluded. */
  from: number;
  to: number;
  /** The peak, in pixels. */
  at: number;
  /** Whether the dense head alone takes it for a line. */
  likely: boolean;
}

export interface Axis {
  /** `[length, WIDTH]`, one for each `stride` pixels. */
  features: Float32Array;
  /** `[positions, 3]`: the band, peak and hazard logits. */
  separators: Float32Array;
  stride: number;
  bands: Band[];
}

export function axisOf(features: Float32Array, separators: Float32Array, stride: number): Axis {
  const positions = separators.length / 3;
  const logit = (position: number): number => separators[3 * position];
  const bands: Band[] = [];
  const close = (from: number, to: number): void => {
    let likely = false;
    for (let position = from; position < to; position++) likely ||= logit(position) > 0;
    bands.push({ from, to, likely, at: peakOf(separators, from, to) });
  };
  for (let position = 0; position < positions; position++) {
    if (logit(position) <= BAND_FLOOR) continue;
    let [from, high, valley] = [position, position, position];
    for (; position < positions && logit(position) > BAND_FLOOR; position++) {
      const rim = Math.min(logit(high), logit(position));
      if (logit(valley) < 0 && rim - logit(valley) > VALLEY_DEPTH) {
        close(from, valley);
        [from, high, valley] = [valley, position, position];
      } else if (logit(position) > logit(high)) [high, valley] = [position, position];
      else if (logit(position) < logit(valley)) valley = position;
    }
    close(from, position);
  }
  return { features, separators, stride, bands };
}

const sigmoid = (logit: number): number => 1 / (1 + Math.exp(-logit));

function peakOf(separators: Float32Array, from: number, to: number): number {
  const height = (position: number): number =>
    position < from || position >= to
      ? 0
      : sigmoid(separators[3 * position]) * sigmoid(separators[3 * position + 1]);
  let best = from;
  for (let position = from; position < to; position++)
    if (height(position) > height(best)) best = position;
  const [before, top, after] = [height(best - 1), height(best), height(best + 1)];
  return (best + 0.5 + (after - before) / (before + top + after)) * LINE_STEP;
}

export function featureAt({ features, stride }: Axis, pixel: number): Float32Array {
  const index = Math.min(Math.floor(pixel / stride), features.length / WIDTH - 1);
  return features.subarray(index * WIDTH, (index + 1) * WIDTH);
}

export function bandsAfter({ bands }: Axis, pixel: number): Band[] {
  return bands.filter((band) => band.at > pixel);
}

/**
 * Each position has a chance of being the next line, and the first success counts.
 * This is minus the log of the chance that none in the band succeeds.
 */
export function hazardOf(axis: Axis, band: Band, query: Float32Array): number {
  let hazard = 0;
  for (let position = band.from; position < band.to; position++) {
    const key = featureAt(axis, position * LINE_STEP);
    let logit = axis.separators[3 * position + 2];
    for (let index = 0; index < WIDTH; index++) logit += query[index] * key[index];
    hazard += logit > 20 ? logit : Math.log1p(Math.exp(logit));
  }
  return hazard;
}
