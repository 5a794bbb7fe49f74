import type { Align } from "./sheet.ts";

export type Family = "latex" | "journal" | "accounts" | "office" | "screen" | "report" | "till";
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
  /** The stripes start in the header, unless it has a fill of its own. */
  stripedHeader: boolean;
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
