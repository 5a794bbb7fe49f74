import { distance } from "fastest-levenshtein";
import type { Receipt } from "../../src/table.ts";
import { f1 } from "./pages.ts";
import type { Scores, Tally } from "./score.ts";
import type { Example } from "./sets.ts";

const MAX_EDITS = 0.4;
const NONE: Tally = [0, 0];

/** Labels have no spaces. */
const squeezed = (text: string): string => text.replace(/\s/g, "").toUpperCase();

const isNear = (truth: string, found: string | null | undefined): boolean =>
  distance(squeezed(truth), squeezed(found ?? "")) <= MAX_EDITS * squeezed(truth).length;

/** A label is as printed. Its last mark is the point unless three digits follow. */
function amountOf(printed: string): number {
  const digits =
    /\d[\d.,]*\d|\d/.exec(printed.replace(/\s/g, "").replace(/^[.,]/, "0."))?.[0] ?? "";
  const decimals = /[.,](\d\d?)$/.exec(digits)?.[1].length ?? 0;
  return ((printed.includes("-") ? -1 : 1) * Number(digits.replace(/\D/g, ""))) / 10 ** decimals;
}

const sameAmount = (printed: string, found: string | null | undefined): boolean =>
  found != null && amountOf(printed) === Number(found);

/** How many of the true items have a found one of their own that `agrees`. */
function matches<True, Found>(
  truths: True[],
  found: Found[],
  agrees: (truth: True, own: Found) => boolean,
): number {
  const left = new Set(found);
  return truths.filter((truth) => {
    const own = [...left].find((candidate) => agrees(truth, candidate));
    return own !== undefined && left.delete(own);
  }).length;
}

export function scoreReceipt(
  { items, total, words = [] }: Example,
  receipt: Receipt | null | undefined,
): Scores {
  const found = receipt?.items ?? [];
  const labelled = (label: string): string[] =>
    words.filter((word) => word.label === label && word.text !== "").map(({ text }) => text);
  const [names, dates] = [labelled("Store_name_value"), labelled("Date_value")];
  const plain = (text: string): string => squeezed(text).replace(/[^\p{L}\d]/gu, "");
  const totalRight = total != null && sameAmount(total, receipt?.total);
  const tally = (applies: unknown, right: boolean): Tally => (applies ? [Number(right), 1] : NONE);
  // A line that costs nothing changes no sum, and labels differ on listing it.
  const amounts = (items ?? []).filter(({ amount }) => amountOf(amount) !== 0);
  const charged = found.filter(({ amount }) => Number(amount) !== 0);
  const amountsRight = matches(amounts, charged, (truth, own) =>
    sameAmount(truth.amount, own.amount),
  );
  return {
    "item F1": items
      ? f1(
          matches(
            items,
            found,
            (truth, own) => sameAmount(truth.amount, own.amount) && isNear(truth.name, own.name),
          ),
          items.length,
          found.length,
        )
      : NONE,
    total: tally(total, totalRight),
    date: tally(
      dates.length,
      !!receipt?.dateText && plain(dates.join("")).includes(plain(receipt.dateText)),
    ),
    merchant: tally(
      names.length,
      [...names, names.join("")].some((name) => isNear(name, receipt?.merchant)),
    ),
    balanced: tally(items, receipt?.balanced === true),
    "balanced and right": tally(
      items && receipt?.balanced,
      (totalRight || total == null) &&
        amountsRight === amounts.length &&
        amountsRight === charged.length,
    ),
  };
}
