import type { PageExtraction } from "../extract-page.ts";
import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";
import type { Receipt } from "../table.ts";
import { type Account, balance } from "./balance.ts";
import { dateIn } from "./date.ts";
import { type Entry, entriesOf, signed, sumOf } from "./entries.ts";
import { itemsOf } from "./items.ts";
import { linesOf } from "./lines.ts";
import { merchantOf } from "./merchant.ts";
import { mendDigits, moneyText, notationOf } from "./money.ts";
import { decimalsAfter, placeOf } from "./place.ts";
import { ADJUSTING } from "./roles.ts";

type Adjustment = Omit<Receipt["adjustments"][number], "amount"> & { value: number };

const RECEIPT_WORDS =
  /receipt|invoice|thank|rechnung|quittung|danke|facture|merci|factura|gracias|fattura|scontrino|grazie|fatura|obrigad/i;

/** One receipt from all of a file's pages, or null if they are not one. */
export function readReceipt(pages: PageExtraction[], locale?: string): Receipt | null {
  const lines = pages.flatMap(linesOf);
  if (
    lines.length > LIMITS.receiptLines ||
    lines.some(({ text }) => text.length > LIMITS.receiptLineLength)
  ) {
    throw new Problem(
      "table_too_large",
      `A receipt may have ${LIMITS.receiptLines} lines of ${LIMITS.receiptLineLength} characters. Send fewer pages, or ask for tables.`,
    );
  }
  for (const line of lines) line.text = mendDigits(line.text);
  const texts = lines.map(({ text }) => text);
  const place = placeOf(texts.join("\n"), locale);
  const notation = notationOf(texts, (mark) => decimalsAfter(mark, place));
  const entries = entriesOf(lines, notation);
  const account = balance(entries);
  const date = dateIn(texts, place.locale);
  const { subtotal, total } = account;

  const signs = [
    total ? total.role !== "item" : entries.length > 2,
    entries.some(
      ({ role, doubtful }) =>
        !doubtful && ["tax", "subtotal", "tender", "card", "change"].includes(role),
    ),
    date,
    place.currency,
    notation.decimals === 2 &&
      account.items.every(({ label }) => !/\d[.,]\d+(?: \d|$)/.test(label)),
    texts.some((text) => RECEIPT_WORDS.test(text)),
  ];
  if (
    signs.filter(Boolean).length < 2 ||
    (!total && (account.items.length === 0 || notation.decimals === 0 || !(date || place.shown)))
  )
    return null;

  const bought = account.items.filter(({ role }) => role !== "discount");
  const priced = [...entries.filter(({ doubtful }) => !doubtful), ...account.items];
  const items = itemsOf(bought, lines, new Set(priced.map(({ index }) => index)), notation);
  const adjustments = adjustmentsOf(account, entries);
  const taxes = adjustments.filter(({ kind }) => kind === "tax");
  const money = (value: number | null | undefined): string | null =>
    value == null ? null : moneyText(value, notation);
  return {
    merchant: merchantOf(lines.slice(0, (bought[0] ?? total)?.index)),
    date: date?.date ?? null,
    dateText: date?.dateText ?? null,
    currency: place.currency,
    items: items.map(({ name, quantity, unitPrice, value, page, box }) => ({
      name,
      quantity,
      unitPrice: money(unitPrice),
      amount: money(value),
      page,
      box,
    })),
    subtotal: money(subtotal?.value),
    adjustments: adjustments.map(({ kind, label, value, included }) => ({
      kind,
      label,
      amount: money(value),
      included,
    })),
    tax: taxes.length > 0 ? money(sumOf(taxes)) : null,
    total: money(total?.value),
    balanced:
      total && money(total.value) !== null
        ? sumOf([...items, ...adjustments.filter(({ included }) => !included)]) === total.value
        : null,
  };
}

function adjustmentsOf({ items, added, total }: Account, entries: Entry[]): Adjustment[] {
  const counted = [...items.filter(({ role }) => role === "discount"), ...added];
  const used = new Set([...items, ...added, total].map((entry) => entry?.index));
  const shown: Entry[] = [];
  for (const entry of entries) {
    const { index, role, value, doubtful } = entry;
    if (used.has(index) || doubtful || !ADJUSTING.includes(role) || index < (items[0]?.index ?? 0))
      continue;
    // A summary repeats what was said above, line by line or as a sum, and after the total only tax is news.
    const same = [...counted, ...shown].filter((other) => other.role === role);
    const repeats =
      counted.some((other) => other.role === role) ||
      same.some((other) => other.value === value) ||
      (same.length > 0 && sumOf(same) === value);
    const afterTotal = total !== null && index > total.index;
    if (
      repeats ||
      (role !== "tax" && (afterTotal || value === 0)) ||
      (total && value >= Math.abs(total.value) / 2)
    )
      continue;
    shown.push(signed(entry));
  }
  return [...counted, ...shown]
    .sort((a, b) => a.index - b.index)
    .map((entry) => ({
      kind:
        entry.role !== "item"
          ? (entry.role as Adjustment["kind"])
          : entry.value < 0
            ? "discount"
            : /%/.test(entry.label)
              ? "tax"
              : "fee",
      label: entry.label.replace(/(?: [\d.,]+[.,]\d\d)*[\s:$£€]*$/, ""),
      value: entry.value,
      included: shown.includes(entry) && total !== null && entry.value !== 0,
    }));
}
