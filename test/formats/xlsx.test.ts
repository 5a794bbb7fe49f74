import ExcelJS from "exceljs";
import { expect, test } from "vitest";
import { FORMATS } from "../../src/formats/formats.ts";
import { tableOf } from "./tables.ts";

async function sheetsOf(extraction, locale?) {
  const bytes = await FORMATS.xlsx.write(extraction, locale);
  return (await new ExcelJS.Workbook().xlsx.load(bytes.buffer)).worksheets;
}
const valuesOf = (sheet) => sheet.getSheetValues().flatMap((row) => [row.slice(1)]);

/** The cells that these texts become, as a column beside labels. */
async function column(texts, locale?) {
  const table = tableOf([["Item", "Value"], ...texts.map((text) => ["label", text])]);
  const [sheet] = await sheetsOf({ tables: [table] }, locale);
  return texts.map((_, row) => sheet.getCell(row + 2, 2));
}

test("each table is a sheet with its merges, and no table is one empty sheet", async () => {
  const merged = tableOf([
    ["a", "b", "<"],
    ["^", "1", ""],
  ]);
  const sheets = await sheetsOf({ tables: [merged, tableOf([["c"]])] });
  expect(sheets.map(({ name }) => name)).toEqual(["Table 1", "Table 2"]);
  expect(sheets[0].model.merges).toEqual(["A1:A2", "B1:C1"]);
  expect(sheets[0].getCell("B2").value).toBe(1);
  expect(valuesOf(sheets[1])).toEqual([["c"]]);
  expect((await sheetsOf({ tables: [] })).map(valuesOf)).toEqual([[]]);
});

test.each([
  ["42", 42, "0"],
  ["18,560.00", 18560, "#,##0.00"],
  ["1.234,56", 1234.56, "#,##0.00"],
  ["1 234,5", 1234.5, "#,##0.0"],
  ["1'234.50", 1234.5, "#,##0.00"],
  ["1,23,456", 123456, "#,##0"],
  ["1,234,567", 1234567, "#,##0"],
  ["0.120", 0.12, "0.000"],
  [".05", 0.05, "0.00"],
  ["-5.00", -5, '0.00;"-"0.00'],
  ["5.00-", -5, '0.00;0.00"-"'],
  ["(5.00)", -5, '0.00;"("0.00")"'],
  ["12%", 0.12, "0%"],
  ["+3.3%", 0.033, '"+"0.0%;-0.0%'],
  ["$(1,204.50)", -1204.5, '"$"#,##0.00;"$("#,##0.00")"'],
  ["12,50 €", 12.5, '0.00" €"'],
])("%s is the number %d", async (text, value, numFmt) => {
  const [cell] = await column([text, "7"]);
  expect([cell.value, cell.numFmt]).toEqual([value, numFmt]);
});

test("codes, dates, formulas and doubtful numbers stay as printed", async () => {
  const texts = [
    ...["007", "120", "4111111111111111", "+441632960000", "1,204", "1.234", "12.03.2026", "1990-"],
    ...["1e5", "(5", "--5", "1,2,3", "12 34", "=SUM(A1)", "@cmd", '<b>&"a"\nb', "_x0041_"],
    ...["constructor", "__proto__"],
  ];
  expect((await column(texts)).map(({ value }) => value)).toEqual(texts);
});

test("the column, then the locale, then the table settle a lone separator", async () => {
  const first = async (...args) => (await column(...args))[0].value;
  expect(await first(["1,204", "14.5"])).toBe(1204);
  expect(await first(["1,204", "14,5"], "en-GB")).toBe(1.204);
  expect(await first(["1.234"], "de")).toBe(1234);
  expect(await first(["1.234"], "en-GB")).toBe(1.234);
  expect(await first(["1.234", "1,5", "1.5"])).toBe("1.234");
  const [sheet] = await sheetsOf({ tables: [tableOf([["1,204", "18,560.00"]], 0)] });
  expect(valuesOf(sheet)).toEqual([[1204, 18560]]);
});

test("standard errors and shares in brackets are not negative", async () => {
  const rows = [
    ["Age", "0.52", "(41%)"],
    ["", "(0.11)", "(59%)"],
  ];
  const [sheet] = await sheetsOf({ tables: [tableOf(rows, 0)] });
  expect(["B1", "B2", "C1"].map((at) => sheet.getCell(at).value)).toEqual([
    0.52,
    "(0.11)",
    "(41%)",
  ]);
});

test("a receipt gives its items", async () => {
  const header = ["name", "quantity", "unitPrice", "amount"];
  const items = [{ name: "=Tea", quantity: 1.234, unitPrice: null, amount: "-4.600" }];
  const tables = [tableOf([["other"]])];
  const [sheet] = await sheetsOf({ tables, receipt: { items } }, "de");
  expect(valuesOf(sheet)).toEqual([header, ["=Tea", 1.234, undefined, -4.6]]);
  expect(FORMATS.csv.write({ tables, receipt: { items } })).toBe(
    `${header}\r\n"'=Tea",1.234,,-4.600\r\n`,
  );
  expect(FORMATS.csv.write({ tables, receipt: null })).toBe(`${header}\r\n`);
});
