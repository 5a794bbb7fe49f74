import { expect, test } from "vitest";
import { figureRows, plainTable, RULED } from "../../scripts/synth/plain.ts";
import { glyphHeight } from "../../src/image/type-size.ts";

test.each([
  [11, 6, 4],
  [18, 6, 4],
  [90, 6, 4],
  [11, 200, 30],
  [16, 150, 20],
])("type of %i px is measured in a tightly ruled table of %i × %i", (size, rows, cols) => {
  const look = { ...RULED, size, gutter: 0.8, rowPadding: 0.3 };
  const share = glyphHeight(plainTable(figureRows(rows, cols), look).bitmap) / size;
  expect(share).toBeGreaterThan(0.65);
  expect(share).toBeLessThan(0.95);
});

test.each([9, 12, 15])("type of %i px that touches the rules is measured", (size) => {
  const { bitmap } = plainTable(figureRows(12, 8), {
    ...RULED,
    size,
    gutter: 0.3,
    rowPadding: 0.6,
  });
  expect(glyphHeight(bitmap) / size).toBeCloseTo(0.8, 0.5);
});

test.each([40, 54, 70])("type of %i px in pure black and white is measured", (size) => {
  const { bitmap } = plainTable(figureRows(6, 4), { size });
  const crisp = { ...bitmap, pixels: bitmap.pixels.map((grey) => (grey < 128 ? 0 : 255)) };
  expect(glyphHeight(crisp) / size).toBeCloseTo(0.8, 0.5);
});
