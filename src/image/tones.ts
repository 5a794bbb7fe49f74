import type { Bitmap } from "./bitmap.ts";

/** The grey levels of the background and of the strongest print; either may be the darker. */
export interface Tones {
  paper: number;
  ink: number;
}

const SAMPLES = 20_000;
/** Keeps the grain of a blank image from being stretched into print. */
const MIN_CONTRAST = 64;

export function measureTones({ pixels, width }: Bitmap): Tones {
  const histogram = new Uint32Array(256);
  // Each row starts its samples elsewhere, so that they cannot fall in step with the columns.
  const step = Math.ceil(pixels.length / SAMPLES);
  let count = 0;
  for (let row = 0, y = 0; row < pixels.length; row += width, y++) {
    for (let x = (y * 7919) % step; x < width; x += step, count++) histogram[pixels[row + x]]++;
  }
  const quantile = (share: number): number => {
    let level = 0;
    for (let seen = histogram[0]; seen < share * count; seen += histogram[level]) level++;
    return level;
  };
  const [darkest, median, lightest] = [quantile(0.002), quantile(0.5), quantile(0.998)];
  if (lightest - median > 1.5 * (median - darkest) && median < 160) {
    const paper = quantile(0.05);
    return { paper, ink: Math.max(lightest, paper + MIN_CONTRAST) };
  }
  const paper = quantile(0.95);
  return { paper, ink: Math.min(darkest, paper - MIN_CONTRAST) };
}

/** How much ink each pixel holds: 0 for paper and 255 for the strongest print. */
export function inkOf(bitmap: Bitmap, { paper, ink }: Tones): Bitmap {
  const levels = new Uint8ClampedArray(256);
  for (let grey = 0; grey < 256; grey++) levels[grey] = (255 * (grey - paper)) / (ink - paper);
  const pixels = new Uint8Array(bitmap.pixels.length);
  for (let index = 0; index < pixels.length; index++) pixels[index] = levels[bitmap.pixels[index]];
  return { ...bitmap, pixels };
}
