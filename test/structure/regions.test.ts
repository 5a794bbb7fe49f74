import sharp from "sharp";
import { expect, test } from "vitest";
import { figureRows, plainTable, RULED, SAMPLE_ROWS } from "../../scripts/synth/plain.ts";
import { blankBitmap } from "../../src/image/bitmap.ts";
import { labelsOf } from "../../src/structure/grid.ts";
import { modelInput } from "../../src/structure/model-input.ts";
import { findRegions, gridOfRegions } from "../../src/structure/regions.ts";
import { regionsAgree, regionsWin } from "../../src/structure/select.ts";
import { picture } from "../fixtures.ts";

const regionsOf = (bitmap) => gridOfRegions(findRegions(bitmap, modelInput(bitmap)));
const ruled = plainTable(SAMPLE_ROWS, { ...RULED, headerRows: 2 });

test.each([
  ["black rules", {}],
  ["faint hairlines", { ruleTone: 190, innerRuleTone: 190, ruleWidth: 0.03 }],
  ["a shaded header", { headerFill: 200 }],
  ["a wide margin", { margin: 120 }],
])("the flood fill finds the cells between %s", (_, look) => {
  const table = plainTable(SAMPLE_ROWS, { ...RULED, headerRows: 2, ...look });
  expect(regionsOf(table.bitmap)).toMatchObject({
    tiled: true,
    grid: { labels: labelsOf(table.cells) },
  });
});

test("JPEG noise does not shatter the regions", async () => {
  const jpeg = await picture(ruled.bitmap).jpeg({ quality: 50 }).toBuffer();
  const pixels = await sharp(jpeg).greyscale().raw().toBuffer();
  expect(regionsOf({ ...ruled.bitmap, pixels }).grid.labels).toEqual(labelsOf(ruled.cells));
});

test("the fill is 8-connected and tolerates five grey levels", () => {
  const board = (contrast) => {
    const bitmap = blankBitmap(40, 40, 200);
    for (let y = 10; y < 30; y++) {
      for (let x = 10; x < 30; x++) bitmap.pixels[y * 40 + x] = (x + y) % 2 ? contrast : 0;
    }
    return findRegions(bitmap);
  };
  expect(board(5)).toEqual([[10, 10, 30, 30]]);
  expect(board(6)).toEqual([
    [10, 10, 30, 30],
    [10, 10, 30, 30],
  ]);
});

test("regions win only when they tile the table and lose none of the model's rows", () => {
  const regions = regionsOf(plainTable(figureRows(9, 4), RULED).bitmap);
  const { xs, ys, labels } = regions.grid;
  const missedRow = { xs, ys: ys.toSpliced(4, 1), labels: labels.slice(1) };
  const unruledRow = {
    xs,
    ys: ys.toSpliced(4, 0, (ys[3] + ys[4]) / 2),
    labels: [...labels, labels[0]],
  };
  expect(regionsWin(regions, missedRow, 1)).toBe(true);
  expect(regionsWin({ ...regions, tiled: false }, missedRow, 1)).toBe(false);
  expect(regionsWin(regions, unruledRow, 0)).toBe(false);
});

test("regions may merge a few of a lost model's cells", () => {
  const rows = figureRows(15, 6);
  rows[4][2] = "^";
  const regions = regionsOf(plainTable(rows, RULED).bitmap);
  const unmerged = { ...regions.grid, labels: rows.map((row) => row.map(() => "C")) };
  expect([0.1, 0.6].map((sure) => regionsWin(regions, unmerged, sure))).toEqual([true, false]);
});

test("regions do not merge many of the model's cells, and confirm only the very same grid", () => {
  const regions = regionsOf(ruled.bitmap);
  const unmerged = {
    ...regions.grid,
    labels: regions.grid.labels.map((row) => row.map(() => "C")),
  };
  expect(regionsWin(regions, unmerged, 0)).toBe(false);
  expect([unmerged, regions.grid].map((grid) => regionsAgree(regions, grid))).toEqual([
    false,
    true,
  ]);
});
