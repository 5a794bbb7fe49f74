import { type Bitmap, blankBitmap } from "./bitmap.ts";

const WEIGHT_ONE = 1024;

/** Output sample `i` is the weighted sum of `count` source samples from `first[i]`. */
interface Taps {
  count: number;
  first: Int32Array;
  weights: Int32Array;
}

/** A box filter at least one sample wide: an area mean when shrinking, bilinear when enlarging. */
function boxTaps(from: number, to: number): Taps {
  const ratio = from / to;
  const reach = Math.max(1, ratio) / 2;
  const count = Math.min(from, Math.ceil(2 * reach) + 1);
  const first = new Int32Array(to);
  const weights = new Int32Array(to * count);
  for (let i = 0; i < to; i++) {
    const low = Math.max(0, (i + 0.5) * ratio - reach);
    const high = Math.min(from, (i + 0.5) * ratio + reach);
    first[i] = Math.min(Math.floor(low), from - count);
    // Rounding the running total makes the weights add up to exactly one.
    for (let tap = 0, given = 0; tap < count; tap++) {
      const covered = Math.min(1, Math.max(0, (first[i] + tap + 1 - low) / (high - low)));
      const total = Math.round(covered * WEIGHT_ONE);
      weights[i * count + tap] = total - given;
      given = total;
    }
  }
  return { count, first, weights };
}

export function resize(source: Bitmap, width: number, height: number): Bitmap {
  if (width === source.width && height === source.height) return source;
  const down = boxTaps(source.height, height);
  const { count, first, weights } = boxTaps(source.width, width);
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
      target.pixels[y * width + x] = sum >> 20;
    }
  }
  return target;
}

export function rescale(source: Bitmap, scale: number): Bitmap {
  const scaled = (length: number): number => Math.max(1, Math.round(length * scale));
  return resize(source, scaled(source.width), scaled(source.height));
}
