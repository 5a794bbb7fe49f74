// Where a receipt is from, which settles its currency and the order of its date.

/** What a country's receipts show and no other's do. The first that matches counts. */
const SIGNS_OF: Record<string, RegExp> = {
  US: /\b(?:A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY])[.,]? ?\d{5}\b|\b(?:California|Florida|Texas|New York|Nevada|USD)\b|US\$/,
  CA: /\b[A-Z]\d[A-Z] ?\d[A-Z]\d\b|\b(?:HST|PST|TPS|TVQ|CAD)\b/,
  MY: /SDN\.? ?BHD|\bRM ?\d|\(RM\)|\bMYR\b|\b(?:Kuala Lumpur|Selangor|Johor)\b/i,
  SG: /\b(?:Singapore|SGD|Pte\.? Ltd)\b/i,
  AU: /\b(?:ABN|AUD)\b/,
  GB: /£|\bGBP\b|\.co\.uk\b/,
  IN: /₹|\b(?:[CS]GST|GSTIN|INR)\b/,
  ID: /\bRp\.? ?\d|\b(?:IDR|Indonesia|Jakarta|Pajak|Kasir|Kembali|Terima kasih)\b/i,
  BR: /R\$|\b(?:CNPJ|BRL)\b/,
  MX: /\b(?:RFC|MXN|S\.?A\.? DE C\.?V)\b/,
  CH: /\bCHF\b/,
  AE: /\b(?:AED|Dubai|Abu Dhabi)\b/i,
  JP: /円|\bJPY\b/,
  US_PHONE: /\(\d{3}\) ?\d{3}-\d{4}|\b\d{3}-\d{3}-\d{4}\b/,
};

const DOLLARS = {
  US: "USD",
  CA: "CAD",
  AU: "AUD",
  NZ: "NZD",
  SG: "SGD",
  HK: "HKD",
  MX: "MXN",
  AR: "ARS",
  CL: "CLP",
  CO: "COP",
};
const RUPEES = { IN: "INR", PK: "PKR", LK: "LKR", NP: "NPR" };

/** A sign, and its currency or that of each country that uses it. */
const SYMBOLS: [RegExp, string | Record<string, string>][] = [
  [/€|\beuro?s?\b/gi, "EUR"],
  [/£/g, "GBP"],
  [/R\$/g, "BRL"],
  [/US ?\$/g, "USD"],
  [/\bRM(?![A-Za-z])/g, "MYR"],
  [/\bRp(?![a-z])/g, "IDR"],
  [/₹/g, "INR"],
  [/円/g, "JPY"],
  [/zł/g, "PLN"],
  [/(?<![A-Z])\$/g, DOLLARS],
  [/[¥￥]/g, { JP: "JPY", CN: "CNY" }],
  [/\bRs(?![a-z])/g, RUPEES],
  [/\bkr\b/gi, { DK: "DKK", NO: "NOK", SE: "SEK", IS: "ISK" }],
  [/\bR(?=\d+[.,]\d\d)/g, { ZA: "ZAR" }],
];
/** Codes that are no everyday word. */
const CODES =
  /\b(?:USD|GBP|CHF|CAD|AUD|NZD|SGD|HKD|MYR|IDR|INR|JPY|CNY|KRW|THB|PHP|VND|AED|SAR|QAR|KWD|BHD(?= ?\d)|OMR|JOD|TND|EGP|ZAR|KES|BRL|MXN|CLP|SEK|NOK|DKK|PLN|CZK|HUF)(?![A-Za-z])/g;

export interface Place {
  /** The caller's, or else one that the print points to. */
  locale: string | null;
  currency: string | null;
  /** Whether an address, a telephone number or a tax points to a country. */
  shown: boolean;
}

export function placeOf(text: string, given: string | undefined): Place {
  const shown = Object.keys(SIGNS_OF)
    .find((country) => SIGNS_OF[country].test(text))
    ?.slice(0, 2);
  const chosen = given ? new Intl.Locale(given).maximize().region : undefined;
  const mentions: (string | null)[] = [...(text.match(CODES) ?? [])];
  for (const [pattern, meaning] of SYMBOLS) {
    const currency =
      typeof meaning === "string"
        ? meaning
        : (meaning[chosen ?? ""] ?? meaning[shown ?? ""] ?? null);
    mentions.push(...(text.match(pattern) ?? []).map(() => currency));
  }
  // A reader now and then takes one sign for another, so the most frequent counts.
  const count = (currency: string | null): number =>
    mentions.filter((other) => other === currency).length;
  const [commonest = null] = [...new Set(mentions)].sort((a, b) => count(b) - count(a));
  const currency = commonest ?? text.match(CODES)?.[0] ?? null;
  const implied = shown
    ? new Intl.Locale(`und-${shown}`).maximize().baseName
    : currency === "EUR"
      ? "de"
      : null;
  return { locale: given ?? implied, currency, shown: shown !== undefined };
}

/** How many decimals `1.234` or `1,234` has here, or null if nothing says. */
export function decimalsAfter(mark: string, { locale, currency }: Place): 0 | 3 | null {
  if (currency) {
    const { maximumFractionDigits } = new Intl.NumberFormat("en", {
      style: "currency",
      currency,
    }).resolvedOptions();
    return maximumFractionDigits === 3 ? 3 : 0;
  }
  if (locale === null) return null;
  // Where a country's prices have no cents, nobody prints three decimals.
  if (/-(?:ID|VN|CL|CO|JP|KR)\b/.test(new Intl.Locale(locale).maximize().baseName)) return 0;
  const point = new Intl.NumberFormat(locale)
    .formatToParts(0.5)
    .find(({ type }) => type === "decimal");
  return point?.value === mark ? 3 : 0;
}
