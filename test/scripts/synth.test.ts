import { expect, test } from "vitest";
import { drawTable } from "../../scripts/synth/draw.ts";
import { Random } from "../../scripts/synth/random.ts";
import { labelsOf, spansOf } from "../../src/structure/grid.ts";

test("a seed fixes the table", () => {
  const [first, again, other] = [1, 1, 2].map((seed) => drawTable(new Random(seed), null));
  expect(Buffer.compare(first.bitmap.pixels, again.bitmap.pixels)).toBe(0);
  expect(again.cells).toEqual(first.cells);
  expect(other.cells).not.toEqual(first.cells);
});

test("cells tile the grid, and their text lies between their lines", () => {
  const random = new Random(9);
  for (let round = 0; round < 150; round++) {
    const { cells, rowBands, colBands } = drawTable(random, null);
    expect(cells).toMatchObject(spansOf(labelsOf(cells)));
    for (const { row, col, rowSpan, colSpan, lines } of cells) {
      for (const { box } of lines) {
        const room = [
          box[0] - colBands[col][1],
          box[1] - rowBands[row][1],
          colBands[col + colSpan][1] - box[2],
          rowBands[row + rowSpan][1] - box[3],
        ];
        expect(Math.min(...room)).toBeGreaterThan(-1.5);
      }
    }
  }
});
