import type { PageExtraction } from "../extract-page.ts";
import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";
import type { Receipt } from "../table.ts";
import { adjustmentsOf } from "./adjustments.ts";
import { balance } from "./balance.ts";
import { dateIn } from "./date.ts";
import { entriesOf, sumOf } from "./entries.ts";
import { itemsOf } from "./items.ts";
import { linesOf } from "./lines.ts";
import { merchantOf } from "./merchant.ts";
import { mendDigits, moneyText, notationOf } from "./money.ts";
import { decimalsAfter, placeOf } from "./place.ts";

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

  // A table of figures can have a total, and a letter a date. A receipt has at least two of these.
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
