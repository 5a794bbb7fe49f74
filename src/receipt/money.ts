// Amounts are whole thousandths of the currency's unit, so that sums are exact.

export const UNIT = 1000;

/** How a receipt writes its amounts. Without `settled`, its `1.234` could be either of two sums. */
export interface Notation {
  decimals: 0 | 2 | 3;
  settled: boolean;
  /** Where it has two decimals. */
  point?: string;
  /** Whether a currency sign stands before most amounts. */
  signed?: boolean;
  /** Whether a total shows that thousands are set off by spaces. */
  spaced?: boolean;
}

/** An amount in a line's text. */
export interface Figure {
  value: number;
  from: number;
  to: number;
  /** Whether it is written as this receipt writes money, and not just as some number. */
  sure: boolean;
  /** What else the print could have said. */
  readings: number[];
}

const SIGN = /[$£€¥￥₹]/;
/** Digits in groups of three or in none, any decimals, and a minus, bracket or currency sign around them. */
const NUMBER =
  /(?<![\d.,/]|\d[-:])(?<open>[-−(] ?)?(?<sign>[$£€¥￥₹] ?)?(?<minus>[-−])?(?<whole>\d{1,3}(?<mark>[.,'’ ])\d{3}(?:\k<mark>\d{3}){0,2}(?!\d|[.,]\d{3})|\d{1,3}(?:,\d\d){1,2},\d{3}(?!\d)|\d{0,10})(?:(?<point>[.,:])(?<fraction>\d{1,3}))?(?![\d/]|[-.,:]\d| ?%)(?<close> ?€?\)| ?€?[-−](?![-\d\p{L}])| ?CR\b)?/gu;

/** Mends what readers do to digits: letters that look like them, and spaces beside the point. */
export function mendDigits(text: string): string {
  return text
    .replace(
      /(?<![\p{L}\d])[\dOoIl]*\d[\dOoIl]*[.,][\dOoIl]{2}(?![\p{L}\d])|(?<![\p{L}\d])[Oo][.,]\d[\dOo]\b/gu,
      (amount) => amount.replace(/[Oo]/g, "0").replace(/[Il]/g, "1"),
    )
    .replace(
      /(?<=(?<![\d.,/])\d+)(?: ([.,]) ?|([.,]) |([.,]) ?[.,]|·)(?=\d\d(?![\d.,:/]))/g,
      (_, a, b, c) => a ?? b ?? c ?? ".",
    )
    .replace(/(?<= \d{2,})O$/, "0")
    .replace(/(?<= )[.·•](?=\d+[.,]\d\d\b)/g, "")
    .replace(/(?<=^| )[S§](?=\d+[.,]\d\d\b)/g, "$");
}

export function figuresIn(text: string, notation: Notation): Figure[] {
  const { decimals } = notation;
  const figures: Figure[] = [];
  const pattern = new RegExp(NUMBER);
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const { open, sign, minus, mark, point, close, ...digits } = match.groups ?? {};
    let { whole, fraction = "" } = digits;
    if (whole === "" && fraction.length !== 2) {
      pattern.lastIndex = match.index + 1;
      continue;
    }
    // Those who write a point seldom group by spaces, so `2 300.00` is a count and a price.
    if (mark === " " && point === "." && !sign && !notation.spaced) {
      pattern.lastIndex = match.index + match[0].lastIndexOf(" ", match[0].indexOf("."));
      continue;
    }
    // In `1.250` the mark is a point, where amounts have three decimals.
    if (decimals === 3 && !point && /^\d+[.,]\d+$/.test(whole))
      [whole, fraction] = whole.split(mark);
    // In `12,901` at the end of a line, a tax code has run into the amount.
    if (
      mark === notation.point &&
      !point &&
      /^\d+[.,]\d+$/.test(whole) &&
      pattern.lastIndex === text.length
    )
      [whole, fraction] = whole.slice(0, -1).split(mark);
    const size = Number(whole.replace(/\D/g, "")) * UNIT + Number(fraction.padEnd(3, "0"));
    const dashed = /[-−]$/.test(open ?? "") && !/[\p{L}\d-]/u.test(text[match.index - 1] ?? "");
    const negative = dashed || minus || (close && (!close.endsWith(")") || open?.startsWith("(")));
    const value = negative && size > 0 ? -size : size;
    const readings = [];
    // A point that was lost, a currency sign taken for a digit, and a count that stood close to the price.
    if (fraction === "" && decimals === 2 && size >= 100 * UNIT) readings.push(value / 100);
    if (!sign && notation.signed && /^[3-9]\d/.test(whole))
      readings.push(value % (10 ** (whole.replace(/\D/g, "").length - 1) * UNIT));
    if (mark === " ") readings.push(value % (1000 * UNIT));
    if (value < 0) readings.push(-value);
    const sure =
      point !== ":" && (fraction.length === decimals || (fraction === "" && SIGN.test(sign ?? "")));
    figures.push({ value, from: match.index, to: pattern.lastIndex, sure, readings });
  }
  return figures;
}

/** `digits` is the number of decimals that the currency or the locale gives `1.234`, where one is known. */
export function notationOf(texts: string[], digits: (mark: string) => 0 | 3 | null): Notation {
  const endings = texts.map(
    (text) => /(?<![\d/:-]|\d[.,])[\d.,]*\d(?=\D{0,6}$)/.exec(text)?.[0] ?? "",
  );
  const count = (pattern: RegExp): number =>
    endings.filter((ending) => pattern.test(ending)).length;
  const [cents, threes] = [count(/^\d*(?:[.,]\d{3})*[.,]\d\d$/), count(/^\d{1,3}(?:[.,]\d{3})+$/)];
  if (cents > 0 && cents >= threes / 2)
    return {
      decimals: 2,
      settled: true,
      point: count(/,\d\d$/) > cents / 2 ? "," : ".",
      spaced: texts.some((text) => /total\D*\d{1,3} \d{3}\.\d\d/i.test(text)),
      signed: texts.filter((text) => /[$£€]\d/.test(text)).length > cents / 2,
    };
  if (threes === 0 || count(/[.,]\d{3}[.,]\d{3}$/) > 0) return { decimals: 0, settled: true };
  if (count(/^0[.,]\d{3}$/) > 0) return { decimals: 3, settled: true };
  const mark = count(/\.\d{3}$/) > threes / 2 ? "." : ",";
  const known = digits(mark);
  return { decimals: known ?? 0, settled: known !== null || mark === "," };
}

/** A signed decimal with a point, or null where the print does not settle it. */
export function moneyText(value: number, { decimals, settled }: Notation): string | null {
  if (!settled && Math.abs(value) >= 1000 * UNIT) return null;
  const digits = String(Math.abs(value)).padStart(4, "0");
  const fraction = digits.slice(-3).replace(/0+$/, "").padEnd(decimals, "0");
  return (value < 0 ? "-" : "") + digits.slice(0, -3) + (fraction && `.${fraction}`);
}
