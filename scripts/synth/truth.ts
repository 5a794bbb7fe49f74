// Labels must be decidable from pixels. The conventions for pictures that could be read two ways
// are all here.
import type { Box } from "../../src/image/bitmap.ts";
import { unionOf } from "../../src/image/geometry.ts";
import type { SetCell } from "./layout.ts";
import type { Typeset } from "./paint.ts";
import { times } from "./random.ts";

/** A grid line: the blank band that it may lie in, and its best place within that. */
export type Band = [from: number, best: number, to: number];

export function inkBox(cell: SetCell): Box | null {
  return cell.runs.length === 0 ? null : unionOf(cell.runs.map(({ box }) => box));
}

/** The cells as a reader sees them: a merge that leaves no trace is one cell and empty ones. */
export function visibleCells(table: Typeset): SetCell[] {
  return table.layout.cells
    .flatMap((cell) => (showsColSpan(cell, table) ? [cell] : split(cell, "col", cell.col)))
    .flatMap((cell) => {
      if (showsRowSpan(cell, table)) return [cell];
      const share = { top: 0, middle: 0.5, bottom: 1 }[cell.vertical];
      return split(cell, "row", cell.row + Math.floor(share * (cell.rowSpan - 1)));
    })
    .sort((a, b) => a.row - b.row || a.col - b.col);
}

function split(cell: SetCell, axis: "row" | "col", holder: number): SetCell[] {
  return times(cell[`${axis}Span`], (offset) => ({
    ...cell,
    [axis]: cell[axis] + offset,
    [`${axis}Span`]: 1,
    ...(cell[axis] + offset === holder ? {} : { content: { text: "" }, runs: [] }),
  }));
}

function showsColSpan(cell: SetCell, { sheet, style, rules, layout }: Typeset): boolean {
  const { row, col, colSpan } = cell;
  if (colSpan === 1) return true;
  const ink = inkBox(cell);
  // Outside a full grid, a rule that stops at blank space says nothing.
  if (ink === null)
    return style.colRules === "all" && style.rowRules === "all" && style.family !== "latex";
  if (rules.down.slice(col + 1, col + colSpan).includes(true)) return true;
  if (cell.align !== "left" || ink[2] > layout.xs[col + 1]) return true;
  if (row < sheet.headerRows) return true;
  // A section heading that is set off by its own shade, or that TeX users would span.
  const shaded = style.sectionFill !== null && style.stripeFill === null;
  const { bold, italic, isNote } = cell.content;
  const setOff =
    style.family === "latex" && (style.rowRules === "groups" || !!(bold || italic || isNote));
  return colSpan === sheet.slots[0].length && (shaded || setOff);
}

function showsRowSpan(cell: SetCell, { sheet, style, rules, layout }: Typeset): boolean {
  const { row, rowSpan } = cell;
  if (rowSpan === 1) return true;
  const inner = rules.across.slice(row + 1, row + rowSpan);
  const ink = inkBox(cell);
  const inHeader = row < sheet.headerRows;
  const boxed = style.colRules === "all" || style.colRules === "inner";
  // TeX centres a heading that spans rows.
  const placedByHand = style.family === "latex" && cell.vertical === "top";
  if (inner.every((line) => line.includes(true)) && (!inHeader || (boxed && !placedByHand))) {
    return ink !== null || style.family !== "latex";
  }
  if (ink === null) return false;
  if (cell.vertical === "middle") {
    // A lone figure that is level with one row belongs to that row, as in a column of credits.
    const middle = row + (rowSpan - 1) / 2;
    const isLevel = ink[1] > layout.ys[middle] && ink[3] < layout.ys[middle + 1];
    const fenced = rules.across[row][cell.col] && rules.across[row + rowSpan][cell.col];
    return inHeader || cell.col < 2 || !isLevel || fenced;
  }
  if (cell.vertical === "top") return ink[3] > layout.ys[row + 1];
  // TeX users and accountants leave the slots above a low heading empty.
  const leftEmpty = style.family === "latex" || style.family === "accounts";
  return ink[1] < layout.ys[row + rowSpan - 1] || (inHeader && !leftEmpty);
}

/** Ems between the text and an outer line that is not drawn. */
const OUTER_MARGIN = 0.3;

export function bandsOf(cells: SetCell[], axis: "row" | "col", table: Typeset): Band[] {
  const { style, rules, layout } = table;
  const lines = axis === "row" ? layout.ys : layout.xs;
  const last = lines.length - 1;
  const [near, far] = axis === "row" ? [1, 3] : [0, 2];
  const starts = lines.map(() => Infinity);
  const ends = lines.map(() => -Infinity);
  for (const cell of cells) {
    const ink = inkBox(cell);
    if (ink === null) continue;
    const [first, next] = [cell[axis], cell[axis] + cell[`${axis}Span`]];
    starts[first] = Math.min(starts[first], ink[near]);
    ends[next] = Math.max(ends[next], ink[far]);
  }
  const filled = style.stripeFill !== null || style.bodyFill !== null;
  const ruled = (line: number): boolean =>
    axis === "row"
      ? rules.across[line].includes(true)
      : rules.down[line] ||
        ((line === 0 || line === last) &&
          (filled || rules.across.some((across) => across[Math.min(line, last - 1)])));
  const margin = OUTER_MARGIN * style.size;
  const bands = lines.map((at, line): Band => {
    // Beside a row or column without text of its own, the band stays near the line.
    const from = Math.min(at, ends[line] > (lines[line - 1] ?? at) ? ends[line] : at - margin / 2);
    const to = Math.max(
      at,
      starts[line] < (lines[line + 1] ?? at) ? starts[line] : at + margin / 2,
    );
    if (line === 0) {
      const best = ruled(line) ? at : to - margin;
      return [best - margin, best, to];
    }
    if (line === last) {
      const best = ruled(line) ? at : from + margin;
      return [from, best, best + margin];
    }
    // Leaders belong to their label.
    const led = axis === "col" && line === 1 && style.leaders;
    return [from, ruled(line) || led ? at : (from + to) / 2, to];
  });
  // Centred headings can leave two bands with nothing between them.
  for (let line = 1; line <= last; line++) {
    const [before, after] = [bands[line - 1], bands[line]];
    const lack = 0.45 * style.size - (after[0] - before[2]);
    if (lack <= 0) continue;
    before[2] = Math.max(before[1], before[2] - lack / 2);
    after[0] = Math.min(after[1], after[0] + lack / 2);
  }
  return bands;
}
