// Decides which cells a spreadsheet may hold as numbers. Whatever is in doubt stays text.
import { type Sheet, slotTexts } from "./slots.ts";

export interface Figure {
  value: number;
  /** Excel's number format, which shows the value with its printed decimals, signs and unit. */
  format: string;
}

const MARKS = [".", ","] as const;
/** A decimal mark. */
type Mark = (typeof MARKS)[number];

/** The whole part and the decimals. Commas may also group as in India: 1,23,456. */
const DIGITS: Record<Mark, RegExp> = {
  ".": /^(0?|[1-9]\d*|[1-9]\d{0,2}(?:(?:,\d\d)*,\d{3}|(?:,\d{3})+|(?:['’\s]\d{3})+))(?:\.(\d+))?$/,
  ",": /^(0|[1-9]\d*|[1-9]\d{0,2}(?:(?:\.\d{3})+|(?:['’\s]\d{3})+))(?:,(\d+))?$/,
};
const PRINTED =
  /^(?<before>[-−–+(]?(?:\p{Sc}\s?[-−–(]?)?)(?<digits>\.?\d(?:[\d.,'’\s]*\d)?)(?<after>[-)]?(?:\s?[%\p{Sc}])?\)?)$/u;
/** The ways to sign a number, as what stands before and after it. */
const SIGNS = ["", "+", "-", "()"];
/** Excel keeps no more, and rounds the rest away. */
const MAX_DIGITS = 15;

function figureOf(text: string, mark: Mark): Figure | null {
  const { before, digits, after } = PRINTED.exec(text)?.groups ?? {};
  const [, whole, decimals = ""] = DIGITS[mark].exec(digits ?? "?") ?? [];
  if (whole === undefined) return null;
  const sign = (before + after).replace(/[−–]/g, "-").replace(/[^-+()]/g, "");
  const integer = whole.replace(/\D/g, "");
  if (!SIGNS.includes(sign) || (integer + decimals).length > MAX_DIGITS) return null;
  // A dash after a whole number starts a range, and a plus before a long one dials it.
  if ((after.startsWith("-") && !decimals) || /^\+\d[\d\s]{6,}$/.test(text)) return null;

  const quoted = (affix: string): string => affix.replace(/[^%]+/g, '"$&"');
  const body =
    (integer === whole ? "0" : "#,##0") + (decimals && `.${"0".repeat(decimals.length)}`);
  const [unsigned, printed] = [/[-−–+()]/g, /$/].map(
    (drop) => quoted(before.replace(drop, "")) + body + quoted(after.replace(drop, "")),
  );
  const negative = sign === "-" || sign === "()";
  return {
    value: Number(`${negative ? "-" : ""}0${integer}.${decimals}e${after.includes("%") ? -2 : 0}`),
    format:
      sign === "" ? unsigned : negative ? `${unsigned};${printed}` : `${printed};-${unsigned}`,
  };
}

/** The decimal mark that some of these texts need, if none needs the other. */
function markNeededBy(texts: string[]): Mark | undefined {
  const needed = MARKS.filter((mark, index) =>
    texts.some((text) => figureOf(text, mark) && !figureOf(text, MARKS[1 - index])),
  );
  return needed.length === 1 ? needed[0] : undefined;
}

function markOf(locale: string | undefined): Mark | undefined {
  const half = locale && new Intl.NumberFormat(locale, { numberingSystem: "latn" }).format(0.5);
  return MARKS.find((mark) => half?.includes(mark));
}

/** `[row][col]`, with null for text. `1,204` is settled by its column, the locale or its table. */
export function figuresOf(sheet: Sheet, locale?: string): (Figure | null)[][] {
  const texts = slotTexts(sheet).map((row, index) =>
    index < sheet.headerRows ? row.fill("") : row,
  );
  const usual = markOf(locale) ?? markNeededBy(texts.flat());
  const columns = Array.from({ length: sheet.cols }, (_, col) => {
    const column = texts.map((row) => row[col]);
    return {
      mark: markNeededBy(column) ?? usual,
      codeLengths: new Set(
        column.filter((text) => /^0\d+$/.test(text)).map(({ length }) => length),
      ),
      hasUnbracketed: column.some((text) => PRINTED.test(text) && !text.includes("(")),
    };
  });
  return texts.map((row) =>
    row.map((text, col) => {
      const { mark, codeLengths, hasUnbracketed } = columns[col];
      // 120 under 007 is a code too.
      if (/^\d+$/.test(text) && codeLengths.has(text.length)) return null;
      // Brackets also hold standard errors, in rows with no label, and shares, in columns of their own.
      if (text.includes("(") && !(hasUnbracketed && row[0] !== "")) return null;
      const [point, comma] = MARKS.map((own) => figureOf(text, own));
      if (!point || !comma || point.value === comma.value) return point ?? comma;
      return mark ? figureOf(text, mark) : null;
    }),
  );
}
