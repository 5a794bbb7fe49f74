// Finds print without reading it, by the sharp edges that a row of pixels crosses.
import type { Box } from "../image/bitmap.ts";
import type { Point } from "../image/geometry.ts";
import type { Page } from "./page.ts";

/** Grey levels over two pixels. Shading and most of a photograph are softer. */
const EDGE = 64;
/** In pixels of the bitmap. An edge that runs this far up or down is a rule's and no letter's. */
const RULE_LENGTH = 24;

/** A box of the page in its bitmap's pixels, with a margin in those. */
export function inBitmap({ width, height, bitmap }: Page, box: Box, margin = 0): Box {
  return box.map((at, side) => {
    const scale = side % 2 ? bitmap.height / height : bitmap.width / width;
    return at * scale + (side < 2 ? -margin : margin);
  }) as Box;
}

export interface Print {
  edges: number;
  /** In the page's pixels. Not a number without edges. */
  middle: Point;
}

export function printIn(page: Page, boxes: Box[], margin = 0): Print {
  const { width, height, pixels } = page.bitmap;
  const isEdge = (at: number): boolean =>
    at >= 0 && at + 2 < pixels.length && Math.abs(pixels[at + 2] - pixels[at]) > EDGE;
  const runs = (at: number, step: number): boolean => isEdge(at + step) && isEdge(at + 2 * step);
  const halfRule = (RULE_LENGTH / 2) * width;
  let [edges, sumX, sumY] = [0, 0, 0];
  for (const box of boxes) {
    const [x0, y0, x1, y1] = inBitmap(page, box, margin).map(Math.round);
    const [right, bottom] = [Math.min(x1, width) - 2, Math.min(y1, height)];
    // Every second row is plenty.
    for (let y = Math.max(0, y0 + (y0 & 1)); y < bottom; y += 2) {
      for (let x = Math.max(0, x0), at = y * width + x; x < right; x++, at++) {
        if (!isEdge(at) || runs(at, halfRule) || runs(at, -halfRule)) continue;
        edges++;
        sumX += x + 1;
        sumY += y;
      }
    }
  }
  return {
    edges,
    middle: [(sumX / edges) * (page.width / width), (sumY / edges) * (page.height / height)],
  };
}

/** The share of the print in a box that the page's own words account for. */
export function shareInWords(page: Page, box: Box): number {
  const inside = (page.words ?? [])
    .map((word) => word.box)
    .filter(([x0, y0, x1, y1]) => x1 > box[0] && x0 < box[2] && y1 > box[1] && y0 < box[3]);
  const all = printIn(page, [box]).edges;
  return all === 0 ? 1 : printIn(page, inside, 2).edges / all;
}
