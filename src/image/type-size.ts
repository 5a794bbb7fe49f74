import type { Bitmap } from "./bitmap.ts";
import { forEachEdgeBlob } from "./edge-blobs.ts";
import { rescale } from "./resize.ts";
import { measureTones } from "./tones.ts";

/** A step between pixels two apart counts as an edge at this share of the image's contrast. */
const EDGE_CONTRAST = 0.16;
export const MIN_GLYPH_HEIGHT = 4;
const MAX_GLYPH_HEIGHT = 200;
/** Larger images are first measured on a copy of this many pixels. */
const QUICK_PIXELS = 1_000_000;
/** Below this height, what a reduced copy shows may be whole rows, blurred into their rules. */
const TRUSTED_HEIGHT = 14;
/** Above this height a glyph's edges fall apart into strokes, so it is measured again, smaller. */
const LARGE_HEIGHT = 22;
/** In type that holds together, more than this share of the edges is shaped like glyphs or words. */
const WHOLE_SHARE = 0.75;
/** The mean width over the height of a scrap of a glyph. Whole ones, beside many rules, are wider. */
const SCRAP_ASPECT = 0.42;

/**
 * The height in pixels of a typical capital or digit, or null where nothing looks like type.
 * It is measured on vertical edges, so fills, shadows and horizontal rules do not disturb it.
 */
export function glyphHeight(bitmap: Bitmap, tones = measureTones(bitmap)): number | null {
  const threshold = Math.max(12, EDGE_CONTRAST * Math.abs(tones.paper - tones.ink));
  const measure = (scale: number): number | null => {
    const { glyphs, strokes, shattered } = typicalHeights(rescale(bitmap, scale), threshold);
    if (strokes !== null && strokes > LARGE_HEIGHT)
      return measure((scale * LARGE_HEIGHT) / 2 / strokes);
    return (shattered && measure(scale / 2)) || (glyphs && glyphs / scale);
  };
  for (let scale = Math.sqrt(QUICK_PIXELS / bitmap.pixels.length); scale < 0.7; scale *= 1.5) {
    const quick = measure(scale);
    if (quick !== null && quick * scale >= TRUSTED_HEIGHT) return quick;
  }
  return measure(1);
}

/** Of the blobs shaped like glyphs or words, and of all blobs, if there are any of the former. */
function typicalHeights(
  bitmap: Bitmap,
  threshold: number,
): { glyphs: number | null; strokes: number | null; shattered: boolean } {
  // Weighted by mean width, so that words count for more than specks and what hangs on a rule.
  const [glyphs, strokes] = [0, 1].map(() => new Float64Array(MAX_GLYPH_HEIGHT + 1));
  let heights = 0;
  forEachEdgeBlob(bitmap, threshold, ({ left, right, top, bottom, area }) => {
    const height = bottom - top;
    if (height < MIN_GLYPH_HEIGHT || height > MAX_GLYPH_HEIGHT) return;
    strokes[height] += area / height;
    if (height > 2.2 * (right - left)) return;
    glyphs[height] += area / height;
    heights += height;
  });
  const typical = typicalOf(glyphs);
  // Large type, crisp or faded, falls apart into upright strokes, and scraps that are as low as small type.
  const shattered =
    totalOf(glyphs) < Math.min(WHOLE_SHARE * totalOf(strokes), SCRAP_ASPECT * heights);
  return { glyphs: typical, strokes: typical && typicalOf(strokes), shattered };
}

const totalOf = (weights: Float64Array): number => weights.reduce((sum, weight) => sum + weight);

/** A little above the median, which is nearer to the capitals than to the lower case. */
function typicalOf(weightByHeight: Float64Array): number | null {
  let remaining = 0.6 * totalOf(weightByHeight);
  for (const [height, weight] of weightByHeight.entries()) {
    if (weight > 0 && remaining <= weight) return height - 0.5 + remaining / weight;
    remaining -= weight;
  }
  return null;
}
