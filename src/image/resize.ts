import { type Bitmap, blankBitmap } from "./bitmap.ts";

/** So that a weighted sum of bytes fits in 16 bits. */
const WEIGHT_ONE = 256;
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

/** Mixes the source's rows for output row `y`. Without negative weights, one product serves two pixels. */
function mixRows(
  bytes: DataView,
  width: number,
  { count, first, weights }: Taps,
  y: number,
  mixed: Int32Array,
  positive: boolean,
): void {
  const [start, from, to] = [first[y] * width, y * count, (y + 1) * count];
  let x = 0;
  for (; positive && x + 4 <= width; x += 4) {
    let even = 0;
    let odd = 0;
    for (let tap = from, at = start + x; tap < to; tap++, at += width) {
      const four = bytes.getInt32(at, true);
      even = (even + Math.imul(four & 0xff00ff, weights[tap])) | 0;
      odd = (odd + Math.imul((four >> 8) & 0xff00ff, weights[tap])) | 0;
    }
    mixed[x] = even & 0xffff;
    mixed[x + 1] = odd & 0xffff;
    mixed[x + 2] = even >>> 16;
    mixed[x + 3] = odd >>> 16;
  }
  for (; x < width; x++) {
    let sum = 0;
    for (let tap = from, at = start + x; tap < to; tap++, at += width)
      sum += weights[tap] * bytes.getUint8(at);
    mixed[x] = sum;
  }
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
  const clamped = new Uint8ClampedArray(target.pixels.buffer);
  const mixed = new Int32Array(source.width);
  const bytes = new DataView(source.pixels.buffer, source.pixels.byteOffset, source.pixels.length);
  for (let y = 0; y < height; y++) {
    mixRows(bytes, source.width, down, y, mixed, filter === "bilinear");
    for (let x = 0; x < width; x++) {
      let sum = 1 << 15;
      for (let tap = x * count, end = tap + count, at = first[x]; tap < end; tap++, at++)
        sum = (sum + Math.imul(weights[tap], mixed[at])) | 0;
      clamped[y * width + x] = sum >> 16;
    }
  }
  return target;
}

export function rescale(source: Bitmap, scale: number, filter?: Filter): Bitmap {
  const scaled = (length: number): number => Math.max(1, Math.round(length * scale));
  return resize(source, scaled(source.width), scaled(source.height), filter);
}
