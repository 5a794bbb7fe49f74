import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { extractReceipt, extractTables, Problem, toFormat } from "../../src/library/index.ts";
import { SAMPLE_CSV } from "../fixtures.ts";

vi.stubEnv("OCR_ENGINE", "tesseract");
const PATH = "docs/sample.png";
const bytes = new Uint8Array(readFileSync(PATH));

test("a path alone gives the table with its text, and names the reader", async () => {
  const extraction = await extractTables(PATH);
  expect([toFormat(extraction, "csv"), extraction.ocr]).toEqual([SAMPLE_CSV, "tesseract-eng"]);
});

test("a receipt comes with its total", async () => {
  const { receipt } = await extractReceipt("src/web/public/samples/receipt.jpg");
  expect(receipt).toMatchObject({ total: "19.32", currency: "EUR", balanced: true });
});

test("every kind of source gives the same, also at the same time", async () => {
  const sources = [bytes, bytes.buffer, new Blob([bytes]), pathToFileURL(PATH)];
  const [first, ...others] = await Promise.all(
    sources.map((source) => extractTables(source, { ocr: "off", table: 1, pages: undefined })),
  );
  expect(first.tables).toMatchObject([{ rows: 7, cols: 5 }]);
  expect(others).toEqual([first, first, first]);
});

test.each([
  [() => extractTables(bytes, { scop: "page" }), "bad_option"],
  [() => extractReceipt(bytes, { ocr: "off" }), "bad_option"],
  [() => extractTables(bytes.subarray(0, 2000)), "damaged_file"],
  [() => extractTables(new Uint8Array(21 * 2 ** 20)), "body_too_large"],
])("refusal %# is a Problem with the API's code", async (call, code) => {
  const error = await call().catch((thrown) => thrown);
  expect([error instanceof Problem, error.code]).toEqual([true, code]);
});
