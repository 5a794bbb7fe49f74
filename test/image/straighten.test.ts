import { expect, test } from "vitest";
import { plainTable, RULED, SAMPLE_ROWS } from "../../scripts/synth/plain.ts";
import { Random } from "../../scripts/synth/random.ts";
import { extractTables } from "../../src/extract.ts";
import { blankBitmap } from "../../src/image/bitmap.ts";
import { chain, hullOf, inverse, mapPoint, quadOf, shift } from "../../src/image/geometry.ts";
import { straighten, warp } from "../../src/image/straighten.ts";
import { modelInput } from "../../src/structure/model-input.ts";
import { mapWords } from "../../src/text/word.ts";
import { nodeRuntime } from "../../wasm/node.ts";
import { png, sample, wordsOf } from "../fixtures.ts";

const runtime = nodeRuntime();
const truth = plainTable(SAMPLE_ROWS, { ...RULED, headerRows: 2, size: 26 });

/** The table as a camera sees it: turned, leaning back by `keystone`, grainy, and partly in shadow. */
function photograph(degrees, keystone, shadow) {
  const { width, height } = truth.bitmap;
  const [cos, sin] = [Math.cos, Math.sin].map((part) => part((degrees * Math.PI) / 180));
  const posed = chain(shift(-width / 2, -height / 2), [
    cos,
    -sin,
    0,
    sin,
    cos,
    0,
    0,
    keystone / height,
    1,
  ]);
  const [left, top, right, bottom] = hullOf(quadOf(posed, [0, 0, width, height]));
  const toPhoto = chain(posed, shift(-left, -top));
  const bitmap = blankBitmap(Math.ceil(right - left), Math.ceil(bottom - top), 255);
  warp(truth.bitmap, bitmap, inverse(toPhoto));
  const random = new Random(2);
  if (shadow) {
    bitmap.pixels = bitmap.pixels.map((grey, at) => {
      const light = 1 - shadow / (1 + Math.exp((bitmap.width / 2 - (at % bitmap.width)) / 40));
      return (30 + 0.8 * grey) * light + random.between(-6, 6);
    });
  }
  return { bitmap, toPhoto };
}

test.each([
  ["3° of skew", 3, 0, 0],
  ["15° of skew", -15, 0, 0],
  ["a shadow", 0, 0, 0.45],
  ["keystone, skew and a shadow", 4, 0.1, 0.3],
])(
  "a photo with %s gives the clean table, with corners in the photo's pixels",
  async (_, ...pose) => {
    const { bitmap, toPhoto } = photograph(...pose);
    const text = mapWords(wordsOf(truth), toPhoto, "outer");
    const [table] = (
      await extractTables({ file: await png(bitmap), engine: "auto", text }, runtime)
    ).tables;
    expect(table.html).toBe(truth.html);
    for (const { row, col, quad, box } of table.cells) {
      const [x, y] = mapPoint(toPhoto, truth.colBands[col][1], truth.rowBands[row][1]);
      expect(Math.hypot(quad[0][0] - x, quad[0][1] - y)).toBeLessThan(7);
      expect(box).toEqual(hullOf(quad));
    }
  },
);

test("a straight rendering is left as it is", () => {
  for (const { bitmap } of [sample, truth])
    expect(straighten(bitmap, modelInput(bitmap)).bitmap).toBe(bitmap);
});

test.each([0.1, 0.3, 0.4])(
  "labels are not tilted towards the rules across a wide gutter, with %s em between rows",
  (rowPadding) => {
    const rows = [
      ["", "2026", "2025"],
      ["Land and buildings at their cost", "1,204", "986"],
      ["Depreciation since they were bought", "(317)", "(243)"],
      ["Total land and buildings, net", "887", "743"],
    ];
    const accounts = { rowRules: "totals", outerRules: false, rulePadding: 0, size: 16 };
    const { bitmap } = plainTable(rows, {
      ...accounts,
      stretch: "first",
      stretchTo: 80,
      rowPadding,
    });
    expect(straighten(bitmap, modelInput(bitmap)).bitmap).toBe(bitmap);
  },
);
