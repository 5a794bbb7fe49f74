// Groups the upright edges of an image into blobs, which are its glyphs and words.
import type { Bitmap } from "./bitmap.ts";

/** A column of pixels is a rule if it is an edge in this share of the rows, of at least this many. */
const [RULE_SHARE, RULE_ROWS] = [0.72, 48];
const ROWS_SAMPLED = 60;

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

/** For each column, the step that counts as an edge. In a rule none does, or close print would join it. */
function thresholdsOf({ width, height, pixels }: Bitmap, threshold: number): Uint16Array {
  const counts = new Uint16Array(width);
  const step = Math.ceil(height / ROWS_SAMPLED);
  for (let row = 0; height >= RULE_ROWS && row < pixels.length; row += step * width) {
    for (let x = 1; x < width - 1; x++)
      if (Math.abs(pixels[row + x + 1] - pixels[row + x - 1]) > threshold) counts[x]++;
  }
  return counts.map((count) => (count * step > RULE_SHARE * height ? 255 : threshold));
}

/** Joins runs of edge pixels row by row, holding only the blobs that are still growing. */
export function forEachEdgeBlob(
  bitmap: Bitmap,
  threshold: number,
  visit: (blob: Blob) => void,
): void {
  const { width, height, pixels } = bitmap;
  const least = thresholdsOf(bitmap, threshold);
  let above: Run[] = [];
  for (let y = 0; y <= height; y++) {
    const runs: Run[] = [];
    let next = 0;
    for (let x = 1, row = y * width; y < height && x < width - 1; x++) {
      const step = pixels[row + x + 1] - pixels[row + x - 1];
      if (step === 0 || Math.abs(step) <= least[x]) continue;
      const start = x;
      let end = x + 1;
      for (x++; x < width - 1 && x <= end + 1; x++) {
        if (Math.abs(pixels[row + x + 1] - pixels[row + x - 1]) > least[x]) end = x + 1;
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
