// The tables of everyday trade: till receipts, invoices and bank statements.
import { phrase } from "./invent.ts";
import { type Random, times } from "./random.ts";
import type { Sheet } from "./sheet.ts";

function moneyMaker(random: Random): (most: number) => string {
  const locale = random.pick(["en-US", "en-US", "de-DE"]);
  const [before, after] = random.pick([
    ["", ""],
    ["", ""],
    [random.pick(["$", "£", "€ "]), ""],
    ["", " €"],
  ]);
  const format = new Intl.NumberFormat(locale, {
    minimumFractionDigits: 2,
    maximumFractionDigits: 2,
  });
  return (most) => before + format.format(random.logBetween(most / 60, most)) + after;
}

function sheetOf(header: string[] | null, body: string[][], kept: boolean[]): Sheet {
  const rows = header ? [header, ...body] : body;
  return {
    slots: rows.map((row) => row.filter((_, col) => kept[col]).map((text) => ({ text }))),
    headerRows: header ? 1 : 0,
  };
}

const productOf = (random: Random, products: string[]): string =>
  products.length > 0 ? random.pick(products) : phrase(random, 1, 6);

/** Items and the totals under them, which no picture tells apart without reading. */
export function tillSheet(random: Random, products: string[], rows: number): Sheet {
  const money = moneyMaker(random);
  const [longest, capitals] = [random.integer(12, 26), random.chance(0.6)];
  const sign = random.pick(["", "", "x", " x"]);
  const twoLines = random.chance(0.35) ? random.pick([0.25, 0.25, 1]) : 0;
  const body = times(rows, () => {
    const name = productOf(random, products).slice(0, random.integer(5, longest)).trim();
    const count = random.pick([1, 1, 1, 2, 2, 3, 12]);
    const detail = random.chance(twoLines)
      ? `\n${count} ${random.pick(["x", "@"])} ${money(9)}`
      : "";
    const discount = random.chance(0.05);
    return [
      discount ? "" : count + sign,
      (capitals ? name.toUpperCase() : name) + detail,
      count > 1 ? money(20) : "",
      discount ? `-${money(5)}` : money(60),
      random.pick(["A", "A", "B", "T", ""]),
    ];
  });
  const totals = random.sample(
    ["Subtotal", "Tax", "TOTAL", "Cash", "Change"],
    random.integer(0, 5),
  );
  body.push(...totals.map((label) => ["", label, "", money(300), ""]));
  const kept = [random.chance(0.45), true, random.chance(0.2), true, random.chance(0.25)];
  return sheetOf(random.chance(0.25) ? ["Qty", "Item", "Price", "Total", ""] : null, body, kept);
}

export function ledgerSheet(random: Random, products: string[], rows: number): Sheet {
  const money = moneyMaker(random);
  const describe = (): string =>
    productOf(random, products).slice(0, random.integer(12, 70)).trim();
  if (random.chance(0.5)) {
    const body = times(rows, (row) => [
      String(row + 1),
      describe(),
      String(random.integer(1, 12)),
      money(500),
      random.pick(["20%", "19%", "7%"]),
      money(3000),
    ]);
    const totals = random.chance(0.5) ? ["Subtotal", "Tax", "Total"] : [];
    body.push(...totals.map((label) => ["", "", "", label, "", money(9000)]));
    const header = ["No.", "Description", "Qty", "Unit price", "VAT", "Amount"];
    return sheetOf(header, body, [random.chance(0.4), true, true, true, random.chance(0.3), true]);
  }
  const credits = random.pick([0, 0.15, 0.4]);
  const month = random.pick(["/03/2026", " Mar", ".11.25", " Oct 2026"]);
  const sameDay = random.pick([0, 0, 0.4]);
  const body = times(rows, (row) => {
    const sums = random.chance(credits) ? ["", money(4000)] : [money(600), ""];
    const date = row > 0 && random.chance(sameDay) ? "" : random.integer(10, 28) + month;
    return [date, describe(), ...sums, money(9000)];
  });
  const header = ["Date", "Description", "Debit", "Credit", "Balance"];
  return sheetOf(header, body, [true, true, true, true, random.chance(0.85)]);
}
