/** OTSL: a slot starts a Cell, or joins the one to its Left, the one Up, or both (X). */
export const LABELS = ["C", "L", "U", "X"] as const;
export type Label = (typeof LABELS)[number];

/** A cell's place in the grid, counted from 0. */
export interface Span {
  row: number;
  col: number;
  rowSpan: number;
  colSpan: number;
}

/** A table's structure: its lines in pixels, outer ones included, and a label for each slot. */
export interface Grid {
  xs: number[];
  ys: number[];
  labels: Label[][];
  headerRows: number;
}

/** The cells of a valid label matrix, in reading order. */
export function spansOf(labels: Label[][]): Span[] {
  return labels.flatMap((slots, row) =>
    slots.flatMap((label, col) => {
      if (label !== "C") return [];
      const span = { row, col, rowSpan: 1, colSpan: 1 };
      while (slots[col + span.colSpan] === "L") span.colSpan++;
      while (labels[row + span.rowSpan]?.[col] === "U") span.rowSpan++;
      return [span];
    }),
  );
}

/** The label matrix of cells that tile a grid. */
export function labelsOf(spans: Span[]): Label[][] {
  const labels: Label[][] = [];
  for (const { row, col, rowSpan, colSpan } of spans) {
    for (let down = 0; down < rowSpan; down++) {
      labels[row + down] ??= [];
      for (let across = 0; across < colSpan; across++) {
        labels[row + down][col + across] = LABELS[(down > 0 ? 2 : 0) + (across > 0 ? 1 : 0)];
      }
    }
  }
  return labels;
}
