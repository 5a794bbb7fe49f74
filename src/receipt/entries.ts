import type { Line } from "./lines.ts";
import { type Figure, figuresIn, type Notation, UNIT } from "./money.ts";
import { type Role, roleOf } from "./roles.ts";

/** A line that ends in an amount. */
export interface Entry {
  /** Into the receipt's lines. */
  index: number;
  /** The text before the amount. */
  label: string;
  role: Role;
  value: number;
  /** What else the amount could be. */
  readings: number[];
  /** Whether it counts only if the sums need it, because it is not written as money is. */
  doubtful: boolean;
}

export const sumOf = (entries: { value: number }[]): number =>
  entries.reduce((sum, { value }) => sum + value, 0);

/** A discount lowers the sum, whether or not it is printed with a minus. */
export const signed = (entry: Entry): Entry =>
  entry.role === "discount" ? { ...entry, value: -Math.abs(entry.value) } : entry;

/** What may follow an amount: a currency, and a tax letter or code. */
const TRAILER = /^(?: ?(?:[$£€¥￥₹]|[A-Z]{3}\b|kr\b\.?))?(?: ?\S{1,3}){0,2}$/;
/** A count and a price for each, with no amount after them. */
const RATE = /(?:[@à]|(?:^|[\s\d])[x×*]|for|\bat) ?(?:\p{Lu}{1,3} ?)?$/iu;
const PER_UNIT = /^ ?(?:€|EUR)? ?(?:\/|ea\b|each\b|x |×|@|kg\b|lb\b)/i;
/** Amounts stand in the right part of the paper. */
const LEAST_RIGHT = 0.55;

/** A tax summary gives the net and the gross beside the tax, which is the least of them. */
function taxAmong(figures: Figure[]): Figure {
  const amounts = figures.filter(({ sure, value }) => sure && value > 0);
  const last = figures[figures.length - 1];
  const isRate = ({ value }: Figure): boolean => figures.length > 1 && value % (UNIT / 2) === 0;
  return amounts.reduce(
    (least, own) => (own.value < least.value && !isRate(own) ? own : least),
    last,
  );
}

export function entriesOf(lines: Line[], notation: Notation): Entry[] {
  return lines.flatMap(({ text, right }, index): Entry[] => {
    const figures = figuresIn(text, notation);
    const ending = figures.filter(({ to }) => TRAILER.test(text.slice(to)));
    // A tax letter can be a digit, as in `12,00 1`.
    const last = ending.findLast(({ sure }) => sure) ?? ending.at(-1);
    const named = roleOf(text.slice(0, last?.from));
    const amounts = figures.filter(({ sure }) => sure);
    const summarised =
      named === "item" &&
      /^.{0,6}\d ?%/.test(text) &&
      !text.includes("-") &&
      !/\p{L}{3}/u.test(text);
    const role = summarised ? "tax" : named;
    const figure = role === "tax" && amounts.length > 0 ? taxAmong(amounts) : last;
    if (!figure) return [];
    const before = text.slice(0, figure.from).trim();
    const label =
      role === "tax" && !/\p{L}{2}|%/u.test(before) ? text.slice(figure.to).trim() : before;
    const isRate =
      (RATE.test(label) && right < 0.9) ||
      (label.includes("@") && right < 0.88) ||
      PER_UNIT.test(text.slice(figure.to));
    if (role === "item" && isRate) return [];
    // Where money has no decimals, a long number is a code and a small one a count.
    const whole = notation.decimals === 0;
    const unlikely =
      whole &&
      !/\d[.,' ]\d{3}|[$£€¥￥₹]/.test(text.slice(figure.from)) &&
      (figure.value < 10 * UNIT ||
        figure.value >= 1e6 * UNIT ||
        (/[#:.]$/.test(label) && role === "item"));
    const doubtful = !figure.sure || unlikely || (role === "item" && right < LEAST_RIGHT);
    if (doubtful && Math.abs(figure.value) >= 1e6 * UNIT) return [];
    const others = amounts.filter((other) => other !== figure).map(({ value }) => value);
    return [
      {
        index,
        label,
        role,
        value: figure.value,
        readings: [...figure.readings, ...others],
        doubtful,
      },
    ];
  });
}
