import { expect, test } from "vitest";
import { figureRows, plainTable, RULED } from "../../scripts/synth/plain.ts";
import { Random } from "../../scripts/synth/random.ts";
import { extractTables } from "../../src/extract.ts";
import { chooseOcr } from "../../src/library/ocr-files.ts";
import { collapse } from "../../src/text/bundled/paddle.ts";
import { readRegions } from "../../src/text/bundled/read.ts";
import { nodeReader, nodeRuntime } from "../../wasm/node.ts";
import { png } from "../fixtures.ts";

const runtime = nodeRuntime();
const reader = await nodeReader(await chooseOcr({ OCR_ENGINE: "tesseract" }));
const ROWS = [
  ["Description", "Count", "Change"],
  ["Replacement of broken slates and of the lead flashing", "7", "-12.50"],
  ["Scaffolding", "—", "(960.00)"],
  ["Waste removal", "", "3.5%"],
];

test.each([
  ["a borderless table", {}],
  ["tight rules", { ...RULED, gutter: 0.6, rowPadding: 0.2 }],
  ["a dark header and stripes", { headerFill: 50, stripeFill: 220 }],
  ["white on black", { ...RULED, bodyFill: 20, ruleTone: 200, innerRuleTone: 200, margin: 0 }],
])("Tesseract reads wrapped lines, lone marks and signs in %s", async (_, look) => {
  const truth = plainTable(ROWS, { size: 24, ...look });
  const { tables } = await extractTables(
    { file: await png(truth.bitmap), engine: "auto", text: reader },
    runtime,
  );
  expect(tables[0].cells.map((cell) => cell.text)).toEqual(ROWS.flat());
});

test("CTC decoding drops blanks and repeats, and keeps doubled letters and spaces", () => {
  const alphabet = ["", "1", ".", " "];
  const chances = [1, 1, 0, 1, 2, 3, 1].flatMap((best, step) =>
    alphabet.map((_, index) => (index === best ? (step === 4 ? 0.5 : 1) : 0)),
  );
  expect(collapse(Float32Array.from(chances), alphabet)).toMatchObject({
    text: "11. 1",
    confidence: 0.5,
  });
});

test("print that cannot be read is told from an empty cell", async () => {
  const engine = { readLine: async () => ({ text: "", confidence: 1 }) };
  const text = { read: async (bitmap, regions) => readRegions(engine, bitmap, await regions) };
  const file = await png(plainTable(ROWS, RULED).bitmap);
  const { tables } = await extractTables({ file, engine: "auto", text }, runtime);
  expect(tables[0].cells.slice(-2)).toMatchObject([
    { text: "", confidence: null },
    { text: "", confidence: 0 },
  ]);
});

test("noise is not given to the engine", async () => {
  const random = new Random(1);
  const pixels = new Uint8Array(600 * 600).map(() => (random.chance(0.1) ? 0 : 255));
  const engine = { readPage: () => expect.unreachable() };
  expect(
    await readRegions(engine, { width: 600, height: 600, pixels }, { cells: [], beyond: true }),
  ).toEqual([]);
});

test("type too small and tight to measure is still read", async () => {
  const { bitmap } = plainTable(figureRows(6, 4), {
    ...RULED,
    size: 8,
    gutter: 0.8,
    rowPadding: 0.3,
  });
  const { tables } = await extractTables(
    { file: await png(bitmap), engine: "auto", text: reader },
    runtime,
  );
  expect(tables[0].cells.filter(({ confidence }) => confidence !== null)).toHaveLength(24);
});
