import type { Bitmap } from "./bitmap.ts";

/** The grey levels of the background and of the strongest print; either may be the darker. */
export interface Tones {
  paper: number;
  ink: number;
  /** Whether one exact grey fills much of the image, as it never does in a photo. */
  flat: boolean;
}

const SAMPLES = 20_000;
/** Keeps the grain of a blank image from being stretched into print. */
const MIN_CONTRAST = 64;
const FLAT_SHARE = 0.2;

export function histogramOf(levels: Uint8Array): Uint32Array {
  const counts = new Uint32Array(256);
  for (let at = 0; at < levels.length; at++) counts[levels[at]]++;
  return counts;
}

export function quantileOf(histogram: Uint32Array, share: number): number {
  const wanted = share * histogram.reduce((sum, count) => sum + count);
  let level = 0;
  for (let seen = histogram[0]; seen < wanted; seen += histogram[level]) level++;
  return level;
}

/**
 * Whether the fine detail is lighter than what surrounds it. A receipt on a dark desk has the
 * histogram of a dark theme, but its print is still the darker.
 */
function hasLightStrokes({ pixels, width }: Bitmap): boolean {
  const reach = Math.max(3, Math.round(Math.sqrt(pixels.length) / 150));
  const around = [1, width - 1, width, width + 1].map((step) => step * reach);
  const stride = Math.ceil(pixels.length / SAMPLES) | 1;
  let skew = 0;
  for (let at = around[3]; at < pixels.length - around[3]; at += stride) {
    let excess = 8 * pixels[at];
    for (const step of around) excess -= pixels[at - step] + pixels[at + step];
    skew += excess ** 3;
  }
  return skew >= 0;
}

export function measureTones(bitmap: Bitmap): Tones {
  const { pixels, width } = bitmap;
  const histogram = new Uint32Array(256);
  // Each row starts its samples elsewhere, so that they cannot fall in step with the columns.
  const step = Math.ceil(pixels.length / SAMPLES);
  let count = 0;
  for (let row = 0, y = 0; row < pixels.length; row += width, y++) {
    for (let x = (y * 7919) % step; x < width; x += step, count++) histogram[pixels[row + x]]++;
  }
  const [darkest, dark, median, light, lightest] = [0.002, 0.05, 0.5, 0.95, 0.998].map((share) =>
    quantileOf(histogram, share),
  );
  const flat = Math.max(...histogram) >= FLAT_SHARE * count;
  const mostlyDark = lightest - median > 1.5 * (median - darkest) && median < 160;
  return mostlyDark && hasLightStrokes(bitmap)
    ? { paper: dark, ink: Math.max(lightest, dark + MIN_CONTRAST), flat }
    : { paper: light, ink: Math.min(darkest, light - MIN_CONTRAST), flat };
}

/** How much ink each pixel holds: 0 for paper and 255 for the strongest print. */
export function inkOf(bitmap: Bitmap, { paper, ink }: Tones): Bitmap {
  const levels = new Uint8ClampedArray(256);
  for (let grey = 0; grey < 256; grey++) levels[grey] = (255 * (grey - paper)) / (ink - paper);
  const pixels = new Uint8Array(bitmap.pixels.length);
  for (let index = 0; index < pixels.length; index++) pixels[index] = levels[bitmap.pixels[index]];
  return { ...bitmap, pixels };
}
