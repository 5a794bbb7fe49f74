import type { Box } from "../../src/image/bitmap.ts";
import { type Random, times } from "./random.ts";
import type { Rules } from "./rules.ts";
import { type Align, cellsOf, isNumeric, type Sheet, type SheetCell } from "./sheet.ts";
import type { Style, VerticalAlign } from "./style.ts";
import { measurer, sizeOf, wrap } from "./type.ts";

/** Ems from the baseline to the top of capitals, and to the foot of most glyphs. */
export const ASCENT = 0.7;
const DESCENT = 0.12;

export interface TextRun {
  text: string;
  box: Box;
}

export interface SetCell extends SheetCell {
  align: Align;
  vertical: VerticalAlign;
  runs: TextRun[];
}

/** A typeset table in pixels, with the origin at its top left corner. */
export interface Layout {
  cells: SetCell[];
  xs: number[];
  ys: number[];
  /** `[row]`: blank height at its top, which fills leave out. */
  spacers: number[];
  /** `[column]`: where its text may start and end. */
  insides: [number, number][];
}

interface MeasuredCell extends SheetCell {
  measure: (text: string) => number;
  inHeader: boolean;
  indent: number;
  hang: number;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function runningTotals(lengths: number[]): number[] {
  const totals = [0];
  for (const length of lengths) totals.push(totals[totals.length - 1] + length);
  return totals;
}

export function layOut(random: Random, sheet: Sheet, style: Style, rules: Rules): Layout {
  const em = style.size;
  const cols = sheet.slots[0].length;
  const cells = cellsOf(sheet).map((cell): MeasuredCell => {
    const inHeader = cell.row < sheet.headerRows;
    const depth = inHeader || cell.col > 0 ? 0 : Math.min(3, cell.content.indent ?? 0);
    return {
      ...cell,
      measure: measurer(style, cell.content),
      inHeader,
      indent: depth * style.indent * em,
      hang:
        inHeader || (cell.content.text.includes("\n") && cell.col > 0)
          ? 0
          : style.hangingIndent * em,
    };
  });
  const ownCells = times(cols, (col) =>
    cells.filter((c) => c.col === col && c.colSpan === 1 && !c.inHeader && c.content.text !== ""),
  );
  const numeric = ownCells.map(
    (own, col) => col > 0 && own.filter((c) => isNumeric(c.content.text)).length > own.length / 2,
  );
  const aligns = times(cols, (col) => {
    if (col === 0) return style.stubAlign;
    if (random.chance(style.strayAlignChance))
      return random.pick<Align>(["left", "center", "right"]);
    return numeric[col] ? style.numberAlign : style.textAlign;
  });

  const widths = columnWidths(random, cells, numeric, style);
  const half = (style.gutter * em) / 2;
  const edge =
    style.colRules === "all" ? half : style.flushEdges ? 0.05 * em : half + style.edgePadding * em;
  const least = Math.min(half, 0.26 * em);
  const halves = times(cols + 1, (line) => {
    if (line === 0 || line === cols) return edge;
    return random.chance(style.unevenGutters) ? random.between(least, 2 * half) : half;
  });
  const pads = times(cols, (col) => [halves[col], halves[col + 1]]);
  const xs = runningTotals(widths.map((width, col) => width + sum(pads[col])));
  const insides = times(cols, (col): [number, number] => [
    xs[col] + pads[col][0],
    xs[col + 1] - pads[col][1],
  ]);
  const insideOf = (cell: SheetCell): [number, number] => [
    insides[cell.col][0],
    insides[cell.col + cell.colSpan - 1][1],
  ];

  // Authors break headings by hand, and stretched columns often keep their breaks.
  const keepBreaks = random.chance(0.4);
  const lines = cells.map((cell) => {
    const [left, right] = insideOf(cell);
    const limit = keepBreaks && cell.colSpan === 1 ? wantedWidth(cell, style) : Infinity;
    const width = Math.min(limit, right - left) - cell.indent;
    return wrap(cell.content.text, width, cell.hang, cell.measure);
  });
  const { ys, spacers, bands } = stackRows(random, cells, lines, sheet, style, rules);

  const [beforePoint, afterPoint] = [0, 1].map((side) =>
    ownCells.map((own) => Math.max(0, ...own.map((c) => c.measure(splitAtPoint(c)[side])))),
  );
  const set = cells.map((cell, index): SetCell => {
    const { row, col, rowSpan, colSpan, content, measure } = cell;
    const [left, right] = insideOf(cell);
    const wanted = content.ownAlign ?? alignOf(cell, aligns[col], cols, style);
    const slack = right - left - beforePoint[col] - afterPoint[col];
    const onPoint = wanted === "decimal" && slack >= 0 && lines[index].length === 1;
    const align = wanted === "decimal" ? "center" : wanted;
    const vertical = verticalOf(cell, style);
    const pitch = style.lineHeight * em;
    const room = bands[row + rowSpan - 1][1] - bands[row][0] - lines[index].length * pitch;
    const top = bands[row][0] + room * { top: 0, middle: 0.5, bottom: 1 }[vertical];
    const runs = lines[index].flatMap((text, line) => {
      if (text === "") return [];
      const size = sizeOf(style, content);
      const baseline = top + (line + 0.5) * pitch + (0.27 + style.baselineShift) * em;
      const run = (part: string, x: number): TextRun => ({
        text: part,
        box: [x, baseline - ASCENT * size, x + measure(part), baseline + DESCENT * size],
      });
      if (onPoint)
        return [run(text, left + slack / 2 + beforePoint[col] - measure(splitAtPoint(cell)[0]))];
      if (align === "left") return [run(text, left + cell.indent + (line > 0 ? cell.hang : 0))];
      if (align === "center") return [run(text, (left + right - measure(text)) / 2)];
      // Accountants hang a closing bracket outside the column of digits.
      const hanging = style.family === "accounts" && !cell.inHeader && !text.endsWith(")");
      const end = Math.max(left + measure(text), right - (hanging ? measure(")") : 0));
      const amount = /^[$€£] ?(.+)/.exec(text)?.[1];
      return style.flushCurrency && amount && colSpan === 1 && !cell.inHeader
        ? [run(text[0], left), run(amount, end - measure(amount))]
        : [run(text, end - measure(text))];
    });
    return { row, col, rowSpan, colSpan, content, align, vertical, runs };
  });
  return { cells: set, xs, ys, spacers, insides };
}

function splitAtPoint({ content: { text } }: SheetCell): [string, string] {
  const whole = /^[^\d]?[\d,]*/.exec(text)?.[0] ?? "";
  return [whole, text.slice(whole.length)];
}

function alignOf(
  cell: MeasuredCell,
  column: Align | "decimal",
  cols: number,
  style: Style,
): Align | "decimal" {
  if (cell.colSpan > 1) {
    if (cell.col > 0 || (cell.inHeader && cell.colSpan === cols)) return style.groupAlign;
    return cell.colSpan === cols ? style.sectionAlign : style.stubAlign;
  }
  if (!cell.inHeader) return column;
  if (style.headerAlign !== "column" && (cell.col > 0 || style.colRules === "all")) {
    return style.headerAlign;
  }
  return column === "decimal" ? "center" : column;
}

function verticalOf(cell: MeasuredCell, style: Style): VerticalAlign {
  if (cell.inHeader) return style.headerVertical;
  return cell.rowSpan > 1 ? style.spanVertical : style.bodyVertical;
}

/** The width at which a cell would wrap if nothing else shared its column. */
function wantedWidth(cell: MeasuredCell, style: Style): number {
  const { text } = cell.content;
  const short = cell.inHeader && cell.col > 0;
  const limit = (short ? style.headerWrapWidth * cell.colSpan : style.wrapWidth) * style.size;
  const lines = wrap(text, limit, cell.hang, cell.measure);
  const widths = lines.map((line, index) => cell.measure(line) + (index > 0 ? cell.hang : 0));
  return cell.indent + Math.max(0, ...widths);
}

function columnWidths(
  random: Random,
  cells: MeasuredCell[],
  numeric: boolean[],
  style: Style,
): number[] {
  const em = style.size;
  const widths = numeric.map(() => 0.6 * em);
  for (const cell of cells.toSorted((a, b) => a.colSpan - b.colSpan)) {
    const covered = widths.slice(cell.col, cell.col + cell.colSpan);
    const lack = wantedWidth(cell, style) - sum(covered) - (cell.colSpan - 1) * style.gutter * em;
    // TeX gives all that a wide heading lacks to its last column.
    const from = style.family === "latex" && random.chance(0.5) ? cell.colSpan - 1 : 0;
    for (let at = from; lack > 0 && at < cell.colSpan; at++) {
      widths[cell.col + at] += lack / (cell.colSpan - from);
    }
  }
  const spare = (): number =>
    Math.max(0, (style.stretchTo - style.gutter * widths.length) * em - sum(widths));
  if (style.stretch === "first" || style.stretch === "equal") {
    const evened = (col: number): boolean => col > 0 && (numeric[col] || style.stretch === "equal");
    const widest = Math.max(0, ...widths.filter((_, col) => evened(col)));
    const wanted = Math.max(widest, random.between(4, 11) * em);
    const share = spare() / Math.max(1, widths.length - 1);
    for (let col = 1; col < widths.length; col++) {
      if (evened(col)) widths[col] = Math.min(wanted, widths[col] + share);
    }
  }
  const claims = widths.map(
    (_, col) =>
      ({ none: 0, equal: 0, even: 1, first: col === 0 ? 1 : 0, random: random.between(0, 1) ** 2 })[
        style.stretch
      ],
  );
  const perClaim = spare() / (sum(claims) || 1);
  return widths.map((width, col) => width + claims[col] * perClaim);
}

/** Row lines, and for each row the band that its text may fill. */
function stackRows(
  random: Random,
  cells: MeasuredCell[],
  lines: string[][],
  sheet: Sheet,
  style: Style,
  rules: Rules,
): Pick<Layout, "ys" | "spacers"> & { bands: [number, number][] } {
  const em = style.size;
  const rows = sheet.slots.length;
  const padding = (row: number, line: number): number =>
    em *
    ((style.rowPadding + (row < sheet.headerRows ? style.headerPadding : 0)) / 2 +
      (rules.across[line].includes(true) ? style.rulePadding + style.ruleWidth / 2 : 0));
  const spacers = times(rows, (row) =>
    rules.startsGroup[row] && style.rowRules !== "all" ? style.spacer * em : 0,
  );
  const air = (ems: number, applies: boolean): number => (applies ? ems * em : 0);
  const above = times(
    rows,
    (row) => spacers[row] + padding(row, row) + air(style.bodyMargins[0], row === sheet.headerRows),
  );
  const below = times(
    rows,
    (row) => padding(row, row + 1) + air(style.bodyMargins[1], row === rows - 1),
  );
  const heights = times(rows, (row) => above[row] + style.lineHeight * em + below[row]);
  for (const row of heights.keys())
    if (random.chance(style.tallRowChance)) heights[row] += random.between(0.3, 1.5) * em;
  const order = times(cells.length, (index) => index).sort(
    (a, b) => cells[a].rowSpan - cells[b].rowSpan,
  );
  for (const index of order) {
    const { row, rowSpan } = cells[index];
    const needed =
      above[row] + lines[index].length * style.lineHeight * em + below[row + rowSpan - 1];
    const lack = needed - sum(heights.slice(row, row + rowSpan));
    for (let at = 0; lack > 0 && at < rowSpan; at++) heights[row + at] += lack / rowSpan;
  }
  const ys = runningTotals(heights);
  return {
    ys,
    spacers,
    bands: times(rows, (row) => [ys[row] + above[row], ys[row + 1] - below[row]]),
  };
}
