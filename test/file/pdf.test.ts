import { degrees, PDFDocument, PDFName, PDFString, rgb, TextRenderingMode } from "@cantoo/pdf-lib";
import { expect, test, vi } from "vitest";
import { extractTables } from "../../src/extract.ts";
import { slotTexts } from "../../src/formats/slots.ts";
import { rescale } from "../../src/image/resize.ts";
import { LIMITS } from "../../src/limits.ts";
import { nodeRuntime } from "../../wasm/node.ts";
import { picture, png, sample, wordsOf } from "../fixtures.ts";
import { drawTable, ROWS, scanPdf, sizeOf, statement, tablePdf, WIDTHS } from "./pdfs.ts";

const runtime = nodeRuntime();
const ocr = { name: "stand-in", version: "1", read: async () => [] };
const extract = (file, options = {}) => extractTables({ file, text: ocr, ...options }, runtime);
const firstPage = async (file) => (await runtime.open(await file)).page(1);
const wordOf = (page, wanted) => page.words.find(({ text }) => text === wanted);
const [width, height] = sizeOf(ROWS, WIDTHS).map((points) => 2 * points);
const scan = await png(sample.bitmap);

test("a PDF's own text fills the cells, at 144 dpi", async () => {
  const { pages, tables, ocr } = await extract(await tablePdf());
  expect(pages).toEqual([{ page: 1, width, height, textSource: "pdf" }]);
  expect([slotTexts(tables[0]), ocr]).toEqual([ROWS, null]);
});

test("words follow the page's crop box and rotation", async () => {
  const [x0, y0, x1, y1] = wordOf(await firstPage(tablePdf()), "Green").box;
  const page = await firstPage(
    tablePdf((_, own) => {
      own.setCropBox(50, 10, 200, 80);
      own.setRotation(degrees(90));
    }),
  );
  expect([page.width, page.height]).toEqual([160, 400]);
  const expected = [height - 20 - y1, x0 - 100, height - 20 - y0, x1 - 100];
  expect(wordOf(page, "Green").box).toEqual(expected.map((at) => expect.closeTo(at, 1)));
  expect(wordOf(page, "007")).toBeUndefined();
});

test("text that nobody can see is left out", async () => {
  const page = await firstPage(
    tablePdf((_, own) => {
      own.drawText("white", { x: 140, y: 12, size: 10, color: rgb(1, 1, 1) });
      own.drawRectangle({ x: 58, y: 45, width: 90, height: 16, color: rgb(0, 0, 0) });
    }),
  );
  expect(["white", "Green", "Plum"].map((text) => Boolean(wordOf(page, text)))).toEqual([
    false,
    false,
    true,
  ]);
});

test.each([true, false])("a filled field shows, drawn by its writer: %s", async (drawn) => {
  const page = await firstPage(
    tablePdf((pdf, own) => {
      const field = pdf.getForm().createTextField("note");
      field.setText("Paid");
      field.addToPage(own, { x: 125, y: 10, width: 40, height: 14, borderWidth: 0 });
      if (!drawn) field.acroField.getWidgets()[0].dict.delete(PDFName.of("AP"));
      // Many writers give the size once, for all pages.
      own.node.Parent().set(PDFName.of("MediaBox"), own.node.MediaBox());
      own.node.delete(PDFName.of("MediaBox"));
    }),
  );
  expect([page.width, page.height]).toEqual([width, height]);
  expect(wordOf(page, "Paid").box[0]).toBeCloseTo(252, -1);
});

test("a scan keeps its own resolution, and goes to OCR even under a stamp", async () => {
  const sharper = await png(rescale(sample.bitmap, 2));
  const page = await firstPage(scanPdf(sharper, (_, own) => own.scale(0.5, 0.5)));
  expect([page.width, page.bitmap.width]).toEqual([478, 956]);
  const stamped = await scanPdf(scan, (_, own) =>
    own.drawText("Scanned on 4 May 2026, page 1", { x: 2, y: 1, size: 5 }),
  );
  expect(await extract(stamped)).toMatchObject({ pages: [{ textSource: "ocr" }], ocr: "stand-in" });
});

const searchable = (words) =>
  scanPdf(scan, (_, page) => {
    for (const { text, box } of words) {
      const at = { x: box[0] / 2, y: page.getHeight() - box[3] / 2 };
      page.drawText(text, { ...at, size: 9, renderMode: TextRenderingMode.Invisible });
    }
  });

test("a searchable scan's hidden text is used", async () => {
  const { pages, tables } = await extract(await searchable(wordsOf(sample)));
  expect([pages[0].textSource, slotTexts(tables[0])[3][2]]).toEqual(["pdf", "14,790.25"]);
});

test("a table that is mostly a picture goes to OCR, though its page has words", async () => {
  const file = await searchable(wordsOf(sample).slice(0, 15));
  expect((await firstPage(file)).words).toHaveLength(15);
  expect((await extract(file)).pages[0].textSource).toBe("ocr");
});

test("text that maps to no characters goes to OCR", async () => {
  const file = await tablePdf(async (pdf) => {
    await pdf.flush();
    const map =
      "begincmap 1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange <21> <ff> <e021> endbfrange endcmap";
    for (const [, object] of pdf.context.enumerateIndirectObjects()) {
      if (object.get?.(PDFName.of("BaseFont")))
        object.set(PDFName.of("ToUnicode"), pdf.context.register(pdf.context.stream(map)));
    }
  });
  expect((await firstPage(file)).words).toBeUndefined();
});

test("Chinese in a font that the file does not carry is kept", async () => {
  const rows = [
    ["品名", "数量"],
    ["绿茶", "12"],
    ["饼干", "340"],
    ["果酱", "56"],
  ];
  const pdf = await PDFDocument.create();
  const page = pdf.addPage([130, 90]);
  const BaseFont = "STSong-Light";
  const CIDSystemInfo = {
    Registry: PDFString.of("Adobe"),
    Ordering: PDFString.of("GB1"),
    Supplement: 2,
  };
  const DescendantFonts = [{ Type: "Font", Subtype: "CIDFontType0", BaseFont, CIDSystemInfo }];
  const font = {
    Type: "Font",
    Subtype: "Type0",
    BaseFont,
    Encoding: "UniGB-UCS2-H",
    DescendantFonts,
  };
  page.node.setFontDictionary(PDFName.of("F"), pdf.context.register(pdf.context.obj(font)));
  const shown = rows.flatMap((texts, row) =>
    texts.map((text, col) => {
      const codes = Buffer.from(text, "utf16le").swap16().toString("hex");
      return `BT /F 10 Tf ${10 + 70 * col} ${70 - 18 * row} Td <${codes}> Tj ET`;
    }),
  );
  page.node.addContentStream(pdf.context.register(pdf.context.stream(shown.join("\n"))));
  expect(slotTexts((await extract(await pdf.save(), { scope: "table" })).tables[0])).toEqual(rows);
});

test("a locked PDF needs its password", async () => {
  const file = await tablePdf((pdf) => pdf.encrypt({ userPassword: "sésame", ownerPassword: "x" }));
  const locked = (detail) => ({ code: "locked_file", message: expect.stringMatching(detail) });
  await expect(extract(file)).rejects.toMatchObject(locked(/is locked.*password/));
  expect(slotTexts((await extract(file, { password: "sésame" })).tables[0])).toEqual(ROWS);
  await expect(extract(file, { password: "other" })).rejects.toMatchObject(locked(/does not open/));
  await expect(extract(file)).rejects.toMatchObject(locked(/is locked/));
  const onlyAgainstEditing = await tablePdf((pdf) => pdf.encrypt({ ownerPassword: "x" }));
  expect((await extract(onlyAgainstEditing)).tables).toHaveLength(1);
});

test("a cut PDF is damaged, and a padded one is whole", async () => {
  const file = await tablePdf();
  for (const length of [8, file.length >> 1, file.length - 20])
    await expect(extract(file.subarray(0, length))).rejects.toMatchObject({ code: "damaged_file" });
  const padded = Buffer.concat([Buffer.from("\r\n"), file, Buffer.alloc(5000)]);
  expect(slotTexts((await extract(padded)).tables[0])).toEqual(ROWS);
});

test("pages keep their numbers, and too many are refused up front", async () => {
  const file = await tablePdf(undefined, 25);
  const { pageCount, pages, tables } = await extract(file, { pages: "24-99999999999,2,2-3" });
  expect([pageCount, ...[pages, tables].map((own) => own.map(({ page }) => page))]).toEqual([
    25,
    [2, 3, 24, 25],
    [2, 3, 24, 25],
  ]);
  await expect(extract(file)).rejects.toMatchObject({
    code: "too_many_pages",
    facts: { pageCount: 25, maxPages: 24 },
  });
  for (const pages of ["0", "3-2", "26-30", "a"])
    await expect(extract(file, { pages })).rejects.toMatchObject({ code: "bad_option" });
  const text = [{ text: "mine", box: [20, 60, 60, 80] }];
  await expect(extract(file, { pages: "1-2", text })).rejects.toMatchObject({ code: "bad_words" });
  expect((await extract(file, { pages: "2", text })).pages[0].textSource).toBe("caller");
});

test("a bad page fails the request and is named", async () => {
  const file = await tablePdf((pdf) => pdf.addPage([20_000, 100]));
  await expect(extract(file)).rejects.toMatchObject({
    code: "too_many_pixels",
    message: expect.stringMatching(/^Page 2: /),
    facts: { page: 2 },
  });
});

test("open files may take turns with each other and with images", async () => {
  const other = await PDFDocument.create();
  await drawTable(other.addPage(), [["Other"]], [50]);
  const [first, second] = await Promise.all(
    [await tablePdf(), await other.save()].map((file) => runtime.open(file)),
  );
  expect(wordOf(await first.page(1), "Plum")).toBeDefined();
  first.close();
  await extract(await picture(sample.bitmap).tiff().toBuffer());
  expect((await second.page(1)).words.map(({ text }) => text)).toEqual(["Other"]);
});

test("a bank statement of twelve pages joins into one table", async () => {
  const { file, rows } = await statement();
  expect((await extract(file, { pages: "6" })).tables[0].cols).toBe(4);
  const { tables } = await extract(file, { join: "pages" });
  expect(tables.map(slotTexts)).toEqual([rows]);
  expect([tables[0].headerRows, tables[0].cells.at(-1).page]).toEqual([1, 12]);
});

test("an answer too large to hold is refused, with the pages that would fit", async () => {
  vi.spyOn(LIMITS, "answerItems", "get")
    .mockReturnValueOnce(45)
    .mockReturnValueOnce(45)
    .mockReturnValueOnce(45);
  await expect(extract(await tablePdf(undefined, 4))).rejects.toMatchObject({
    code: "too_many_pages",
    facts: { pageCount: 4, maxPages: 2 },
  });
});
