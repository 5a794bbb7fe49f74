// Finding tables with no option set, from pixels to HTML.
import { expect, test } from "vitest";
import { photograph } from "../../scripts/synth/pages/photograph.ts";
import { figureRows, plainTable, RULED, SAMPLE_ROWS } from "../../scripts/synth/plain.ts";
import { chart, pageOf, prose, text } from "../../scripts/synth/plain-pages.ts";
import { Random } from "../../scripts/synth/random.ts";
import { extractTables } from "../../src/extract.ts";
import { areaOf, blankBitmap, sharedArea } from "../../src/image/bitmap.ts";
import { chain, mapPoint, shift } from "../../src/image/geometry.ts";
import { turn } from "../../src/image/orient.ts";
import { inkOf, measureTones } from "../../src/image/tones.ts";
import { insideCaptions } from "../../src/locate/captions.ts";
import { labelsOf } from "../../src/structure/grid.ts";
import { mapWords } from "../../src/text/word.ts";
import { nodeRuntime } from "../../wasm/node.ts";
import { png, sample, wordsOf } from "../fixtures.ts";

const runtime = nodeRuntime();
const tablesIn = async (bitmap, job = {}) =>
  (await extractTables({ file: await png(bitmap), text: null, ...job }, runtime)).tables;
const ruled = plainTable(figureRows(6, 5), { ...RULED, gutter: 3 });

/** A page, and its tables' words in its pixels. */
function pageWith(blocks, tables) {
  const { bitmap, boxes } = pageOf(blocks);
  const words = tables.flatMap((table) =>
    mapWords(wordsOf(table), shift(...boxes.get(table.bitmap))),
  );
  return { bitmap, boxes, words };
}

test.each(["auto", "page"])("scope=%s finds a page's tables in reading order", async (scope) => {
  const caption = text("Table 1. Sales in each region");
  const { bitmap, boxes, words } = pageWith(
    [prose(1), caption, sample.bitmap, prose(2), ruled.bitmap, prose(3)],
    [sample, ruled],
  );
  const tables = await tablesIn(bitmap, { scope, text: words });
  expect(tables.map(({ html }) => html)).toEqual([sample.html, ruled.html]);
  const placed = boxes.get(ruled.bitmap);
  expect(sharedArea(tables[1].box, placed)).toBe(areaOf(tables[1].box));
  expect(areaOf(tables[1].box)).toBeGreaterThan(0.8 * areaOf(placed));
});

test("two 2 × 2 tables side by side are two", async () => {
  const pair = [
    figureRows(2, 2),
    [
      ["Town", "Staff"],
      ["Perth", "12"],
    ],
  ].map((rows) => plainTable(rows, { ...RULED, gutter: 4 }));
  const { bitmap, words } = pageWith([prose(4), pair.map((table) => table.bitmap), prose(5)], pair);
  const texts = ({ cells }) => cells.map((cell) => [cell.row, cell.col, cell.text]);
  expect((await tablesIn(bitmap, { text: words })).map(texts)).toEqual(pair.map(texts));
});

test("a line outside the outer rule is a caption, and one inside it a row", () => {
  const rows = [["Table 3. Parts in stock", "<", "<"], ...figureRows(3, 3)];
  const captionsOf = (look) => {
    const { bitmap, cells, rowBands, colBands } = plainTable(rows, { rowRules: "all", ...look });
    const [ys, xs] = [rowBands, colBands].map((bands) => bands.map(([, at]) => at));
    const ink = inkOf(bitmap, measureTones(bitmap));
    return insideCaptions(ink, { xs, ys, labels: labelsOf(cells) })?.[0] > ys[1] - 3;
  };
  expect([captionsOf({ openTop: true }), captionsOf({})]).toEqual([true, false]);
});

test("a blank band does not split a borderless table", async () => {
  const rows = figureRows(12, 5).with(6, ["Second half", "", "", "", ""]);
  const table = plainTable(rows, { rowRules: "none", outerRules: false, spacer: 1.5, gutter: 4 });
  const { bitmap, words } = pageWith([prose(6), table.bitmap, prose(7)], [table]);
  expect((await tablesIn(bitmap, { text: words })).map(({ html }) => html)).toEqual([table.html]);
});

test.each([
  ["a page of prose", () => pageOf([prose(1, 8), prose(2, 6), prose(3, 9)]).bitmap],
  ["one paragraph", () => prose(8)],
  ["a chart", chart],
  ["a chart on a page", () => pageOf([prose(1), chart(), prose(2)]).bitmap],
  ["a blank page", () => blankBitmap(1190, 1684, 255)],
])("%s has no table", async (_, draw) => expect(await tablesIn(draw())).toEqual([]));

test.each([1, 2, 3].flatMap((quarters) => ["auto", "table"].map((scope) => [quarters, scope])))(
  "a crop turned by %i quarters is read with scope=%s, and its quads turn with it",
  async (quarters, scope) => {
    const { bitmap, fromSource } = turn(sample.bitmap, quarters);
    const [table] = await tablesIn(bitmap, { scope, text: mapWords(wordsOf(sample), fromSource) });
    expect(table.html).toBe(sample.html);
    const corner = mapPoint(fromSource, sample.colBands[0][1], sample.rowBands[0][1]);
    const [x, y] = table.cells[0].quad[0];
    expect(Math.hypot(x - corner[0], y - corner[1])).toBeLessThan(6);
  },
);

test.each([1, 2, 3])("a page turned by %i quarters is read", async (quarters) => {
  const page = pageWith([prose(1), sample.bitmap, prose(2)], [sample]);
  const { bitmap, fromSource } = turn(page.bitmap, quarters);
  const tables = await tablesIn(bitmap, { text: mapWords(page.words, fromSource) });
  expect(tables.map(({ html }) => html)).toEqual([sample.html]);
});

test("a sideways table on an upright page is read beside an upright one", async () => {
  const wide = plainTable(figureRows(10, 7), { gutter: 2.5 });
  const aside = turn(wide.bitmap, 3);
  const page = pageWith([prose(1), aside.bitmap, prose(2), ruled.bitmap], [ruled]);
  const words = mapWords(
    wordsOf(wide),
    chain(aside.fromSource, shift(...page.boxes.get(aside.bitmap))),
  );
  const tables = await tablesIn(page.bitmap, { text: [...page.words, ...words] });
  expect(tables.map(({ html }) => html).sort()).toEqual([wide.html, ruled.html].sort());
});

test.each([1, 2, 3])("a page photographed on desk %i is read", async (seed) => {
  const table = plainTable(SAMPLE_ROWS, { ...RULED, headerRows: 2 });
  const page = pageWith([prose(1), table.bitmap, prose(2)], [table]);
  const { bitmap, fromSource } = photograph(new Random(seed), page.bitmap, 18);
  const tables = await tablesIn(bitmap, { text: mapWords(page.words, fromSource, "outer") });
  expect(tables.map(({ html }) => html)).toEqual([table.html]);
});
