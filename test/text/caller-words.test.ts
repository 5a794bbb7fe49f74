import { expect, test } from "vitest";
import { parseWords } from "../../src/text/caller-words.ts";

const WORDS = [
  { text: "R&D", box: [10, 20, 50, 32], confidence: 0.96 },
  { text: '"5"', box: [60, 20, 75, 32], confidence: 0.5 },
];

test("reads a list, and JSON text with a byte order mark", () => {
  expect(parseWords(WORDS)).toEqual(WORDS);
  expect(parseWords(`\ufeff${JSON.stringify(WORDS)}`)).toEqual(WORDS);
});

test("reads hOCR", () => {
  const hocr = `<?xml version="1.0" encoding="UTF-8"?><html><head><title></title></head><body>
    <div class='ocr_page' title='image "a.png"; bbox 0 0 99 99'><span class='ocr_line' title="bbox 10 20 75 32">
      <span class='ocrx_word' title='bbox 10 20 50 32; x_wconf 96'><strong>R&amp;D</strong></span>
      <span class='ocrx_word' title='bbox 60 20 75 32; x_wconf 50'>&quot;5&quot;</span>
    </span></div></body></html>`;
  expect(parseWords(hocr)).toEqual(WORDS);
});

test("reads Tesseract's TSV with and without its header", () => {
  const header =
    "level page_num block_num par_num line_num word_num left top width height conf text";
  const rows = [
    "1 1 0 0 0 0 0 0 99 99 -1 ",
    "5 1 1 1 1 1 10 20 40 12 96.0 R&D",
    '5 1 1 1 1 2 60 20 15 12 50 "5"',
    "",
  ];
  expect(parseWords([header, ...rows].join("\r\n").replaceAll(" ", "\t"))).toEqual(WORDS);
  expect(parseWords(rows.join("\n").replaceAll(" ", "\t"))).toEqual(WORDS);
});

test.each([
  ["5\t1\t1\t1\t1\t1\t10\t20\t40\t12\t96", /words\.0\.text/],
  ["plain text", /JSON .* hOCR .* TSV/],
  ["<p>not hOCR</p>", /JSON .* hOCR .* TSV/],
  [[{ text: "a" }], /words\.0\.box/],
  [[{ text: "a", box: [50, 50, 20, 10] }], /not a width and height/],
  ["5\t1\t1\t1\t1\t1\tten\t20\t40\t12\t96\ta", /words\.0\.box\.0/],
])("refuses %j and names the cause", (given, cause) => {
  expect(() => parseWords(given)).toThrow(cause);
});
