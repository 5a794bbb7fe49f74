import type { Random } from "./random.ts";
import type { Align } from "./sheet.ts";

export type Family = "latex" | "journal" | "accounts" | "office" | "screen" | "report";
export type VerticalAlign = "top" | "middle" | "bottom";

/** How a table is typeset. Lengths are in ems, and tones are grey levels. */
export interface Style {
  family: Family;
  font: string;
  /** Pixels to the em. */
  size: number;
  lineHeight: number;
  rowPadding: number;
  headerPadding: number;
  /** Extra room on each side of a rule, as booktabs leaves. */
  rulePadding: number;
  /** Extra room above the first body row and below the last. */
  bodyMargins: [number, number];
  tallRowChance: number;
  /** How far text sits below the middle of its line. */
  baselineShift: number;
  /** How far rules reach past the outer columns' text. */
  edgePadding: number;
  /** Room above a section or group. */
  spacer: number;
  gutter: number;
  /** The share of gutters with a width of their own. */
  unevenGutters: number;
  flushEdges: boolean;
  wrapWidth: number;
  headerWrapWidth: number;
  hangingIndent: number;
  indent: number;
  stretch: "none" | "even" | "first" | "equal" | "random";
  stretchTo: number;
  stubAlign: Align;
  textAlign: Align;
  numberAlign: Align | "decimal";
  headerAlign: Align | "column";
  groupAlign: Align;
  sectionAlign: Align;
  /** That a column is aligned unlike the others of its kind. */
  strayAlignChance: number;
  bodyVertical: VerticalAlign;
  headerVertical: VerticalAlign;
  spanVertical: VerticalAlign;
  rowRules: "none" | "header" | "groups" | "all" | "totals";
  colRules: "none" | "first" | "some" | "inner" | "all";
  outerRules: boolean;
  openTop: boolean;
  /** Rules under the headings of column groups. */
  groupRules: "none" | "trimmed" | "joined" | "full";
  ruleWidth: number;
  heavyRuleWidth: number;
  doubleRules: boolean;
  dottedRules: boolean;
  ruleTone: number;
  innerRuleTone: number;
  textTone: number;
  bodyFill: number | null;
  headerFill: number | null;
  sectionFill: number | null;
  stripeFill: number | null;
  stubFill: number | null;
  highlightChance: number;
  /** The share of value columns with a shade of their own. */
  shadedColumns: number;
  boldHeader: boolean;
  sectionFace: "plain" | "bold" | "italic";
  mergeSections: boolean;
  mergeGroups: boolean;
  /** Currency signs stand at the cell's left edge, away from their numbers. */
  flushCurrency: boolean;
  leaders: boolean;
}

// biome-ignore format: lists of names
const FONTS = {
  tex: ["CMU Serif", "CMU Serif", "CMU Serif", "Nimbus Roman", "Nimbus Roman", "Nimbus Roman",
    "Linux Libertine O", "Charis SIL", "P052", "STIXGeneral", "CMU Sans Serif"],
  serif: ["Liberation Serif", "Liberation Serif", "Nimbus Roman", "P052", "Caladea", "Charis SIL", "C059",
    "EB Garamond", "PT Serif", "Noto Serif", "STIXGeneral", "Linux Libertine O", "URW Bookman", "DejaVu Serif"],
  sans: ["Liberation Sans", "Liberation Sans", "Liberation Sans", "Nimbus Sans", "Nimbus Sans", "Carlito",
    "Carlito", "Open Sans", "Lato", "Roboto", "PT Sans", "Cabin", "DejaVu Sans", "Noto Sans", "CMU Bright",
    "Liberation Sans Narrow", "Roboto Condensed", "Linux Biolinum O", "URW Gothic"],
  mono: ["Liberation Mono", "Nimbus Mono PS", "DejaVu Sans Mono", "CMU Typewriter Text"],
};
export const FALLBACK_FONTS = ["DejaVu Sans", "WenQuanYi Micro Hei"];
export const REQUIRED_FONTS = [...new Set([...Object.values(FONTS).flat(), ...FALLBACK_FONTS])];

export function drawStyle(random: Random, family: Family): Style {
  const base = baseStyle(random, family);
  // A few tables mix every option freely, so that no habit of a family becomes a law.
  return random.chance(0.07) ? base : { ...base, ...FAMILIES[family](random) };
}

function tone(random: Random, chance: number, low: number, high: number): number | null {
  return random.chance(chance) ? random.integer(low, high) : null;
}

function baseStyle(random: Random, family: Family): Style {
  const ruleTone = random.chance(0.7) ? 0 : random.integer(30, 170);
  const ruleWidth = random.logBetween(0.035, 0.1);
  return {
    family,
    font: random.pick(FONTS[random.weighted({ serif: 4, sans: 6, mono: 0.4 })]),
    size: random.chance(0.25) ? random.between(7.5, 10) : random.between(11, 20),
    lineHeight: random.chance(0.12) ? random.between(1.35, 1.7) : random.between(1.08, 1.35),
    rowPadding: random.chance(0.15) ? random.between(0, 0.15) : random.logBetween(0.15, 1.1),
    headerPadding: random.chance(0.5) ? 0 : random.between(0, 0.7),
    rulePadding: random.chance(0.5) ? 0 : random.between(0.1, 0.5),
    bodyMargins: [0.18, 0.12].map((chance) =>
      random.chance(chance) ? random.between(0.2, 1.3) : 0,
    ) as [number, number],
    tallRowChance: random.chance(0.06) ? 0.25 : 0,
    baselineShift: random.between(-0.09, 0.09),
    edgePadding: random.chance(0.15) ? random.logBetween(0.3, 4) : 0,
    spacer: random.chance(0.2) ? random.between(0.3, 1.4) : 0,
    gutter: random.logBetween(0.6, 2.4),
    unevenGutters: random.chance(0.2) ? 0.4 : 0,
    flushEdges: random.chance(0.3),
    wrapWidth: random.logBetween(6, 30),
    headerWrapWidth: random.chance(0.6) ? random.between(3, 10) : 22,
    hangingIndent: random.chance(0.25) ? random.between(0.5, 1.2) : 0,
    indent: random.chance(0.85) ? random.between(0.5, 1.3) : 0,
    stretch: random.weighted({ none: 4, even: 3, first: 1, equal: 1.5, random: 1.5 }),
    stretchTo: random.between(26, 62),
    stubAlign: random.weighted({ left: 8, center: 2, right: 0.2 }),
    textAlign: random.weighted({ left: 6, center: 4 }),
    numberAlign: random.weighted({ left: 2, center: 4, right: 3, decimal: 1 }),
    headerAlign: random.weighted({ column: 6, center: 4, left: 0.4 }),
    groupAlign: random.weighted({ center: 9, left: 1 }),
    sectionAlign: random.weighted({ left: 8, center: 2 }),
    bodyVertical: random.weighted({ top: 6, middle: 3, bottom: 1 }),
    headerVertical: random.weighted({ top: 4, middle: 4, bottom: 3 }),
    spanVertical: random.weighted({ top: 4, middle: 6 }),
    rowRules: random.weighted({ none: 1, header: 4, groups: 2, all: 3 }),
    colRules: random.weighted({ none: 6, first: 0.5, some: 1, inner: 1, all: 2 }),
    outerRules: random.chance(0.85),
    openTop: random.chance(0.07),
    strayAlignChance: 0.04,
    groupRules: random.weighted({ none: 3.5, trimmed: 5, joined: 2, full: 1 }),
    ruleWidth,
    heavyRuleWidth: ruleWidth * random.pick([1, 1, 1.6, 2.2]),
    doubleRules: random.chance(0.04),
    dottedRules: random.chance(0.04),
    ruleTone,
    innerRuleTone: random.chance(0.75) ? ruleTone : random.integer(120, 220),
    textTone: random.chance(0.7) ? 0 : random.integer(20, 110),
    bodyFill: tone(random, 0.06, 190, 248) ?? tone(random, 0.008, 40, 130),
    headerFill: tone(random, 0.15, 165, 240) ?? tone(random, 0.07, 0, 120),
    sectionFill: tone(random, 0.12, 190, 240) ?? tone(random, 0.015, 20, 130),
    stripeFill: tone(random, 0.12, 205, 246),
    stubFill: tone(random, 0.04, 190, 240) ?? tone(random, 0.015, 20, 130),
    shadedColumns: random.chance(0.06) ? random.between(0.2, 0.8) : 0,
    highlightChance: random.chance(0.07) ? random.between(0.05, 0.3) : 0,
    boldHeader: random.chance(0.6),
    sectionFace: random.weighted({ plain: 4, bold: 4, italic: 2 }),
    mergeSections: random.chance(0.45),
    mergeGroups: random.chance(0.6),
    flushCurrency: random.chance(0.3),
    leaders: random.chance(0.02),
  };
}

const UNFILLED = { bodyFill: null, headerFill: null, stripeFill: null, stubFill: null };

const FAMILIES: Record<Family, (random: Random) => Partial<Style>> = {
  latex: (random) => {
    const booktabs = random.chance(0.55);
    return {
      ...(random.chance(0.92) ? UNFILLED : {}),
      font: random.pick(FONTS.tex),
      size: random.chance(0.1) ? random.between(8, 11) : random.between(13, 21),
      lineHeight: random.chance(0.08) ? random.between(1.3, 1.8) : random.between(1.15, 1.25),
      bodyMargins: [0, 0],
      tallRowChance: 0,
      edgePadding: 0,
      rowPadding: random.chance(0.6) ? random.between(0, 0.08) : random.between(0.1, 0.7),
      headerPadding: 0,
      rulePadding: booktabs ? random.between(0.2, 0.35) : random.between(0, 0.05),
      spacer: random.chance(0.08) ? random.between(0.3, 0.8) : 0,
      gutter: random.chance(0.6) ? random.between(1.1, 1.5) : random.logBetween(0.5, 2.5),
      flushEdges: booktabs && random.chance(0.2),
      wrapWidth: random.between(14, 34),
      headerWrapWidth: random.chance(0.85) ? 30 : random.between(3, 8),
      hangingIndent: 0,
      stretch: random.weighted({ none: 9, even: 0.7, equal: 0.4 }),
      stubAlign: random.weighted({ left: 6, center: 4, right: 0.2 }),
      textAlign: random.weighted({ left: 4, center: 6 }),
      numberAlign: random.weighted({ center: 7, right: 1.8, left: 1.2 }),
      headerAlign: random.weighted({ column: 8, center: 2 }),
      groupAlign: "center",
      sectionAlign: random.weighted({ left: 5, center: 5 }),
      headerVertical: random.weighted({ top: 2, middle: 6, bottom: 2.5 }),
      spanVertical: random.weighted({ top: 2, middle: 8 }),
      rowRules: random.weighted({ header: 4, groups: 5, all: booktabs ? 0.5 : 6 }),
      colRules: booktabs
        ? random.weighted({ none: 7.4, first: 0.7, some: 1.9 })
        : random.weighted({ none: 2, first: 1, some: 3.2, inner: 1.5, all: 5 }),
      outerRules: random.chance(0.88),
      ruleWidth: random.between(0.04, 0.06),
      heavyRuleWidth: booktabs ? 0.09 : 0.05,
      doubleRules: !booktabs && random.chance(0.2),
      ruleTone: 0,
      innerRuleTone: 0,
      textTone: 0,
      boldHeader: random.chance(0.5),
      mergeSections: random.chance(0.9),
      mergeGroups: true,
      flushCurrency: false,
      leaders: false,
    };
  },
  journal: (random) => ({
    size: random.chance(0.45) ? random.between(7, 9.5) : random.between(12, 19),
    rowRules: random.weighted({ header: 7, groups: 1, all: 2 }),
    colRules: random.weighted({ none: 12, all: 1 }),
    outerRules: random.chance(0.95),
    stretch: random.weighted({ none: 2, even: 6, equal: 1, random: 1.5 }),
    stretchTo: random.pick([30, 30, 45, 62]) * random.between(0.9, 1.1),
    flushEdges: random.chance(0.5),
    numberAlign: random.weighted({ left: 4, center: 5, right: 0.7, decimal: 1 }),
    groupAlign: random.weighted({ center: 7.5, left: 2.5 }),
    sectionAlign: random.weighted({ left: 9.3, center: 0.7 }),
    bodyVertical: random.weighted({ top: 8, middle: 2 }),
    headerVertical: random.weighted({ top: 5, middle: 3, bottom: 2 }),
    flushCurrency: false,
    ...(random.chance(0.15)
      ? { rowPadding: random.between(0, 0.2), hangingIndent: random.pick([0, 0.8, 1]) }
      : {}),
  }),
  accounts: (random) => {
    const striped = random.chance(0.55);
    return {
      ...UNFILLED,
      font: random.pick(random.chance(0.6) ? ["Liberation Sans", "Liberation Serif"] : FONTS.sans),
      size: random.between(10, 17),
      lineHeight: random.between(1.05, 1.25),
      rowPadding: random.logBetween(0.05, random.chance(0.2) ? 1.5 : 0.6),
      headerPadding: random.between(0, 0.3),
      rulePadding: random.between(0, 0.1),
      spacer: random.chance(0.55) ? random.between(0.5, 1.5) : 0,
      shadedColumns: !striped && random.chance(0.25) ? 0.35 : 0,
      gutter: random.between(0.4, 1.4),
      flushEdges: true,
      wrapWidth: random.between(14, 40),
      headerWrapWidth: random.between(4, 10),
      stretch: random.weighted({ first: 9, even: 1 }),
      stretchTo: random.between(42, 78),
      stubAlign: "left",
      numberAlign: "right",
      headerAlign: random.weighted({ center: 7, column: 3 }),
      groupAlign: random.weighted({ center: 8.5, right: 1.5 }),
      sectionAlign: random.weighted({ left: 9.6, center: 0.4 }),
      bodyVertical: random.weighted({ bottom: 8, top: 1, middle: 1 }),
      headerVertical: "bottom",
      rowRules: random.weighted({ totals: 7, all: 1.7, groups: 1.3 }),
      colRules: "none",
      outerRules: random.chance(0.1),
      groupRules: random.weighted({ trimmed: 9, none: 1 }),
      doubleRules: false,
      stripeFill: striped ? random.integer(215, 243) : null,
      sectionFill: null,
      highlightChance: 0,
      boldHeader: random.chance(0.85),
      mergeSections: random.chance(0.12),
      flushCurrency: random.chance(0.85),
      leaders: !striped && random.chance(0.2),
    };
  },
  office: (random) => ({
    rowRules: random.weighted({ all: 8.5, groups: 0.7, header: 1 }),
    colRules: random.weighted({ all: 9, inner: 0.6, first: 0.4 }),
    outerRules: true,
    flushEdges: false,
    rulePadding: 0,
    spacer: 0,
    gutter: random.logBetween(0.35, 1.6),
    groupRules: "joined",
    ...(random.chance(0.2) ? { lineHeight: random.between(1.4, 2.1), rowRules: "all" } : {}),
    ...(random.chance(0.06) ? { ruleWidth: 0.12, heavyRuleWidth: random.between(0.12, 0.25) } : {}),
    mergeSections: random.chance(0.7),
  }),
  screen: (random) => ({
    font: random.pick(FONTS.sans),
    size: random.between(11, 18),
    rowPadding: random.logBetween(0.25, 1.7),
    rowRules: random.weighted({ all: 7, header: 2, none: 1.5 }),
    colRules: random.weighted({ all: 5, none: 5 }),
    flushEdges: false,
    rulePadding: 0,
    spacer: 0,
    ruleTone: random.integer(150, 225),
    innerRuleTone: random.integer(170, 230),
    headerFill: tone(random, 0.45, 190, 245) ?? tone(random, 0.5, 10, 130),
    stripeFill: tone(random, 0.4, 215, 248),
    bodyVertical: random.weighted({ middle: 6, top: 3, bottom: 1.5 }),
    ...(random.chance(0.12)
      ? {
          bodyFill: random.integer(200, 235),
          ruleTone: 255,
          innerRuleTone: 255,
          ruleWidth: random.between(0.08, 0.3),
        }
      : {}),
  }),
  report: (random) => ({
    rowPadding: random.logBetween(0.02, 0.4),
    spacer: random.chance(0.6) ? random.between(0.5, 1.3) : 0,
    gutter: random.logBetween(0.5, 2),
    headerWrapWidth: random.between(3, 7),
    hangingIndent: random.between(0.4, 1.2),
    stubAlign: "left",
    numberAlign: "right",
    groupAlign: "center",
    sectionAlign: random.weighted({ left: 9, center: 1 }),
    bodyVertical: random.weighted({ bottom: 6, top: 4 }),
    headerVertical: random.weighted({ bottom: 7, middle: 3 }),
    rowRules: random.weighted({ header: 8, groups: 1, none: 1 }),
    colRules: random.weighted({ none: 7, inner: 2, first: 1, some: 0.5 }),
    mergeSections: random.chance(0.15),
    leaders: random.chance(0.25),
  }),
};
