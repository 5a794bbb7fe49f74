import type { Bitmap, Box } from "./bitmap.ts";

const VISITED = 1024;
/** The queue is a ring, because only the front of a fill is ever waiting. */
const MAX_QUEUE = 2 ** 20;

/**
 * Visits each 8-connected region whose sides are at least `minSide`, by breadth-first search.
 * `tolerance` counts from the region's first pixel, so that it cannot creep up a blurred edge.
 */
export function floodFill(
  { width, height, pixels }: Bitmap,
  tolerance: number,
  minSide: number,
  visit: (box: Box, pixelCount: number, level: number) => void,
): void {
  // A frame of visited pixels saves checking bounds.
  const stride = width + 2;
  const open = new Uint16Array(stride * (height + 2)).fill(VISITED);
  for (let y = 0; y < height; y++)
    open.set(pixels.subarray(y * width, (y + 1) * width), (y + 1) * stride + 1);
  const neighbours = Int32Array.of(
    -1,
    1,
    -stride,
    stride,
    -stride - 1,
    -stride + 1,
    stride - 1,
    stride + 1,
  );
  const queue = new Int32Array(2 ** Math.ceil(Math.log2(Math.min(open.length, MAX_QUEUE))));
  const wrap = queue.length - 1;
  for (let seed = 0; seed < open.length; seed++) {
    const level = open[seed];
    if (level === VISITED) continue;
    let left = stride;
    let right = 0;
    let last = seed;
    let count = 1;
    queue[0] = seed;
    open[seed] = VISITED;
    for (let head = 0; head < count; head++) {
      const at = queue[head & wrap];
      const x = at % stride;
      if (x < left) left = x;
      if (x > right) right = x;
      if (at > last) last = at;
      for (let side = 0; side < 8; side++) {
        const next = at + neighbours[side];
        if (open[next] > level + tolerance || open[next] < level - tolerance) continue;
        open[next] = VISITED;
        queue[count++ & wrap] = next;
      }
    }
    const top = Math.floor(seed / stride) - 1;
    const bottom = Math.floor(last / stride);
    if (right - left + 1 >= minSide && bottom - top >= minSide)
      visit([left - 1, top, right, bottom], count, level);
  }
}
