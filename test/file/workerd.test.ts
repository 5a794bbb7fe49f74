// Every format through the real Workers.
import { readFileSync } from "node:fs";
import ExcelJS from "exceljs";
import sharp from "sharp";
import { expect, test } from "vitest";
import { bmp, HEIC } from "../../scripts/bench/files.ts";
import { figureRows, plainTable, RULED } from "../../scripts/synth/plain.ts";
import { rescale } from "../../src/image/resize.ts";
import { workers } from "../api/workers.ts";
import { picture, png, SAMPLE_CSV, sample, wordsOf } from "../fixtures.ts";
import { ROWS, scanPdf, tablePdf } from "./pdfs.ts";

const { post } = await workers({ OPEN_ACCESS: "true" });
const clean = await png(sample.bitmap);
const answer = async (file, query = "ocr=off") => (await post(await file, query)).json();
const grid = (await answer(clean)).tables[0].html;

const G4 = { compression: "ccittfax4", bitdepth: 1 };
const bilevel = (image) => image.threshold(160).toColourspace("b-w");
const large = () => picture(rescale(sample.bitmap, 4));

test.each([
  ["a large PNG", () => large().png().toBuffer()],
  ["a progressive JPEG", () => large().jpeg({ progressive: true }).toBuffer()],
  ["a CMYK JPEG", () => large().toColourspace("cmyk").jpeg().toBuffer()],
  ["a WebP", () => sharp(clean).webp().toBuffer()],
  ["a GIF", () => sharp(clean).gif().toBuffer()],
  ["a BMP", () => bmp(sharp(clean))],
  ["a CCITT G4 TIFF", () => bilevel(large()).tiff(G4).toBuffer()],
  ["a turned 12 MP HEIC in tiles", () => readFileSync(HEIC)],
  ["a scanned PDF", () => scanPdf(clean)],
])("%s gives the clean PNG's grid", async (_, make) => {
  const { tables, detail } = await answer(make());
  expect(detail ?? tables.map(({ html }) => html)).toEqual([grid]);
});

test("a fax's tall pixels are made square, and boxes stay in its own", async () => {
  const fax = bilevel(sharp(clean).resize(956, 249, { fit: "fill" }));
  const { pages, tables } = await answer(fax.tiff({ ...G4, xres: 8, yres: 4 }).toBuffer());
  expect(pages).toMatchObject([{ width: 956, height: 249 }]);
  expect(tables[0].html).toBe(grid);
  expect(tables[0].box[3]).toBeLessThan(249);
});

test("a TIFF's pages are read one by one", async () => {
  const blank = await sharp(clean).linear(0, 255).toBuffer();
  const file = sharp([clean, blank, clean], { join: { animated: true } }).tiff({
    compression: "lzw",
  });
  const { pageCount, tables } = await answer(file.toBuffer(), "ocr=off&pages=2-9");
  expect([pageCount, tables.map(({ page, html }) => [page, html])]).toEqual([3, [[3, grid]]]);
});

test("a scanned PDF is read by OCR", async () => {
  const csv = await (await post(await scanPdf(clean), "format=csv")).text();
  expect(csv).toBe(SAMPLE_CSV);
});

test("a locked PDF of twenty pages opens with its password", async () => {
  const file = await tablePdf((pdf) => pdf.encrypt({ userPassword: "open" }), 20);
  expect(await answer(file)).toMatchObject({ status: 422, code: "locked_file" });
  const form = new FormData();
  form.set("file", new Blob([file]));
  form.set("password", "open");
  const { tables } = await answer(form, "");
  expect(tables.map(({ cells }) => cells.map(({ text }) => text))).toEqual(
    Array(20).fill(ROWS.flat()),
  );
});

test("an XLSX too large for the library's own zipping is written", async () => {
  const table = plainTable(figureRows(200, 30), {
    ...RULED,
    size: 11,
    gutter: 0.8,
    rowPadding: 0.3,
  });
  const form = new FormData();
  form.set("file", new Blob([await png(table.bitmap)]));
  form.set("words", JSON.stringify(wordsOf(table)));
  const response = await post(form, "format=xlsx");
  const { worksheets } = await new ExcelJS.Workbook().xlsx.load(await response.arrayBuffer());
  expect(worksheets[0].getCell("A200").value).toBe("Part 199");
});
