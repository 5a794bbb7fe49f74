// From printed lines to a receipt. Each case is typed as a till would print it.
import { describe, expect, test } from "vitest";
import { Random, times } from "../../scripts/synth/random.ts";
import { IDENTITY } from "../../src/image/geometry.ts";
import { figuresIn, moneyText } from "../../src/receipt/money.ts";
import { pricedLines } from "../../src/receipt/priced-lines.ts";
import { readReceipt } from "../../src/receipt/receipt.ts";
import { extractionSchema } from "../../src/table.ts";

/** Characters are 10 × 16 px. `slope` lets the lines fall to the right, as on curled paper. */
function pageOf(print, page = 1, slope = 0) {
  const words = print.split("\n").flatMap((line, row) =>
    [...line.matchAll(/\S+/g)].map(({ 0: text, index }) => {
      const [x, y] = [10 * index, 20 * row + slope * 10 * (index + text.length / 2)];
      return { text, box: [x, y, x + 10 * text.length, y + 16] };
    }),
  );
  return { page: { page }, tables: [], print: { words, toPage: IDENTITY } };
}

const read = (print, locale) => readReceipt([pageOf(print)], locale);
/** Lines of a label and an amount, under a name and a date. */
const till = (...lines) =>
  [
    "        Corner Shop",
    "2026-03-14",
    ...lines.map((line) =>
      line.replace(/(.*)\|(.*)/, (_, label, amount) => label.padEnd(36 - amount.length) + amount),
    ),
  ].join("\n");
const bought = (receipt) => receipt.items.map(({ name, amount }) => [name, amount]);

const CAFE = `
        Corner Café
      12 Mill Street
14/03/26             09:41
Cappuccino small      4.60
  2 x 2.30
Loyalty              -0.40
TOTAL                £4.20
Cash                £10.00
Change               £5.80
VAT 20%               0.70`;

test("a till receipt gives every field", () => {
  expect(read(CAFE)).toEqual({
    merchant: "Corner Café",
    date: "2026-03-14",
    dateText: "14/03/26",
    currency: "GBP",
    items: [
      {
        name: "Cappuccino small",
        quantity: 2,
        unitPrice: "2.30",
        amount: "4.60",
        page: 1,
        box: [0, 80, 260, 116],
      },
    ],
    subtotal: null,
    adjustments: [
      { kind: "discount", label: "Loyalty", amount: "-0.40", included: false },
      { kind: "tax", label: "VAT 20%", amount: "0.70", included: true },
    ],
    tax: "0.70",
    total: "4.20",
    balanced: true,
  });
});

test("tax, tip, fee and rounding lead from the subtotal to the total", () => {
  const receipt = read(
    till(
      "1 Soup|6.50",
      "2 Pasta|24.00",
      "Subtotal|30.50",
      "Service 10%|3.05",
      "State tax|1.83",
      "City tax|0.61",
      "Tip|4.00",
      "Rounding|0.01",
      "Total|40.00",
      "Visa|40.00",
    ),
  );
  expect(receipt).toMatchObject({ subtotal: "30.50", tax: "2.44", total: "40.00", balanced: true });
  expect(receipt.adjustments.map(({ kind, included }) => [kind, included])).toEqual(
    ["fee", "tax", "tax", "tip", "rounding"].map((kind) => [kind, false]),
  );
});

test.each([
  ["de", "Zwischensumme", "MwSt 10%", "Gesamt", "Bar"],
  ["fr", "Total HT", "TVA 10%", "Total TTC", "Espèces"],
  ["es", "Base imponible", "IVA 10%", "Total a pagar", "Efectivo"],
  ["it", "Subtotale", "IVA 10%", "Totale", "Contanti"],
  ["pt", "Subtotal", "Imposto 10%", "Valor total", "Dinheiro"],
])("the words of %s are known", (_, subtotal, tax, total, cash) =>
  expect(
    read(
      till(
        "Pizza|12,00",
        "Cola|3,00",
        `${subtotal}|15,00`,
        `${tax}|1,50`,
        `${total}|16,50 €`,
        `${cash}|20,00`,
      ),
    ),
  ).toMatchObject({
    subtotal: "15.00",
    tax: "1.50",
    total: "16.50",
    currency: "EUR",
    balanced: true,
  }),
);

test.each([
  ["1,234.56", "5.00-", "1,229.56"],
  ["1.234,56", "(5,00)", "1.229,56"],
  ["1 234,56", "-5,00", "1 229,56"],
  ["1 234.56", "-5.00", "1 229.56"],
  ["1'234.56", "5.00", "1'229.56"],
  ["$1234.56", "-$5.00", "$1229.56"],
])("%s less %s is read", (price, discount, total) =>
  expect(read(till(`Laptop|${price}`, `Discount|${discount}`, `Total|${total}`))).toMatchObject({
    items: [{ amount: "1234.56" }],
    adjustments: [{ kind: "discount", amount: "-5.00" }],
    total: "1229.56",
    balanced: true,
  }),
);

describe("the locale settles what the print leaves open", () => {
  const open = till("Tea|$2.00", "Total|$2.00").replace("2026-03-14", "10/01/14");
  test.each([
    [undefined, null, null],
    ["en-US", "2014-10-01", "USD"],
    ["en-AU", "2014-01-10", "AUD"],
    ["ja", "2010-01-14", null],
  ])("%s", (locale, date, currency) =>
    expect(read(open, locale)).toMatchObject({ dateText: "10/01/14", date, currency }),
  );

  test.each([
    [undefined, null],
    ["de-DE", "1234"],
    ["en-GB", "1.234"],
  ])("1.234 in %s", (locale, total) =>
    expect(read(till("Rice|1.234", "Total|1.234"), locale).total).toBe(total),
  );

  test("but not what it settles", () =>
    expect(read(CAFE, "en-US")).toMatchObject({ date: "2026-03-14", currency: "GBP" }));
});

test.each([
  "14 March 2026",
  "Mar 14, 2026",
  "14.03.2026",
  "14 mars 2026",
  "14 de marzo de 2026",
  "14Mar'26",
  "03/14/26",
])("%s is a date", (printed) =>
  expect(
    read(till("Due date 2026-04-30", printed, "Tea|2.00", "Total|2.00").replace("2026-03-14", "")),
  ).toMatchObject({ date: "2026-03-14", dateText: printed }),
);

test("names on a line of their own, weights and tax letters", () => {
  const receipt = read(
    till("Bananas", "0.48 kg x 1.99|0.96 A", "Sourdough loaf", "3 @ 2.50|7.50 B", "Total|8.46"),
  );
  expect(receipt.items).toMatchObject([
    { name: "Bananas", quantity: 0.48, unitPrice: "1.99", amount: "0.96" },
    { name: "Sourdough loaf", quantity: 3, unitPrice: "2.50", amount: "7.50" },
  ]);
});

test("a number in a name is not its count", () =>
  expect(
    read(till("Boots size 42|59.00", "Laces|2.00", "Phone 15 2 300.00|600.00", "Total|661.00"))
      .items,
  ).toMatchObject([
    { name: "Boots size 42", quantity: null },
    { name: "Laces" },
    { name: "Phone 15", quantity: 2, unitPrice: "300.00" },
  ]));

test("a product may be named like a total", () =>
  expect(
    bought(
      read(
        till("Milk 1L|1.10", "Total yoghurt|2.40", "Gift card|5.00", "Cashews|3.00", "Total|11.50"),
      ),
    ),
  ).toEqual([
    ["Milk 1L", "1.10"],
    ["Total yoghurt", "2.40"],
    ["Gift card", "5.00"],
    ["Cashews", "3.00"],
  ]));

test("the sums choose between readings", () =>
  expect(read(till("Bread|2.50", "Cheese|425", "Eggs|3.00", "Total|9.75"))).toMatchObject({
    items: [{ amount: "2.50" }, { amount: "4.25" }, { amount: "3.00" }],
    balanced: true,
  }));

test("a receipt that does not add up is left as printed", () =>
  expect(
    read(till("Bread|2.50", "Cheese|4.25", "Total|9.75", "Cash|10.00", "Change|0.25")),
  ).toMatchObject({
    items: [{ amount: "2.50" }, { amount: "4.25" }],
    adjustments: [],
    total: "9.75",
    balanced: false,
  }));

test("no digit is dropped to make it add up", () =>
  expect(read(till("Bread|12.00", "Wine|34.50", "Total|16.50"))).toMatchObject({
    items: [{ amount: "12.00" }, { amount: "34.50" }],
    balanced: false,
  }));

test("but a currency sign that was read as one is", () =>
  expect(bought(read(till("Bread|$12.00", "Wine|54.50", "Total|$16.50")))[1]).toEqual([
    "Wine",
    "4.50",
  ]));

test("a receipt of 900 items is read, and one past the limit is refused", () => {
  const long = (count) =>
    till(...times(count, (item) => `Part${item}x|1.25`), `Total|${(1.25 * count).toFixed(2)}`);
  expect(read(long(900))).toMatchObject({ items: { length: 900 }, balanced: true });
  expect(() => read(long(1600))).toThrow("3000 words");
});

test("the block of prices leaves out the lines above and below it", () => {
  const { words } = pageOf(till("Bread|2.50", "Total|2.50", "Thank you")).print;
  expect(pricedLines(words)).toEqual([0, 38, 362, 78]);
  expect(pricedLines(pageOf("It cost 2.50 in all").print.words)).toBeNull();
});

test("with the total torn off, the cash is not taken for it", () =>
  expect(read(till("Bread|2.50", "Cheese|4.25", "Cash|10.00", "Change|3.25"))).toMatchObject({
    total: null,
    balanced: null,
  }));

test("prices follow their names along a curl", () => {
  const print = till("Bread|2.50", "Cheese|4.25", "Eggs|3.00", "Total|9.75");
  expect(bought(readReceipt([pageOf(print, 1, 0.04)]))).toEqual(bought(read(print)));
});

test("items run on over pages", () => {
  const pages = [
    till("Design|400.00", "Carried forward|400.00"),
    "Printing                      150.00\nTotal due                     550.00",
  ];
  expect(readReceipt(pages.map((print, index) => pageOf(print, index + 1)))).toMatchObject({
    items: [
      { amount: "400.00", page: 1 },
      { amount: "150.00", page: 2 },
    ],
    balanced: true,
  });
});

test.each([
  ["nothing", ""],
  ["prose", "The meeting of 14 March 2026 was held in room 12.\nThank you to all who came."],
  [
    "a table of figures",
    "Region   Units   Revenue\nNorth    12.50     18.25\nSouth    10.00     14.75\nTotal    22.50     33.00",
  ],
])("%s is not a receipt", (_, print) => expect(read(print)).toBeNull());

test("any amount survives being printed and read", () => {
  const random = new Random(3);
  const notation = { decimals: 2, settled: true };
  for (const locale of ["en-US", "de-DE", "fr-FR", "de-CH", "en-IN"]) {
    const format = new Intl.NumberFormat(locale, { minimumFractionDigits: 2 });
    for (let round = 0; round < 200; round++) {
      const amount = (random.pick([1, -1]) * Math.round(random.logBetween(1, 9e8))) / 100;
      const figures = figuresIn(`Item ${format.format(amount).replace(/\s/g, " ")}`, notation);
      expect(figures.map(({ value }) => moneyText(value, notation))).toEqual([amount.toFixed(2)]);
    }
  }
});

test("any print gives a valid answer, made only of digits that were printed", () => {
  const random = new Random(4);
  const pieces =
    "Total Tax Cash Change Subtotal Discount Milk x @ - ( ) $ € % , . / : 0 1 25 300 4.50 12,00 1.234 99999999999".split(
      " ",
    );
  for (let round = 0; round < 300; round++) {
    const lines = times(random.integer(1, 14), () =>
      times(random.integer(1, 5), () => random.pick(pieces)).join(random.pick([" ", " ", ""])),
    );
    const receipt = read(till(...lines.map((line) => line.padStart(36))));
    expect(extractionSchema.shape.receipt.safeParse(receipt).success).toBe(true);
    const printed = lines.join("\n").replace(/[^\d\n]/g, "");
    for (const amount of [
      receipt?.total,
      ...(receipt?.items ?? []).map((item) => item.amount),
    ].filter(Boolean)) {
      expect(amount).toMatch(/^-?\d+(\.\d+)?$/);
      expect(printed).toContain(amount.replace(/\D/g, "").replace(/^0+|0+$/g, ""));
    }
  }
});
