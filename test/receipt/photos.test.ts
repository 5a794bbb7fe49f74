// From pixels to a receipt, with the bundled reader.
import { expect, test } from "vitest";
import { photograph } from "../../scripts/synth/pages/photograph.ts";
import { plainTable } from "../../scripts/synth/plain.ts";
import { pageOf, text, tillReceipt } from "../../scripts/synth/plain-pages.ts";
import { Random } from "../../scripts/synth/random.ts";
import { extractTables } from "../../src/extract.ts";
import { turn } from "../../src/image/orient.ts";
import { chooseOcr } from "../../src/library/ocr-files.ts";
import { nodeReader, nodeRuntime } from "../../wasm/node.ts";
import { png, sample } from "../fixtures.ts";

const runtime = nodeRuntime();
const reader = await nodeReader(await chooseOcr({ OCR_ENGINE: "tesseract" }));
const read = async (bitmap) =>
  extractTables({ file: await png(bitmap), text: reader, receipt: true }, runtime);
const photo = (seed) => photograph(new Random(seed), tillReceipt(), 26).bitmap;

test.each([
  ["scanned", tillReceipt],
  ["on a desk", () => photo(1)],
  ["on another desk", () => photo(2)],
  ["sideways on a desk", () => turn(photo(3), 1).bitmap],
])("a till receipt, %s", async (_, draw) => {
  const { receipt, tables } = await read(draw());
  expect(receipt).toMatchObject({
    merchant: "HARBOUR BAKERY",
    date: "2026-03-14",
    items: [
      { name: "Flat white", quantity: 2, unitPrice: "3.40", amount: "6.80" },
      { name: "Almond croissant", amount: "3.45" },
      { name: "Sourdough loaf", amount: "4.90" },
      { name: "Orange juice", amount: "3.25" },
    ],
    tax: "0.92",
    total: "19.32",
    balanced: true,
  });
  expect(tables[0].cells.map((cell) => cell.text)).toContain("Almond croissant");
});

test("an invoice's wrapped descriptions follow the rows of its table", async () => {
  const survey = "Survey of the roof and of the gutters on the north side, with a written report";
  const rows = [
    ["Description", "Hours", "Rate", "Amount"],
    [survey, "6", "90.00", "540.00"],
    ["Scaffolding", "12", "80.00", "960.00"],
    ["Subtotal", "", "", "1,500.00"],
    ["VAT 20%", "", "", "300.00"],
    ["Total due", "", "", "1,800.00"],
  ];
  const table = plainTable(rows, { rowRules: "all", size: 22, gutter: 3 }).bitmap;
  const head = [
    text("Slate Roofing Ltd", { size: 34 }),
    text("Invoice 1042\n14 March 2026", { size: 22 }),
  ];
  const { receipt } = await read(pageOf([...head, table]).bitmap);
  expect(receipt).toMatchObject({
    merchant: "Slate Roofing Ltd",
    items: [
      { name: survey, quantity: 6, unitPrice: "90.00", amount: "540.00" },
      { name: "Scaffolding", quantity: 12, unitPrice: "80.00", amount: "960.00" },
    ],
    total: "1800.00",
    balanced: true,
  });
});

test("a table that is no receipt still gives its cells", async () =>
  expect(await read(sample.bitmap)).toMatchObject({
    receipt: null,
    tables: [{ rows: 7, cols: 5 }],
  }));
