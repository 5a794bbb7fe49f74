// How a table's rows and columns lie. Summed along lines that follow them, the steps in its ink add
// up; along any other lines they cancel.
import type { Bitmap } from "./bitmap.ts";

/**
 * A family of straight lines. With the origin at the image's centre, the one that passes at
 * `across` has the slope `slope + across * fan`.
 */
export interface Slant {
  slope: number;
  fan: number;
}

const SAMPLED_STEPS = 6000;
const MIN_STEP = 30;

/** Steps in the ink across one direction, as `along, across, size`, and the image's reach each way. */
export interface Steps {
  values: number[];
  length: number;
  breadth: number;
  /** The share of the pixels that are steps. */
  density: number;
}

export function stepsOf({ width, height, pixels }: Bitmap, lines: "rows" | "cols"): Steps {
  const [length, breadth, alongStride, acrossStride] =
    lines === "rows" ? [width, height, 1, width] : [height, width, width, 1];
  // About a fifth of a table's pixels are steps.
  const skip = Math.max(1, pixels.length / 5 / SAMPLED_STEPS);
  const values: number[] = [];
  for (let exact = 0; exact < length; exact += skip) {
    const along = Math.floor(exact);
    for (let across = 1, at = along * alongStride; across < breadth; across++, at += acrossStride) {
      const size = pixels[at + acrossStride] - pixels[at];
      if (Math.abs(size) >= MIN_STEP) values.push(along - length / 2, across - breadth / 2, size);
    }
  }
  return { values, length, breadth, density: (values.length / 3) * (skip / pixels.length) };
}

/** How well the steps line up along `slant`, in bands `band` pixels wide. Chance gives about 1. */
export function sharpness(
  { values, length, breadth }: Steps,
  { slope, fan }: Slant,
  band: number,
): number {
  const middle = (length + breadth) / band;
  const sums = new Float32Array(2 * Math.ceil(middle) + 2);
  let chance = 1;
  for (let at = 0; at < values.length; at += 3) {
    chance += 5 * values[at + 2] ** 2;
    const place = middle + (values[at + 1] - slope * values[at]) / (1 + fan * values[at]) / band;
    const bin = Math.floor(place);
    sums[bin] += values[at + 2] * (1 + bin - place);
    sums[bin + 1] += values[at + 2] * (place - bin);
  }
  let total = 0;
  // Neighbouring bins are joined, so that it does not matter where in a bin a line falls.
  for (let bin = 2; bin < sums.length; bin++)
    total += (sums[bin - 2] + 2 * sums[bin - 1] + sums[bin]) ** 2;
  return total / chance;
}

const PIECES = 4;

/** Across a wide gutter, a false slant can line a row's text up with a rule. Piece by piece it cannot. */
export function sharpnessUpClose(steps: Steps, slant: Slant): number {
  const size = 3 * Math.ceil(steps.values.length / 3 / PIECES);
  let total = 0;
  for (let from = 0; from < steps.values.length; from += size)
    total += sharpness({ ...steps, values: steps.values.slice(from, from + size) }, slant, 0.5);
  return total;
}

/** How much larger one side of a photo may show the table than its middle does. */
const MAX_KEYSTONE = 0.16;
/** A slant must be this much sharper than a simpler one to be believed. */
const MIN_GAIN = 1.1;

/** The slant that fits best within `reach` of the slope `expected`, which stands unless it is clearly beaten. */
export function findSlant(steps: Steps, expected: number, reach: number): Slant {
  const { length, breadth } = steps;
  const widestFan = MAX_KEYSTONE / (length / 2);
  const search = (fans: boolean): Slant => {
    let best = { slope: expected, fan: 0 };
    let [slopeReach, fanReach] = [reach, fans ? widestFan : 0];
    for (let band = Math.max(2, length / 150); band >= 0.5; band /= 2) {
      // Steps that move the ends of the outermost lines by about a band.
      const [slopeStep, fanStep] = [
        (2 * band) / length,
        Math.max((6 * band) / length / breadth, fanReach / 6),
      ];
      const centre = best;
      let most = 0;
      for (const slope of around(centre.slope, slopeReach, slopeStep)) {
        for (const fan of around(centre.fan, fanReach, fanStep)) {
          const score = sharpness(steps, { slope, fan }, Math.max(1, band));
          if (score > most) [most, best] = [score, { slope, fan }];
        }
      }
      [slopeReach, fanReach] = [slopeStep, Math.min(fanReach, fanStep)];
    }
    return best;
  };
  return [search(false), search(true)].reduce(
    (kept, found) =>
      sharpness(steps, found, 1) > MIN_GAIN * sharpness(steps, kept, 1) ? found : kept,
    { slope: expected, fan: 0 },
  );
}

function around(centre: number, reach: number, step: number): number[] {
  const count = Math.floor(reach / step + 1e-6);
  return Array.from({ length: 2 * count + 1 }, (_, index) => centre + (index - count) * step);
}
