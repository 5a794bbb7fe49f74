import { IDENTITY, quadOf } from "../../src/image/geometry.ts";
import { spansOf } from "../../src/structure/grid.ts";

/** A table as the pipeline gives it. "<" joins a slot to the one on its left and "^" to the one above. */
export function tableOf(texts, headerRows = 1, { page = 1, top = 0, xs = undefined } = {}) {
  const [rows, cols] = [texts.length, texts[0].length];
  xs ??= Array.from({ length: cols + 1 }, (_, col) => 100 * col);
  const labels = texts.map((row) =>
    row.map((text) => (text === "<" ? "L" : text === "^" ? "U" : "C")),
  );
  const cells = spansOf(labels).map((span) => {
    const { row, col, rowSpan, colSpan } = span;
    const box = [xs[col], top + 20 * row, xs[col + colSpan], top + 20 * (row + rowSpan)];
    return { ...span, text: texts[row][col], confidence: null, box, quad: quadOf(IDENTITY, box) };
  });
  const box = [xs[0], top, xs[cols], top + 20 * rows];
  return { page, box, rows, cols, headerRows, engine: "model", confidence: 0.9, cells, html: "" };
}
