import type { Bitmap } from "../../image/bitmap.ts";
import { histogramOf, quantileOf } from "../../image/tones.ts";

/** Grey levels between a cell's background and its print, below which it is empty. */
const MIN_CONTRAST = 36;
/** The strongest speck of grain, in multiples of its quartile. */
const GRAIN_PEAK = 9;

/**
 * The print in a piece of an image, from 0 to 255 whatever its colours, without fills and rules.
 * The rows `from` to `to` are the cell itself; those around them show how far its rules run.
 */
export function printOf(piece: Bitmap, from: number, to: number, glyph: number): Bitmap | null {
  const { width, height, pixels } = piece;
  const own = (levels: Uint8Array): Uint8Array => levels.subarray(from * width, to * width);
  const greys = histogramOf(own(pixels));
  const [dim, paper, bright] = [0.25, 0.5, 0.75].map((share) => quantileOf(greys, share));
  // Print spreads the greys to one side of the paper only, and grain to both.
  const least = Math.max(MIN_CONTRAST, GRAIN_PEAK * Math.min(paper - dim, bright - paper));
  const [darker, lighter] = [-1, 1].map((sign) => {
    const levels = new Uint8Array(pixels.length);
    for (let at = 0; at < levels.length; at++)
      levels[at] = Math.max(0, sign * (pixels[at] - paper));
    const strongest = quantileOf(histogramOf(own(levels)), 1);
    if (strongest < least) return { levels, weight: 0, strongest };
    eraseRules({ width, height, pixels: levels }, glyph);
    const counts = histogramOf(own(levels));
    return {
      levels,
      weight: counts.reduce((sum, count, level) => sum + count * level * level, 0),
      strongest: quantileOf(counts, 1),
    };
  });
  const { levels, strongest } = darker.weight >= lighter.weight ? darker : lighter;
  if (strongest < least) return null;
  for (let at = 0; at < levels.length; at++)
    levels[at] = Math.min(255, (255 * levels[at]) / strongest);
  return { width, height, pixels: levels };
}

/** Clears straight runs that are too long to be strokes of a glyph. */
function eraseRules({ width, height, pixels }: Bitmap, glyph: number): void {
  const source = pixels.slice();
  const erase = (
    lines: number,
    length: number,
    lineStep: number,
    step: number,
    longest: number,
  ): void => {
    for (let line = 0; line < lines; line++) {
      for (let at = 0, start = 0, sum = 0, squares = 0; at <= length; at++) {
        const level = at < length ? source[line * lineStep + at * step] : 0;
        if (level >= MIN_CONTRAST / 2) {
          sum += level;
          squares += level * level;
          continue;
        }
        const run = at - start;
        // Small blurred type also runs together, but its ink is uneven.
        const even = squares * run < 1.08 * sum * sum;
        if (run >= length - 1 || (run >= longest && even)) {
          for (let own = start; own < at; own++) pixels[line * lineStep + own * step] = 0;
        }
        start = at + 1;
        sum = squares = 0;
      }
    }
  };
  erase(height, width, width, 1, Math.min(3.2 * glyph, Math.max(2 * glyph, 0.9 * width)));
  erase(width, height, 1, width, 1.9 * glyph);
}
