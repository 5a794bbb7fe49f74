// What an author does to the rows and merges of a table before it is typeset.
import { phrase } from "./invent.ts";
import { type Random, times } from "./random.ts";
import { breakLines, restyleText } from "./restyle.ts";
import {
  type Content,
  cellsOf,
  isNumeric,
  isSection,
  type Sheet,
  withoutBlankLines,
} from "./sheet.ts";
import type { Style } from "./style.ts";

export function editSheet(random: Random, source: Sheet, style: Style): Sheet {
  const headless = random.chance(0.1);
  const sheet = withoutBlankLines(
    headless ? { slots: source.slots.slice(source.headerRows), headerRows: 0 } : source,
  );
  if (sheet.slots.length === 0) return sheet;
  joinStackedHeadings(sheet, style);
  mergeHeader(sheet);
  mergeBody(sheet, style);
  if (style.family === "accounts") {
    if (random.chance(0.2)) centreMainSections(sheet);
    if (sheet.headerRows > 0 && random.chance(0.3)) addUnitsRow(random, sheet);
  }
  if (style.family === "latex" && random.chance(0.05)) addNote(random, sheet);
  if (sheet.headerRows > 0 && sheet.slots.length > 6 && random.chance(0.03)) repeatHeader(sheet);
  // Above the top rule, a title would be a caption.
  if (style.outerRules && !style.openTop && sheet.headerRows > 0 && random.chance(0.025)) {
    addTitle(random, sheet);
  }
  if (style.family === "latex" && random.chance(0.3)) dropTrailingCells(sheet);
  if (style.rowRules === "all" && style.colRules === "all" && random.chance(0.12)) {
    clearSome(random, sheet);
  }
  restyleText(random, sheet, style);
  breakLines(random, sheet, style);
  if (style.family !== "accounts" && random.chance(0.025)) addDrawings(random, sheet);
  return sheet;
}

/** With no rule, group or room between them, two header rows are one row of wrapped headings. */
function joinStackedHeadings(sheet: Sheet, style: Style): void {
  const roomy = style.family !== "latex" && style.rowPadding + style.headerPadding > 0.5;
  if (roomy || style.rowRules === "all" || style.groupRules === "full") return;
  const { slots } = sheet;
  for (let row = sheet.headerRows - 1; row > 0; row--) {
    const [upper, lower] = [slots[row - 1], slots[row]];
    const alike = upper.every(
      (cell, col) => (cell === upper[col + 1]) === (lower[col] === lower[col + 1]),
    );
    if (!alike) continue;
    for (const [col, cell] of upper.entries()) {
      if (cell === lower[col] || cell === upper[col - 1]) continue;
      cell.text = `${cell.text}\n${lower[col].text}`.trim();
    }
    slots.splice(row, 1);
    sheet.headerRows--;
  }
}

/** Lets each heading take in the empty header slots above and below it. */
function mergeHeader(sheet: Sheet): void {
  const { slots, headerRows } = sheet;
  const cells = cellsOf(sheet);
  const lone = new Set(cells.filter((cell) => cell.colSpan === 1).map((cell) => cell.content));
  for (const { row, col, rowSpan, colSpan, content } of cells) {
    if (row >= headerRows || colSpan > 1 || content.text === "") continue;
    const free = (at: number): boolean =>
      at >= 0 && at < headerRows && slots[at][col].text === "" && lone.has(slots[at][col]);
    for (let at = row - 1; free(at); at--) slots[at][col] = content;
    for (let at = row + rowSpan; free(at); at++) slots[at][col] = content;
  }
}

function mergeBody({ slots, headerRows }: Sheet, style: Style): void {
  for (let index = headerRows; index < slots.length; index++) {
    const [above, row, below] = [slots[index - 1], slots[index], slots[index + 1]];
    const alone = row.every((cell, col) => cell !== above?.[col] && cell !== below?.[col]);
    // A label that no row of values follows heads nothing.
    const heads = below !== undefined && !(style.family === "latex" && isSection(below));
    if (isSection(row) && alone && heads) {
      row[0].bold ||= style.sectionFace === "bold";
      row[0].italic = style.sectionFace === "italic";
      if (style.mergeSections) row.fill(row[0]);
    } else if (style.mergeGroups && style.family !== "accounts" && index > headerRows) {
      const continues = row[0].text === "" && row[0] !== row[1] && row[0] !== below?.[0];
      const labelled = above[0].text !== "" && above[0] !== above[1] && !isSection(above);
      if (continues && labelled && row[1] && !isNumeric(row[1].text)) row[0] = above[0];
    }
  }
}

/** Balance sheets centre their main parts' titles, and leave the lesser ones at the left. */
function centreMainSections({ slots, headerRows }: Sheet): void {
  const opensSection = slots.map((row, at) => at >= headerRows && isSection(row));
  for (const [at, row] of slots.entries()) {
    const isMain = at === headerRows || opensSection[at + 1] || !/[a-z]/.test(row[0].text);
    if (opensSection[at] && isMain) row.fill({ text: row[0].text, bold: true, ownAlign: "center" });
  }
}

function addUnitsRow(random: Random, sheet: Sheet): void {
  const text = random.pick([
    "(In millions)",
    "(in thousands, except per share data)",
    "(Unaudited)",
  ]);
  const units: Content = { text, italic: random.chance(0.7), bold: false };
  // The units stand under the columns of amounts alone.
  const [top] = sheet.slots;
  const groups = new Set(top.filter((cell, col) => col > 0 && cell === top[col + 1] && cell.text));
  const first = groups.size === 0 && random.chance(0.3) ? random.integer(1, top.length - 1) : 1;
  const holdsAmounts = (col: number): boolean =>
    groups.size === 1 ? groups.has(top[col]) : col >= first;
  const row = times(top.length, (col) => (col > 0 && holdsAmounts(col) ? units : { text: "" }));
  sheet.slots.splice(sheet.headerRows++, 0, row);
}

function addTitle(random: Random, sheet: Sheet): void {
  const cols = sheet.slots[0].length;
  const title: Content = {
    text: phrase(random, 3, 3 + cols),
    ownAlign: random.pick(["left", "left", "center"]),
    isTitle: true,
  };
  sheet.slots.unshift(times(cols, () => title));
  sheet.headerRows++;
}

function addNote(random: Random, { slots }: Sheet): void {
  const note: Content = {
    text: random.pick(["* ", "Note: ", ""]) + phrase(random, 3, 3 * slots[0].length),
    italic: random.chance(0.3),
    scale: random.between(0.8, 1),
    ownAlign: "left",
    isNote: true,
  };
  slots.push(slots[0].map(() => note));
  if (!random.chance(0.35)) return;
  const second = { ...note, text: phrase(random, 3, 6) };
  slots.push(slots[0].map(() => second));
}

/** TeX draws no rules through the part of a last row that its author left out. */
function dropTrailingCells({ slots }: Sheet): void {
  const last = slots[slots.length - 1];
  last.fill({ text: "" }, 1 + last.findLastIndex((cell) => cell.text !== ""));
}

/** Two panels of one table, each under the same headings. */
function repeatHeader({ slots, headerRows }: Sheet): void {
  const headings = structuredClone(slots.slice(0, headerRows));
  slots.splice(Math.ceil((slots.length + headerRows) / 2), 0, ...headings);
}

/** Molecules, plots or products, down one column or here and there. */
function addDrawings(random: Random, sheet: Sheet): void {
  const chosen = random.integer(0, sheet.slots[0].length - 1);
  const share = random.pick([0.3, 1]);
  for (const { row, col, colSpan, content } of cellsOf(sheet)) {
    const chance = row < sheet.headerRows ? 0.1 : col === chosen ? share : 0;
    if (colSpan > 1 || content.text === "" || !random.chance(chance)) continue;
    const line = "M".repeat(random.integer(4, 10));
    content.text = times(random.integer(2, 5), () => line).join("\n");
    content.isDrawing = true;
  }
}

/** Blank columns and rows, as on a form; only rules can show them. */
function clearSome(random: Random, { slots, headerRows }: Sheet): void {
  const blankCols = slots[0].map((_, col) => col > 0 && random.chance(0.35));
  const blankRows = random.pick([0, 0.2, 0.9]);
  for (const row of slots.slice(headerRows)) {
    const blank = random.chance(blankRows);
    for (const [col, cell] of row.entries()) if (blank || blankCols[col]) cell.text = "";
  }
}
