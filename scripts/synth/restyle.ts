// What an author does to the text of cells: emphasis, number formats, scripts and line breaks.
import { phrase } from "./invent.ts";
import { type Random, times } from "./random.ts";
import { type Align, cellsOf, isNumeric, type Sheet } from "./sheet.ts";
import type { Style } from "./style.ts";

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

export function restyleText(random: Random, sheet: Sheet, style: Style): void {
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
export function breakLines(random: Random, sheet: Sheet, style: Style): void {
  // Without rules, stripes or room between rows, a reader could not tell such a line from a row.
  const ruled = style.rowRules === "all";
  const rowsShow = ruled || style.stripeFill !== null || style.rowPadding > 0.3;
  const inHeadings = random.chance(style.family === "latex" ? 0.2 : 0.3);
  const halved = random.chance(0.12);
  const inValues = rowsShow && random.chance(style.family === "latex" ? 0.05 : 0.12);
  const listed = sheet.slots[0].map(
    (_, col) => col > 0 && rowsShow && random.chance(ruled ? 0.3 : 0.2),
  );
  const bullet = random.pick(["", "", "", "• ", "– ", "(a) "]);
  const separator = ruled && random.chance(0.15) ? "\n\n" : "\n";
  for (const { row, col, rowSpan, content } of cellsOf(sheet)) {
    const inHeader = row < sheet.headerRows;
    if (inHeader ? inHeadings : inValues && col > 0) {
      content.text = content.text.replace(/ (?=[([])/, inHeader ? separator : "\n");
    } else if (halved && (inHeader || rowSpan > 1) && !content.text.includes("\n")) {
      content.text = content.text.replace(/ (?=\S+$)/, "\n");
    } else if (!inHeader && listed[col] && content.text.length > 14 && !isNumeric(content.text)) {
      const more = times(random.pick([0, 0, 1, 1, 2, 3]), () => phrase(random, 1, 7));
      content.text = [content.text, ...more].map((item) => bullet + item).join(separator);
    }
  }
}
