// What an author does to content before it is typeset: merges, emphasis, number formats, scripts.
import { phrase } from "./invent.ts";
import { type Random, times } from "./random.ts";
import {
  type Align,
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
  mergeHeader(sheet);
  mergeBody(sheet, style);
  if (style.family === "accounts" && sheet.headerRows > 0 && random.chance(0.2)) {
    addUnitsRow(random, sheet);
  }
  if (style.family === "latex" && random.chance(0.03)) {
    sheet.slots.push(new Array(sheet.slots[0].length).fill({ text: `* ${phrase(random, 3, 9)}` }));
  }
  if (sheet.headerRows === 1 && sheet.slots.length > 6 && random.chance(0.03)) {
    repeatHeader(sheet);
  }
  if (style.rowRules === "all" && style.colRules === "all" && random.chance(0.12)) {
    clearSome(random, sheet);
  }
  restyleText(random, sheet, style);
  breakLines(random, sheet, style);
  return sheet;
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
    if (isSection(row) && alone) {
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

function addUnitsRow(random: Random, sheet: Sheet): void {
  const text = random.pick([
    "(In millions)",
    "(in thousands, except per share data)",
    "(Unaudited)",
  ]);
  const units: Content = { text, italic: random.chance(0.7), bold: false };
  const row = times(sheet.slots[0].length, (col) => (col === 0 ? { text: "" } : units));
  sheet.slots.splice(sheet.headerRows++, 0, row);
}

/** Two panels of one table, each under the same headings. */
function repeatHeader({ slots }: Sheet): void {
  const headings = slots[0].map(({ text }) => ({ text, bold: true }));
  slots.splice(Math.ceil(slots.length / 2), 0, headings);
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

function toHan(word: string): string {
  return word.replace(/.{1,3}/g, (part) =>
    String.fromCharCode(
      0x4e00 + ((part.charCodeAt(0) * 131 + part.charCodeAt(part.length - 1) * 977) % 20000),
    ),
  );
}

/** Other scripts' letters in place of Latin ones; only their shapes matter to the structure. */
const SCRIPTS: ((word: string) => string)[] = [
  (word) =>
    word.replace(/./g, (letter) => String.fromCharCode(0x430 + (letter.charCodeAt(0) % 32))),
  (word) =>
    word.replace(/./g, (letter) => String.fromCharCode(0x3b1 + (letter.charCodeAt(0) % 24))),
  toHan,
  toHan,
];

export function inAnotherScript(random: Random): (text: string) => string {
  const script = random.pick(SCRIPTS);
  return (text) => text.replace(/[a-z]+/gi, script);
}

function restyleText(random: Random, sheet: Sheet, style: Style): void {
  const script = random.chance(style.family === "office" ? 0.14 : 0.03)
    ? inAnotherScript(random)
    : null;
  const capitals = random.weighted({ none: 20, header: 1, all: 0.4 });
  const emphasis = random.chance(0.3) ? random.between(0.03, 0.25) : 0;
  const boldStub = random.chance(0.08);
  const underlined = random.weighted({ none: 30, header: 1, text: 1 });
  const headerScale = random.chance(0.15) ? random.between(0.78, 1.1) : 1;
  const totalsAlign = random.chance(0.06) ? random.pick<Align>(["center", "right"]) : null;
  const percent = style.family === "accounts" && random.chance(0.5) ? " %" : "%";
  const currency = random.weighted({ $: 12, "€": 1, "£": 1 });
  for (const { row, col, content } of cellsOf(sheet)) {
    const inHeader = row < sheet.headerRows;
    if (inHeader) content.bold = style.boldHeader && !content.italic;
    else content.bold ||= col === 0 ? boldStub : random.chance(emphasis);
    content.underline = inHeader
      ? underlined === "header"
      : underlined === "text" && !isNumeric(content.text);
    if (inHeader) content.scale = headerScale;
    if (totalsAlign && col === 0 && /^total/i.test(content.text)) content.ownAlign = totalsAlign;
    content.text = content.text.replace(/(?<=[\d—])%$/, percent).replace(/^\$/, currency);
    if (capitals === "all" || (capitals === "header" && inHeader)) {
      content.text = content.text.toUpperCase();
    }
    if (script) content.text = script(content.text);
  }
}

/** Breaks made by hand: units under a heading, an interval under its value, lists and paragraphs. */
function breakLines(random: Random, sheet: Sheet, style: Style): void {
  // Without rules, stripes or room between rows, a reader could not tell such a line from a row.
  const ruled = style.rowRules === "all";
  const rowsShow = ruled || style.stripeFill !== null || style.rowPadding > 0.3;
  const inHeadings = random.chance(style.family === "latex" ? 0.08 : 0.3);
  const inValues = rowsShow && random.chance(0.12);
  const listed = sheet.slots[0].map(
    (_, col) => col > 0 && rowsShow && random.chance(ruled ? 0.3 : 0.2),
  );
  const bullet = random.pick(["", "", "", "• ", "– ", "(a) "]);
  const separator = ruled && random.chance(0.15) ? "\n\n" : "\n";
  for (const { row, col, content } of cellsOf(sheet)) {
    if (row < sheet.headerRows ? inHeadings : inValues && col > 0) {
      content.text = content.text.replace(/ (?=[([])/, "\n");
    } else if (
      row >= sheet.headerRows &&
      listed[col] &&
      content.text.length > 14 &&
      !isNumeric(content.text)
    ) {
      const more = times(random.pick([0, 0, 1, 1, 2, 3]), () => phrase(random, 1, 7));
      content.text = [content.text, ...more].map((item) => bullet + item).join(separator);
    }
  }
}
