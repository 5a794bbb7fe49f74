import { expect, test } from "vitest";
import { slotTexts } from "../src/formats/slots.ts";
import { joinPages, pieceOf } from "../src/join.ts";
import { tableOf } from "./formats/tables.ts";

const HEADER = ["Date", "Details", "Debit", "Credit", "Balance"];
const MAY = [
  ["1 May", "Rent", "800.00", "", "200.00"],
  ["2 May", "Salary", "", "900.00", "1,100.00"],
];
const JUNE = [
  ["1 Jun", "Water", "30.00", "", "1,070.00"],
  ["2 Jun", "Books", "20.00", "", "1,050.00"],
];
const first = tableOf([HEADER, ...MAY]);
const second = (rows, headerRows = 1, options = {}) =>
  tableOf(rows, headerRows, { page: 2, ...options });
const join = (...pages) =>
  joinPages(pages.map((tables) => [tables].flat().map((table) => pieceOf(table))));

test.each([
  ["repeats the header", second([HEADER, ...JUNE])],
  ["repeats it, and the model missed that", second([HEADER, ...JUNE], 0)],
  [
    "repeats it, a little misread",
    second([["Date", "Detaiis (continued)", "Deb1t", "Credit", "balance."], ...JUNE]),
  ],
  [
    "repeats it over other widths",
    second([HEADER, ...JUNE], 1, { xs: [0, 50, 300, 350, 400, 450] }),
  ],
  ["has no header", second(JUNE, 0)],
  ["has a first row that the model took for a header", second(JUNE)],
  ["lies further right", second(JUNE, 0, { xs: [70, 170, 270, 370, 470, 570] })],
  [
    "lacks its empty column",
    second(
      JUNE.map((row) => row.toSpliced(3, 1)),
      0,
      { xs: [0, 100, 200, 350, 500] },
    ),
  ],
])("a page that %s continues the table", (_, next) => {
  const tables = join(first, next);
  expect(tables.map(slotTexts)).toEqual([[HEADER, ...MAY, ...JUNE]]);
  expect(tables[0]).toMatchObject({ page: 1, rows: 5, cols: 5, headerRows: 1, confidence: 0.81 });
  expect(tables[0].cells.map(({ row, col, page }) => [row, col, page])).toEqual(
    Array.from({ length: 25 }, (_, at) => [Math.floor(at / 5), at % 5, at < 15 ? 1 : 2]),
  );
  expect(tables[0].html).toContain("<td>20.00</td><td></td><td>1,050.00</td></tr></tbody>");
});

test.each([
  ["another header", second([["Date", "Fund", "Units", "Price", "Value"], ...JUNE])],
  ["a header of years", second([["2023", "Fund", "2024", "2025", "2026"], ...JUNE])],
  [
    "other columns",
    second(
      [
        ["Rate", "4%"],
        ["Fee", "2.00"],
      ],
      0,
    ),
  ],
  [
    "words where the figures were",
    second(
      [
        ["Ann", "Leeds", "Sales", "Full", "Yes"],
        ["Bo", "York", "Legal", "Part", "No"],
      ],
      0,
    ),
  ],
  ["a page between", tableOf([HEADER, ...JUNE], 1, { page: 3 })],
])("a table with %s stays apart", (_, next) => expect(join(first, next)).toEqual([first, next]));

test("a first page that lacks a column is widened", () => {
  const narrow = tableOf(
    JUNE.map((row) => row.toSpliced(3, 1)),
    0,
    { xs: [0, 100, 200, 350, 500] },
  );
  expect(join(narrow, second(MAY, 0)).map(slotTexts)).toEqual([[...JUNE, ...MAY]]);
});

test("the print, not a column's edges, says which column is missing", () => {
  const credits = [["3 Jun", "Gift", "50.00", "1,100.00"]];
  const pixels = new Uint8Array(500 * 20).fill(255);
  for (const x of [20, 120, 380, 480]) pixels.fill(0, 500 * 10 + x, 500 * 10 + x + 5);
  const page = { width: 500, height: 20, bitmap: { width: 500, height: 20, pixels } };
  const next = pieceOf(second(credits, 0, { xs: [0, 100, 170, 400, 500] }), page);
  expect(slotTexts(joinPages([[pieceOf(first)], [next]])[0])[3]).toEqual(
    credits[0].toSpliced(2, 0, ""),
  );
});

test("a box of account details on every page does not part the table", () => {
  const box = (page) =>
    tableOf(
      [
        ["Account", "1234"],
        ["Holder", "Acme"],
      ],
      0,
      { page },
    );
  const tables = join([box(1), first], [box(2), second([HEADER, ...JUNE])]);
  expect(tables.map(({ page, rows }) => [page, rows])).toEqual([
    [1, 2],
    [1, 5],
    [2, 2],
  ]);
});

test("a header of two rows is dropped whole, and merges survive", () => {
  const header = [
    ["Region", "2026", "<"],
    ["^", "Units", "Value"],
  ];
  const [table] = join(
    tableOf([...header, ["North", "1", "2"]], 2),
    second([...header, ["South", "3", "4"], ["^", "5", "6"]], 2),
  );
  expect(table.html).toMatch(/<tbody><tr><td>North.*<\/tr><tr><td rowspan="2">South<\/td><td>3/);
  expect([table.rows, table.headerRows]).toEqual([5, 2]);
});
