import type { Box, Size } from "./bitmap.ts";

export type Point = [x: number, y: number];
/** From the text's top left corner, clockwise. */
export type Quad = [Point, Point, Point, Point];
/** A projective map from one image's pixels to another's: a 3 × 3 matrix in row order. */
export type Transform = number[];

export const IDENTITY: Transform = [1, 0, 0, 0, 1, 0, 0, 0, 1];

export const shift = (x: number, y: number): Transform => [1, 0, x, 0, 1, y, 0, 0, 1];

export const scaling = (from: Size, to: Size): Transform => [
  to.width / from.width,
  0,
  0,
  0,
  to.height / from.height,
  0,
  0,
  0,
  1,
];

/** Each in turn, the first first. */
export function chain(...steps: Transform[]): Transform {
  return steps.reduce((first, next) =>
    next.map((_, at) =>
      [0, 1, 2].reduce((sum, k) => sum + next[at - (at % 3) + k] * first[3 * k + (at % 3)], 0),
    ),
  );
}

/** The adjugate, which is the inverse but for a factor that does not matter here. */
export function inverse(matrix: Transform): Transform {
  const entry = (row: number, col: number): number => matrix[3 * (row % 3) + (col % 3)];
  return matrix.map((_, at) => {
    const [col, row] = [Math.floor(at / 3), at % 3];
    return (
      entry(row + 1, col + 1) * entry(row + 2, col + 2) -
      entry(row + 1, col + 2) * entry(row + 2, col + 1)
    );
  });
}

export function mapPoint(m: Transform, x: number, y: number): Point {
  const depth = m[6] * x + m[7] * y + m[8];
  return [(m[0] * x + m[1] * y + m[2]) / depth, (m[3] * x + m[4] * y + m[5]) / depth];
}

export function quadOf(transform: Transform, [x0, y0, x1, y1]: Box): Quad {
  return [
    mapPoint(transform, x0, y0),
    mapPoint(transform, x1, y0),
    mapPoint(transform, x1, y1),
    mapPoint(transform, x0, y1),
  ];
}

export function hullOf(points: Point[]): Box {
  return points.reduce<Box>(
    ([x0, y0, x1, y1], [x, y]) => [
      Math.min(x0, x),
      Math.min(y0, y),
      Math.max(x1, x),
      Math.max(y1, y),
    ],
    [Infinity, Infinity, -Infinity, -Infinity],
  );
}

export const unionOf = (boxes: Box[]): Box => hullOf(boxes.flatMap((box) => quadOf(IDENTITY, box)));

/** The upright box inside a mapped one. For the hull of a tilted word, that is the straightened word. */
export function innerBox(transform: Transform, box: Box): Box {
  const [xs, ys] = [0, 1].map((axis) =>
    quadOf(transform, box)
      .map((corner) => corner[axis])
      .sort((a, b) => a - b),
  );
  return [xs[1], ys[1], xs[2], ys[2]];
}
