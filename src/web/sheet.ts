// A table whose cells can be corrected, each tied to its outline on the picture.
import type { Span } from "../structure/grid.ts";
import { element } from "./dom.ts";
import { reveal } from "./picture.ts";

export interface ShownCell extends Span {
  text: string;
  doubtful?: boolean;
  outline?: SVGElement;
  /** Takes the new text at each keystroke. A cell without it cannot be changed. */
  correct?(text: string): void;
}

const FIGURE = /^[^\p{L}]*\d[^\p{L}]*$/u;

export function drawSheet(label: string, headerRows: number, cells: ShownCell[]): HTMLElement {
  const table = element("table", { role: "grid", ariaLabel: label });
  const [head, body] = [table.createTHead(), table.createTBody()];
  const slots: HTMLElement[][] = [];
  for (const cell of cells) {
    const { row, col, rowSpan, colSpan } = cell;
    while (slots.length < row + rowSpan) {
      (slots.length < headerRows ? head : body).insertRow();
      slots.push([]);
    }
    const drawn = drawCell(cell, row < headerRows ? "th" : "td");
    table.rows[row].append(drawn);
    for (const covered of slots.slice(row, row + rowSpan)) {
      for (let at = col; at < col + colSpan; at++) covered[at] = drawn;
    }
    drawn.addEventListener("keydown", (event) => {
      const to = destination(event, cell, drawn);
      if (!to) return;
      event.preventDefault();
      enter(slots[to.row]?.[to.col] ?? drawn);
    });
  }
  // The table is one stop for Tab, at the cell that was last in use.
  let stop = slots[0][0];
  stop.tabIndex = 0;
  table.addEventListener("focusin", ({ target }) => {
    stop.tabIndex = -1;
    stop = target as HTMLElement;
    stop.tabIndex = 0;
  });
  return element("div", { className: "sheet" }, table);
}

/** Focuses a cell with its text selected, so that typing replaces it as in a spreadsheet. */
export function enter(cell: HTMLElement): void {
  cell.focus();
  getSelection()?.selectAllChildren(cell);
}

function drawCell(cell: ShownCell, tag: "th" | "td"): HTMLElement {
  const { rowSpan, colSpan, text, outline, correct } = cell;
  const drawn = element(tag, { rowSpan, colSpan, tabIndex: -1, dir: "auto" }, text);
  const mark = (name: string, on: boolean): void => {
    for (const part of [drawn, outline]) part?.classList.toggle(name, on);
  };
  const doubt = (on: boolean): void => {
    mark("doubtful", on);
    drawn.title = on ? "Hard to read: check it against the picture" : "";
  };
  drawn.classList.toggle("figure", FIGURE.test(text));
  doubt(cell.doubtful ?? false);

  for (const part of [drawn, outline]) {
    part?.addEventListener("pointerenter", () => mark("lit", true));
    part?.addEventListener("pointerleave", () => mark("lit", false));
  }
  outline?.addEventListener("click", () => enter(drawn));
  drawn.addEventListener("focus", () => {
    mark("current", true);
    if (outline) reveal(outline);
  });
  drawn.addEventListener("blur", () => mark("current", false));
  if (!correct) return drawn;

  const change = (): void => {
    const typed = drawn.textContent.replace(/\s+/g, " ").trim();
    mark("corrected", typed !== text);
    doubt(typed === text && (cell.doubtful ?? false));
    correct(typed);
  };
  Object.assign(drawn, { contentEditable: "plaintext-only", spellcheck: false, oninput: change });
  drawn.addEventListener("keydown", ({ key, isComposing }) => {
    if (key !== "Escape" || isComposing) return;
    drawn.textContent = text;
    drawn.dispatchEvent(new Event("input", { bubbles: true }));
    enter(drawn);
  });
  return drawn;
}

/** The slot that a key leads to. Left and right move the caret first, while it has room. */
function destination(
  { key, shiftKey, isComposing }: KeyboardEvent,
  { row, col, rowSpan, colSpan }: Span,
  drawn: HTMLElement,
): { row: number; col: number } | null {
  if (isComposing) return null;
  if (key === "Enter") return { row: shiftKey ? row - 1 : row + rowSpan, col };
  if (shiftKey) return null;
  if (key === "ArrowUp") return { row: row - 1, col };
  if (key === "ArrowDown") return { row: row + rowSpan, col };
  const selection = getSelection() as Selection;
  const { length } = drawn.textContent;
  const whole = !drawn.isContentEditable || String(selection).length >= length;
  const caret = selection.isCollapsed ? selection.focusOffset : null;
  if (key === "ArrowLeft" && (whole || caret === 0)) return { row, col: col - 1 };
  if (key === "ArrowRight" && (whole || caret === length)) return { row, col: col + colSpan };
  return null;
}
