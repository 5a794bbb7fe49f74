import type { Span } from "../../src/structure/grid.ts";

export type Align = "left" | "center" | "right";

export interface Content {
  /** A line feed is a break that the author made. */
  text: string;
  bold?: boolean;
  italic?: boolean;
  underline?: boolean;
  /** Of the table's type size. */
  scale?: number;
  indent?: number;
  /** In place of its column's. */
  ownAlign?: Align;
  /** It fills a row at the end, which may stand under the closing rule. */
  isNote?: boolean;
  /** It fills the first row, with a rule under it. */
  isTitle?: boolean;
  /** A line drawing takes the room of the text. */
  isDrawing?: boolean;
}

/** A table's content. A merged cell is one object that fills several slots. */
export interface Sheet {
  slots: Content[][];
  headerRows: number;
}

export type SheetCell = Span & { content: Content };

export function cellsOf({ slots }: Sheet): SheetCell[] {
  const cells = new Map<Content, SheetCell>();
  for (const [row, contents] of slots.entries()) {
    for (const [col, content] of contents.entries()) {
      const cell = cells.get(content) ?? { row, col, rowSpan: 1, colSpan: 1, content };
      cell.rowSpan = row - cell.row + 1;
      cell.colSpan = col - cell.col + 1;
      cells.set(content, cell);
    }
  }
  return [...cells.values()];
}

/** Whether every merged cell is a rectangle. */
export function isTiled(sheet: Sheet): boolean {
  const cols = sheet.slots[0]?.length ?? 0;
  const cells = cellsOf(sheet);
  return (
    cols > 0 &&
    sheet.slots.every((row) => row.length === cols) &&
    cells.every((cell) => cell.colSpan > 0) &&
    cells.reduce((sum, cell) => sum + cell.rowSpan * cell.colSpan, 0) === cols * sheet.slots.length
  );
}

/** A row with nothing but a label at its start. */
export function isSection(row: Content[]): boolean {
  return (
    row.length > 1 && row[0].text !== "" && row.every((cell) => cell === row[0] || cell.text === "")
  );
}

export function isNumeric(text: string): boolean {
  return /\d|^[-–—]$/.test(text) && !/\p{L}{3}/u.test(text);
}

/** Drops rows and columns in which no text starts, since no picture could show them. */
export function withoutBlankLines(sheet: Sheet): Sheet {
  const filled = cellsOf(sheet).filter((cell) => cell.content.text !== "");
  const rows = new Set(filled.map((cell) => cell.row));
  const cols = new Set(filled.map((cell) => cell.col));
  return {
    slots: sheet.slots
      .filter((_, row) => rows.has(row))
      .map((contents) => contents.filter((_, col) => cols.has(col))),
    headerRows: [...rows].filter((row) => row < sheet.headerRows).length,
  };
}
