import { plainWords } from "./roles.ts";

const LANGUAGES = ["en", "de", "fr", "es", "it", "pt", "nl"];
let months: string[][] | undefined;

/** From 1, of a month's name or its first letters, or 0. */
function monthOf(name: string): number {
  months ??= LANGUAGES.map((language) => {
    const names = new Intl.DateTimeFormat(language, { month: "long", timeZone: "UTC" });
    return Array.from(
      { length: 12 },
      (_, month) => plainWords(names.format(Date.UTC(2000, month)))[0],
    );
  });
  const start = plainWords(name).join("");
  return (
    months.map((names) => 1 + names.findIndex((own) => own.startsWith(start))).find(Boolean) ?? 0
  );
}

const YEAR = String.raw`(?<year>(?:19|20)\d\d|\d\d(?![\d:]))`;
const NAME = String.raw`(?<name>\p{L}{3,10})\.?`;
const FORMS = [
  String.raw`(?<!\d)(?<year>(?:19|20)\d\d)[-/.年] ?(?<month>\d\d?)[-/.月] ?(?<day>\d\d?)`,
  String.raw`(?<![\d.,-])(?<first>\d\d?) ?(?<mark>[-/.]) ?(?<second>\d\d?) ?\k<mark> ?(?<year>(?:19|20)\d\d|\d\d(?=\d\d?:\d\d|(?![\d-]|[.,]\d)))`,
  String.raw`(?<=\d{4})(?<first>\d\d)(?<mark>/)(?<second>\d\d)/${YEAR}`,
  String.raw`(?<!\d)(?<day>\d\d?)(?:st|nd|rd|th|er)?[-/. ]{0,2}(?:de )?${NAME}[-/,'’ ]{0,3}(?:de )?${YEAR}`,
  String.raw`${NAME}[-/ ]?(?<day>\d\d?)(?:st|nd|rd|th)?[-/,.'’ ]{1,3}${YEAR}`,
].map((form) => new RegExp(form, "giu"));
/** Dates that are not the day of the sale. */
const OTHER_DAY =
  /\b(?:due|exp\w*|valid\w*|until|before|return\w*|since|fällig\w*|bis|échéance|vencimiento|scadenza|vencimento)\b\D{0,12}$/iu;

export interface PrintedDate {
  dateText: string;
  /** ISO 8601, or null where day and month could be either way round. */
  date: string | null;
}

function isoOf(year: number, month: number, day: number): string | null {
  const date = new Date(
    Date.UTC(year < 100 ? year + (year < 70 ? 2000 : 1900) : year, month - 1, day),
  );
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day
    ? date.toISOString().slice(0, 10)
    : null;
}

/** The order of the year, month and day in a locale's short dates, as in "dmy". */
function orderIn(locale: string): string {
  const parts = new Intl.DateTimeFormat(locale).formatToParts(0);
  return parts.map(({ type }) => (type === "literal" ? "" : type[0])).join("");
}

/** Each day that the print could mean, by its order. */
function readingsOf(groups: Record<string, string | undefined>): Record<string, string | null> {
  const [year, month, day, first, second] = ["year", "month", "day", "first", "second"].map(
    (part) => Number(groups[part]),
  );
  if (groups.name) return { dmy: isoOf(year, monthOf(groups.name), day) };
  if (groups.month) return { ymd: isoOf(year, month, day) };
  const dmy = isoOf(year, second, first);
  // Dots are not used with the month first.
  const mdy = groups.mark === "." && dmy ? null : isoOf(year, first, second);
  return { dmy, mdy, ymd: year < 100 && (dmy || mdy) ? isoOf(first, second, year) : null };
}

const endOf = (match: RegExpExecArray): number => match.index + match[0].length;

export function dateIn(texts: string[], locale: string | null): PrintedDate | null {
  const found = texts.flatMap((text) =>
    FORMS.flatMap((form) => [...text.replace(/\bJu1/gi, "Jul").replaceAll("~", "-").matchAll(form)])
      .map((match) => ({ match, readings: readingsOf(match.groups ?? {}) }))
      .filter(({ readings }) => Object.values(readings).some(Boolean))
      // In `1 Jul.30'11` the date is the one that runs on furthest.
      .filter(
        ({ match }, _, all) =>
          !all.some(
            (other) => other.match.index < endOf(match) && endOf(other.match) > endOf(match),
          ),
      )
      .sort((a, b) => a.match.index - b.match.index)
      .map(({ match, readings }) => ({
        dateText: match[0],
        readings,
        other: OTHER_DAY.test(text.slice(0, match.index)),
      })),
  );
  const chosen = found.find(({ other }) => !other);
  if (!chosen) return null;
  const { dmy, mdy, ymd } = chosen.readings;
  const possible = new Set((dmy || mdy ? [dmy, mdy] : [ymd]).filter(Boolean));
  const local = locale === null ? null : chosen.readings[orderIn(locale)];
  return {
    dateText: chosen.dateText,
    date: local ?? (possible.size === 1 ? ([...possible][0] ?? null) : null),
  };
}
