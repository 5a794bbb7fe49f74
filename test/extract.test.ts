// Each kind of table that extractors are known to get wrong, from pixels to HTML.
import { expect, test } from "vitest";
import { figureRows, plainTable, RULED, SAMPLE_ROWS } from "../scripts/synth/plain.ts";
import { Random, times } from "../scripts/synth/random.ts";
import { extractTables } from "../src/extract.ts";
import { blankBitmap } from "../src/image/bitmap.ts";
import { nodeRuntime } from "../wasm/node.ts";
import { png, sample, wordsOf } from "./fixtures.ts";

const runtime = nodeRuntime();

async function extract(bitmap, text = null, engine = "auto") {
  return (await extractTables({ file: await png(bitmap), engine, text }, runtime)).tables;
}

const GROUPS = [
  ["Region", "Town", "Stores", "Staff"],
  ["North", "Aberdeen", "4", "61"],
  ["^", "Dundee", "2", "35"],
  ["^", "Perth", "1", "12"],
  ["South", "Brighton", "5", "88"],
  ["^", "Exeter", "3", "40"],
  ["^", "Poole", "2", "27"],
];
const SECTIONS = [
  ["Item", "Count", "Price", "Total"],
  ["Goods bought for resale", "<", "<", "<"],
  ["Paper", "12", "4.50", "54.00"],
  ["Toner", "3", "61.00", "183.00"],
  ["Services and other costs", "<", "<", "<"],
  ["Repairs", "2", "80.00", "160.00"],
  ["Delivery", "5", "6.00", "30.00"],
];
const WRAPPED = [
  ["Description", "Hours", "Amount"],
  ["Survey of the roof and of the gutters on the north side, with a written report", "6", "540.00"],
  ["Scaffolding", "12", "960.00"],
  ["Replacement of broken slates and of the lead flashing", "9", "810.00"],
  ["Waste removal", "2", "150.00"],
];
const LEDGER = [
  ["Date", "Description", "Debit", "Credit", "Balance"],
  ["02/03/26", "Opening balance", "", "", "1,200.00"],
  ["04/03/26", "Card payment", "45.10", "", "1,154.90"],
  ["09/03/26", "Salary", "", "2,100.00", "3,254.90"],
  ["11/03/26", "Rent", "900.00", "", "2,354.90"],
  ["15/03/26", "Electricity", "72.35", "", "2,282.55"],
];
const ACCOUNTS = [
  ["", "2026", "2025"],
  ["Current assets:", "", ""],
  ["Cash", "$ 6,896", "$ 9,882"],
  ["Receivables", "6,565", "6,218"],
  ["Allowances", "(444)", "(500)"],
  ["Total current assets", "$ 13,017", "$ 15,600"],
];
const FIGURES = figureRows(6, 4);

test.each([
  ["two header rows", SAMPLE_ROWS, { headerRows: 2 }],
  ["two header rows, ruled", SAMPLE_ROWS, { ...RULED, headerRows: 2 }],
  ["a label over three rows", GROUPS, { rowRules: "groups" }],
  ["full-width section rows", SECTIONS, {}],
  ["wrapped text with centred numbers", WRAPPED, {}],
  ["wrapped text that hangs", WRAPPED, { bodyVertical: "top", hangingIndent: 1, rowPadding: 0.2 }],
  ["real rows inside one ruled band", FIGURES, { colRules: "all" }],
  ["debit and credit columns", LEDGER, {}],
  ["tight columns", LEDGER, { gutter: 0.6 }],
  ["text that touches the rules", LEDGER, { ...RULED, gutter: 0.3, rowPadding: 0.05 }],
  ["a blank ruled column", FIGURES.map((row) => row.with(2, "")), RULED],
  ["a one-digit column", FIGURES.map((row, at) => row.with(1, at ? String(at) : "n")), {}],
  ["very wide gutters", figureRows(5, 3), { stretch: "even", stretchTo: 70 }],
  [
    "accounting layout",
    ACCOUNTS,
    {
      family: "accounts",
      rowRules: "totals",
      outerRules: false,
      flushCurrency: true,
      stretch: "first",
      stretchTo: 45,
      headerAlign: "center",
    },
  ],
  ["dot leaders", FIGURES, { leaders: true, stretch: "first", stretchTo: 36 }],
  ["one column", FIGURES.map((row) => row.slice(0, 1)), RULED],
  ["one row", [FIGURES[1]], { ...RULED, headerRows: 0 }],
  ["no header", FIGURES.slice(1), { ...RULED, headerRows: 0 }],
  ["no margin", FIGURES, { margin: 0 }],
  ["a margin of 2 px", FIGURES, { margin: 2 }],
  ["a margin of 40 px", FIGURES, { margin: 40 }],
  ["slivers of a caption and a note", FIGURES, { margin: 14, slivers: [true, true] }],
  ["zebra rows without rules", FIGURES, { rowRules: "none", outerRules: false, stripeFill: 228 }],
  [
    "white on black",
    FIGURES,
    { ...RULED, bodyFill: 20, ruleTone: 200, innerRuleTone: 200, margin: 0 },
  ],
  [
    "a spreadsheet",
    FIGURES,
    { ...RULED, ruleTone: 210, innerRuleTone: 210, headerFill: 235, size: 13 },
  ],
  ["small type", FIGURES, { size: 8 }],
  ["large type", FIGURES, { size: 90, margin: 50 }],
  ["60 × 8", figureRows(60, 8), {}],
  ["200 × 6", figureRows(200, 6), {}],
  ["22 × 19", figureRows(22, 19), { gutter: 0.9, size: 13 }],
  ["200 × 30, ruled", figureRows(200, 30), { ...RULED, size: 11, gutter: 0.8, rowPadding: 0.3 }],
])("%s", async (_, rows, look) => {
  const truth = plainTable(rows, look);
  const [table] = await extract(truth.bitmap, wordsOf(truth));
  expect(table.html).toBe(truth.html);
});

test("an empty ruled grid has its 5 × 5 cells", async () => {
  const blank = times(5, () => times(5, () => ""));
  const { bitmap } = plainTable(blank, { ...RULED, stretch: "even", stretchTo: 30 });
  const [table] = await extract(bitmap);
  expect([table.rows, table.cols, table.cells.length]).toEqual([5, 5, 25]);
});

test.each([
  [600, 400, 255],
  [600, 400, 0],
  [1, 1, 255],
  [3000, 2, 128],
])("a blank %i × %i image has no table", async (width, height, grey) =>
  expect(await extract(blankBitmap(width, height, grey))).toEqual([]),
);

test("each engine can be asked for, and both find a ruled table's cells", async () => {
  const truth = plainTable(SAMPLE_ROWS, { ...RULED, headerRows: 2 });
  for (const engine of ["model", "regions"]) {
    const [table] = await extract(truth.bitmap, wordsOf(truth), engine);
    expect(table).toMatchObject({ engine, html: truth.html });
    for (const { row, col, rowSpan, colSpan, box } of table.cells) {
      const lines = [
        truth.colBands[col],
        truth.rowBands[row],
        truth.colBands[col + colSpan],
        truth.rowBands[row + rowSpan],
      ];
      expect(Math.max(...box.map((side, at) => Math.abs(side - lines[at][1])))).toBeLessThan(4);
    }
  }
});

test("a line box over several columns is split at its gaps", async () => {
  const truth = plainTable(LEDGER);
  const lines = LEDGER.map((_, row) => {
    const words = truth.cells.filter((cell) => cell.row === row).flatMap((cell) => cell.words);
    return {
      text: words.map((word) => word.text).join(" "),
      box: words[0].box.with(2, words.at(-1).box[2]),
    };
  });
  expect((await extract(truth.bitmap, lines))[0].html).toBe(truth.html);
});

test("words keep their reading order however they are listed, and a caption stays out", async () => {
  const truth = plainTable(WRAPPED, { margin: 60 });
  const caption = { text: "Caption", box: [60, 10, 130, 28] };
  expect((await extract(truth.bitmap, [caption, ...wordsOf(truth).reverse()]))[0].html).toBe(
    truth.html,
  );
});

test("every word inside the table lands in exactly one cell", async () => {
  const random = new Random(11);
  const { width, height } = sample.bitmap;
  const words = times(700, (index) => {
    const [x, y] = [random.between(20, width - 20), random.between(20, height - 20)];
    const [across, down] = [random.between(0, 200), random.between(0, 40)];
    return { text: `w${index}`, box: [x - across, y - down, x + across, y + down] };
  });
  const [table] = await extract(sample.bitmap, words);
  const placed = table.cells.flatMap((cell) => cell.text.split(" ")).filter((text) => text !== "");
  expect(placed.sort()).toEqual(words.map((word) => word.text).sort());
});
