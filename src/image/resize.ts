import { type Bitmap, blankBitmap } from "./bitmap.ts";

const WEIGHT_ONE = 1024;
const LOBES = 3;

/** How to enlarge. Shrinking always takes the mean of an area. */
type Filter = "bilinear" | "lanczos";

/** Output sample `i` is the weighted sum of `count` source samples from `first[i]`. */
interface Taps {
  count: number;
  first: Int32Array;
  weights: Int32Array;
}

const sinc = (x: number): number => (x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x));

function tapsOf(from: number, to: number, filter: Filter): Taps {
  const ratio = from / to;
  const sharp = ratio < 1 && filter === "lanczos";
  // A box one sample wide is bilinear.
  const reach = sharp ? LOBES : Math.max(1, ratio) / 2;
  const weightAt = (offset: number): number => {
    if (sharp) return Math.abs(offset) < LOBES ? sinc(offset) * sinc(offset / LOBES) : 0;
    return Math.max(0, Math.min(1, reach + 0.5 - Math.abs(offset)));
  };
  const count = Math.min(from, Math.ceil(2 * reach) + 1);
  const first = new Int32Array(to);
  const weights = new Int32Array(to * count);
  const sums = new Float64Array(count + 1);
  for (let i = 0; i < to; i++) {
    const centre = (i + 0.5) * ratio;
    first[i] = Math.max(0, Math.min(Math.floor(centre - reach), from - count));
    for (let tap = 0; tap < count; tap++)
      sums[tap + 1] = sums[tap] + weightAt(first[i] + tap + 0.5 - centre);
    // Rounding the running total makes the weights add up to exactly one.
    const unit = WEIGHT_ONE / sums[count];
    for (let tap = 0; tap < count; tap++) {
      weights[i * count + tap] = Math.round(sums[tap + 1] * unit) - Math.round(sums[tap] * unit);
    }
  }
  return { count, first, weights };
}

export function resize(
  source: Bitmap,
  width: number,
  height: number,
  filter: Filter = "bilinear",
): Bitmap {
  if (width === source.width && height === source.height) return source;
  const down = tapsOf(source.height, height, filter);
  const { count, first, weights } = tapsOf(source.width, width, filter);
  const target = blankBitmap(width, height);
  const { pixels } = source;
  const mixed = new Int32Array(source.width);
  for (let y = 0; y < height; y++) {
    mixed.fill(0);
    for (let tap = 0; tap < down.count; tap++) {
      const weight = down.weights[y * down.count + tap];
      if (weight === 0) continue;
      const start = (down.first[y] + tap) * source.width;
      for (let x = 0; x < mixed.length; x++) mixed[x] += weight * pixels[start + x];
    }
    for (let x = 0; x < width; x++) {
      let sum = 1 << 19;
      for (let tap = 0; tap < count; tap++) sum += weights[x * count + tap] * mixed[first[x] + tap];
      target.pixels[y * width + x] = Math.max(0, Math.min(255, sum >> 20));
    }
  }
  return target;
}

export function rescale(source: Bitmap, scale: number, filter?: Filter): Bitmap {
  const scaled = (length: number): number => Math.max(1, Math.round(length * scale));
  return resize(source, scaled(source.width), scaled(source.height), filter);
}
