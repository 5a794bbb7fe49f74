import Papa from "papaparse";
import { expect, test } from "vitest";
import { treeOf } from "../../scripts/eval/teds.ts";
import { toCsv } from "../../src/formats/csv.ts";
import { toHtml } from "../../src/formats/html.ts";
import { toMarkdown } from "../../src/formats/markdown.ts";
import { toOtsl } from "../../src/formats/otsl.ts";
import { IDENTITY, quadOf } from "../../src/image/geometry.ts";

const cell = (row, col, text, rowSpan = 1, colSpan = 1) => ({
  ...{ row, col, rowSpan, colSpan, text },
  quad: quadOf(IDENTITY, [
    10 + 20 * col,
    20 + 20 * row,
    10 + 20 * (col + colSpan),
    20 + 20 * (row + rowSpan),
  ]),
});
const rowOf = (texts) => ({
  rows: 1,
  cols: texts.length,
  headerRows: 0,
  cells: texts.map((text, col) => cell(0, col, text)),
});
const merged = {
  ...{ rows: 3, cols: 3, headerRows: 1 },
  cells: [
    cell(0, 0, "a"),
    cell(0, 1, "b", 1, 2),
    cell(1, 0, "c", 2, 2),
    cell(1, 2, "d"),
    cell(2, 2, ""),
  ],
};

test("HTML keeps merges and the header", () => {
  expect(toHtml(merged)).toBe(
    '<table><thead><tr><td>a</td><td colspan="2">b</td></tr></thead>' +
      '<tbody><tr><td rowspan="2" colspan="2">c</td><td>d</td></tr><tr><td></td></tr></tbody></table>',
  );
});

test("OTSL is the paper's sequence", () => {
  expect(toOtsl(rowOf(["a", "b", "c"]))).toBe("<r020><c010><c030><c050><c070><r040>CCC</table>\n");
  expect(toOtsl(merged)).toBe(
    "<r020><c010><c030><c050><c070><r040>CCL<r060>CLC<r080>UXC</table>\n",
  );
});

test("CSV and Markdown put a merged cell's text in its top left slot", () => {
  expect(toCsv([merged, rowOf(["e"])])).toBe("a,b,\r\nc,,d\r\n,,\r\n\r\ne\r\n");
  expect(toMarkdown(merged)).toBe("| a | b | |\n| - | - | - |\n| c | | d |\n| | | |\n");
});

test("Markdown does not make a header of a first row that is none", () => {
  expect(toMarkdown(rowOf(["a", "b"]))).toBe("| | |\n| - | - |\n| a | b |\n");
});

test("markup in a cell stays text", () => {
  const texts = ["<script>alert(1)</script>", 'a|b "c" &amp;', "[x](y) *z*"];
  expect(toHtml(rowOf(texts))).not.toContain("<script");
  expect(treeOf(toHtml(rowOf(texts)))[0].map(({ text }) => text)).toEqual(texts);
  expect(toMarkdown(rowOf(texts))).toContain(
    String.raw`| \<script\>alert(1)\</script\> | a\|b "c" \&amp; | \[x\](y) \*z\* |`,
  );
});

const throughCsv = (text) => Papa.parse(toCsv([rowOf([text, "x"])])).data[0][0];

test.each([
  "=SUM(A1)",
  "@cmd",
  "+A1",
  "-2+3",
  "-1+cmd|' /C calc'!A0",
  "+SUM(1,2)",
  "-1 (HYPERLINK(A1))",
])("CSV disarms %s", (text) => expect(throughCsv(text)).toBe(`'${text}`));

test.each([
  "-5.00",
  "+3%",
  "-",
  "+++",
  "-1,204.50",
  "-$3",
  "-.5",
  "-2 kg",
  "-1e-5",
  "-0.48 (-5.45 to 4.50)",
  'a, "b"',
])("CSV leaves %s as printed", (text) => expect(throughCsv(text)).toBe(text));

test("CSV tells Excel that it is UTF-8 when that matters", () => {
  expect(toCsv([rowOf(["Café"])])).toBe("\ufeffCafé\r\n");
});
