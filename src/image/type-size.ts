import type { Bitmap } from "./bitmap.ts";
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

/**
 * The height in pixels of a typical capital or digit, or null where nothing looks like type.
 * It is measured on vertical edges, so fills, shadows and horizontal rules do not disturb it.
 */
export function glyphHeight(bitmap: Bitmap, tones = measureTones(bitmap)): number | null {
  const threshold = Math.max(12, EDGE_CONTRAST * Math.abs(tones.paper - tones.ink));
  const measure = (scale: number): number | null => {
    const { glyphs, strokes } = typicalHeights(rescale(bitmap, scale), threshold);
    if (strokes !== null && strokes > LARGE_HEIGHT)
      return measure((scale * LARGE_HEIGHT) / 2 / strokes);
    return glyphs && glyphs / scale;
  };
  for (let scale = Math.sqrt(QUICK_PIXELS / bitmap.pixels.length); scale < 0.7; scale *= 1.5) {
    const quick = measure(scale);
    if (quick !== null && quick * scale >= TRUSTED_HEIGHT) return quick;
  }
  return measure(1);
}

interface Blob {
  left: number;
  right: number;
  top: number;
  bottom: number;
  area: number;
  mergedInto: Blob | null;
}

interface Run {
  start: number;
  end: number;
  blob: Blob;
}

/** Of the blobs shaped like glyphs or words, and of all blobs, if there are any of the former. */
function typicalHeights(
  bitmap: Bitmap,
  threshold: number,
): Record<"glyphs" | "strokes", number | null> {
  // Weighted by mean width, so that words count for more than specks and what hangs on a rule.
  const [glyphs, strokes] = [0, 1].map(() => new Float64Array(MAX_GLYPH_HEIGHT + 1));
  forEachEdgeBlob(bitmap, threshold, ({ left, right, top, bottom, area }) => {
    const height = bottom - top;
    if (height < MIN_GLYPH_HEIGHT || height > MAX_GLYPH_HEIGHT) return;
    strokes[height] += area / height;
    if (height <= 2.2 * (right - left)) glyphs[height] += area / height;
  });
  const typical = typicalOf(glyphs);
  // Large, crisp type falls apart into upright strokes, and scraps that are as low as small type.
  const shattered = totalOf(glyphs) < WHOLE_SHARE * totalOf(strokes);
  return { glyphs: typical, strokes: typical && typicalOf(strokes, shattered ? 0.9 : undefined) };
}

const totalOf = (weights: Float64Array): number => weights.reduce((sum, weight) => sum + weight);

/** By default a little above the median, which is nearer to the capitals than to the lower case. */
function typicalOf(weightByHeight: Float64Array, quantile = 0.6): number | null {
  let remaining = quantile * totalOf(weightByHeight);
  for (const [height, weight] of weightByHeight.entries()) {
    if (weight > 0 && remaining <= weight) return height - 0.5 + remaining / weight;
    remaining -= weight;
  }
  return null;
}

/** Joins runs of edge pixels row by row, holding only the blobs that are still growing. */
function forEachEdgeBlob(bitmap: Bitmap, threshold: number, visit: (blob: Blob) => void): void {
  const { width, height, pixels } = bitmap;
  let above: Run[] = [];
  for (let y = 0; y <= height; y++) {
    const runs: Run[] = [];
    let next = 0;
    for (let x = 1, row = y * width; y < height && x < width - 1; x++) {
      if (Math.abs(pixels[row + x + 1] - pixels[row + x - 1]) <= threshold) continue;
      const start = x;
      let end = x + 1;
      for (x++; x < width - 1 && x <= end + 1; x++) {
        if (Math.abs(pixels[row + x + 1] - pixels[row + x - 1]) > threshold) end = x + 1;
      }
      x--;
      while (next < above.length && above[next].end <= start) next++;
      let blob: Blob | null = null;
      for (let index = next; index < above.length && above[index].start < end; index++) {
        blob = merge(blob, rootOf(above[index].blob));
      }
      blob ??= { left: start, right: end, top: y, bottom: y, area: 0, mergedInto: null };
      blob.left = Math.min(blob.left, start);
      blob.right = Math.max(blob.right, end);
      blob.bottom = y + 1;
      blob.area += end - start;
      runs.push({ start, end, blob });
    }
    for (const run of above) {
      const blob = rootOf(run.blob);
      if (blob.bottom !== y) continue;
      visit(blob);
      blob.bottom = -1;
    }
    for (const run of runs) run.blob = rootOf(run.blob);
    above = runs;
  }
}

function rootOf(blob: Blob): Blob {
  let root = blob;
  while (root.mergedInto) root = root.mergedInto;
  return root;
}

function merge(kept: Blob | null, other: Blob): Blob {
  if (kept === null || kept === other) return other;
  kept.left = Math.min(kept.left, other.left);
  kept.right = Math.max(kept.right, other.right);
  kept.top = Math.min(kept.top, other.top);
  kept.area += other.area;
  other.mergedInto = kept;
  return kept;
}
