// An item's name, count and unit price, from its own line and those around it.
import type { Box } from "../image/bitmap.ts";
import { unionOf } from "../image/geometry.ts";
import type { Entry } from "./entries.ts";
import type { Line } from "./lines.ts";
import { figuresIn, type Notation, UNIT } from "./money.ts";
import { plainWords } from "./roles.ts";

export interface Item {
  name: string | null;
  quantity: number | null;
  unitPrice: number | null;
  value: number;
  page: number;
  box: Box;
}

const HEADINGS = new Set(
  `qty quan quantity description descript desc item items price amount amt total rate unit particulars product
  menge artikel preis bezeichnung qte designation prix cant descripcion precio importe qta descrizione prezzo qtd
  descricao preco valor date time table cashier server guests order check invoice receipt sale sales eur euro`.split(
    /\s+/,
  ),
);
const UNITS = String.raw`(?:x|×|\*|@|pcs?|ea|stk|st|un|kg|lbs?|g|l|ltr|h|hrs?)`;
const COUNT = String.raw`\d{1,3}(?:[.,]\d{1,3})?`;
const LEADING_COUNT = new RegExp(
  String.raw`^(?:\S )?(?<count>${COUNT})(?: ?${UNITS}(?: |$)| (?!%)|$)|^(?<glued>[1-9])(?=\p{Lu}\p{L}{2})`,
  "iu",
);
/** Words of a line that are no part of a name: numbers, codes, units, signs and currencies. */
const FILLER = new RegExp(
  String.raw`^(?:[^\p{L}]*|[^\p{L}]*(?:${UNITS}|each|for|at|rm|rs|r|eur|usd|chf|aed)[^\p{L}]*(?:\/\p{L}+)?)$`,
  "iu",
);

const BARE_COUNT = / (\d{1,2})$/;
const SIZE = /^[\d.,]+(?:l|g|kg|lb)$/i;

const isName = (text: string): boolean =>
  text
    .split(" ")
    .some(
      (word) => !FILLER.test(word) && /\p{L}{2}/u.test(word) && !/^\p{L}{0,3}\d{4}/u.test(word),
    );
const isHeading = ({ text }: Line): boolean => {
  const words = plainWords(text);
  return (
    words.filter((word) => HEADINGS.has(word)).length >= words.length / 2 || /\d[:/]\d\d/.test(text)
  );
};

/** `priced` holds the indexes of all lines that have an amount of their own. */
export function itemsOf(
  entries: Entry[],
  lines: Line[],
  priced: Set<number>,
  notation: Notation,
): Item[] {
  const free = (index: number): Line | undefined => (priced.has(index) ? undefined : lines[index]);
  const names = (index: number): boolean => {
    const line = free(index);
    return line !== undefined && isName(line.text) && !isHeading(line);
  };
  const isRate = (index: number): boolean => {
    const line = free(index);
    return line !== undefined && !isName(line.text);
  };
  // A till that gives the name a line of its own puts it always above the figures, or always below.
  const nameless = entries.filter(({ label }) => !isName(label));
  const votes = (side: number): number =>
    nameless.filter(({ index }) => names(index + side)).length;
  const side = votes(1) > votes(-1) ? 1 : -1;
  const ending = entries.filter(({ label }) => BARE_COUNT.test(label));
  const countsLast =
    ending.length > entries.length / 2 && (ending.length > 1 || ending[0].label.endsWith(" 1"));
  return entries.map((entry) => {
    const { index, label, value } = entry;
    const { row, page } = lines[index];
    const apart = [index + side, index - side, index - 2].find(names);
    const wrapped = [-3, -2, -1, 1, 2, 3]
      .map((offset) => index + offset)
      .filter(
        (at) => row !== null && lines[at]?.row === row && lines[at].page === page && names(at),
      );
    const named =
      wrapped.length > 0 ? wrapped : isName(label) || apart === undefined ? [] : [apart];
    const own = [index, ...named].sort((a, b) => a - b);
    const texts = own.map((at) => (at === index ? label : lines[at].text));
    const rates = [index + 1, index - 1].filter(isRate);
    const rate = [index, ...rates]
      .map((at) => ({ at, found: rateIn(at === index ? label : lines[at].text, value, notation) }))
      .find(({ found }) => found);
    const count = rate?.found?.quantity ?? countIn(label, countsLast) ?? countIn(texts[0], false);
    const unitPrice = rate?.found?.unitPrice ?? null;
    const boxes = [...own, rate?.at ?? index].map((at) => lines[at].box);
    return {
      name:
        texts
          .map((text) => nameIn(text, count, unitPrice))
          .filter(isName)
          .join(" ") || null,
      quantity: count,
      unitPrice,
      value,
      page,
      box: unionOf(boxes),
    };
  });
}

const numberOf = (text: string): number => Number(text.replace(",", "."));

/** A bare number after a name is its count only in a column of counts. */
function countIn(label: string, inColumn: boolean): number | null {
  const { count, glued } = LEADING_COUNT.exec(label)?.groups ?? {};
  const last = /(?: [x×] ?(\d{1,2})| (\d{1,2}) ?[x×])$/i.exec(label);
  const bare = inColumn ? BARE_COUNT.exec(label)?.[1] : undefined;
  const text = count ?? glued ?? last?.[1] ?? last?.[2] ?? bare;
  return text === undefined || numberOf(text) === 0 ? null : numberOf(text);
}

/** Two printed numbers whose product is the amount, to the nearest coin. */
function rateIn(
  text: string,
  amount: number,
  notation: Notation,
): { quantity: number | null; unitPrice: number } | null {
  // In `2 300,00` the space may set off thousands, or a count.
  const prices = [text.replace(/(?<=\d) (?=\d)/g, "|"), text]
    .flatMap((own) => figuresIn(own, notation))
    .filter(({ sure, value }) => sure || value % 10 !== 0 || value === amount)
    .reverse();
  const coin = UNIT / 10 ** notation.decimals;
  const counts = [...text.matchAll(/(?<![\d.,])\d{1,4}(?:[.,]\d{1,3})?(?![\d%])/g)].reverse();
  for (const { value, from, to } of prices) {
    const count = counts.find(
      (match) =>
        (match.index < from || match.index >= to) &&
        Math.abs(numberOf(match[0]) * Math.abs(value) - Math.abs(amount)) < coin,
    );
    if (count) return { quantity: numberOf(count[0]), unitPrice: value };
  }
  return prices.some(({ value, sure }) => sure && value === amount)
    ? { quantity: null, unitPrice: amount }
    : null;
}

/** Without the count before it, product codes, and the columns of figures after it. */
function nameIn(text: string, count: number | null, unitPrice: number | null): string {
  const words = text
    .replace(LEADING_COUNT, "")
    .replace(/\(?\d* ?@ ?\S?[\d.,]+\)?| [aà] \d+[.,]\d\d\b/, " ")
    .trim()
    .split(/ +/)
    .filter((word) => !/^\d{5,}\p{Lu}{0,2}$/u.test(word));
  const columns = 1 + words.findLastIndex((word) => !FILLER.test(word) || SIZE.test(word));
  const price = words.findIndex((word, at) => at >= columns && /\d[.,]\d\d/.test(word));
  if (price > 0) words.length = price;
  // Any other number, as in `Size 42`, is part of the name.
  const numbers = [count, unitPrice && unitPrice / UNIT];
  while (words.length > Math.max(1, columns)) {
    const number = /[\d.,]+/.exec(words[words.length - 1])?.[0];
    const known = number ? numbers.indexOf(numberOf(number)) : numbers.length;
    if (known < 0) break;
    numbers.splice(known, 1);
    words.pop();
  }
  return words.join(" ").replace(/^[^\p{L}\d(=+@<"']+|[\s.:…-]+$/gu, "");
}
