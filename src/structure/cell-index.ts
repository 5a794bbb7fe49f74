import type { Box } from "../image/bitmap.ts";
import { type Grid, type Span, spansOf } from "./grid.ts";

export function boxOf({ xs, ys }: Grid, { row, col, rowSpan, colSpan }: Span): Box {
  return [xs[col], ys[row], xs[col + colSpan], ys[row + rowSpan]];
}

export const cellBoxes = (grid: Grid): Box[] =>
  spansOf(grid.labels).map((span) => boxOf(grid, span));

/** The row or column that holds a pixel, or the nearest one. */
function slotAt(lines: number[], pixel: number): number {
  const next = lines.findIndex((line) => line > pixel);
  return next < 0 ? lines.length - 2 : Math.max(0, next - 1);
}

/** Finds a grid's cells by place. */
export class CellIndex {
  readonly spans: Span[];
  readonly #grid: Grid;
  readonly #owners: number[][];

  constructor(grid: Grid) {
    this.#grid = grid;
    this.spans = spansOf(grid.labels);
    this.#owners = grid.labels.map(() => []);
    for (const [cell, { row, col, rowSpan, colSpan }] of this.spans.entries()) {
      for (const owners of this.#owners.slice(row, row + rowSpan)) {
        for (let across = 0; across < colSpan; across++) owners[col + across] = cell;
      }
    }
  }

  /** Indexes into `spans` of up to `most` cells that the box touches, or of the nearest one. */
  cellsIn([x0, y0, x1, y1]: Box, most = Infinity): number[] {
    const { xs, ys } = this.#grid;
    const [left, right, bottom] = [slotAt(xs, x0), slotAt(xs, x1), slotAt(ys, y1)];
    const cells = new Set<number>();
    for (let row = slotAt(ys, y0); row <= bottom && cells.size < most; row++) {
      for (let col = left; col <= right && cells.size < most; col++)
        cells.add(this.#owners[row][col]);
    }
    return [...cells];
  }
}
