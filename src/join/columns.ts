// Lines up the columns of a table's pieces, of which some may lack an empty one.
import type { Page } from "../file/page.ts";
import { printIn } from "../file/print.ts";
import type { Point } from "../image/geometry.ts";
import type { Table } from "../table.ts";

/** In the page's pixels along the table's rows, whichever way those run. */
interface Column {
  start: number;
  end: number;
  /** Where its print lies. Its edges say little when it has swallowed an empty neighbour. */
  middle: number;
}

/** A table, with what joining needs to know of its page. */
export interface Piece {
  table: Table;
  columns: Column[];
}

/** How much two pieces' widths may differ and still be one table, printed or scanned at two scales. */
const STRETCH = { sameColumns: 0.25, fewerColumns: 0.02 };
/** Pixels inside a cell's edge that may hold its rule. */
const RULE_WIDTH = 2;

const mean = (values: number[]): number =>
  values.reduce((sum, own) => sum + own, 0) / values.length;

export function pieceOf(table: Table, page?: Page): Piece {
  const [[x0, y0], [x1, y1]] = table.cells[0].quad;
  const along = ([x, y]: Point): number =>
    (x * (x1 - x0) + y * (y1 - y0)) / Math.hypot(x1 - x0, y1 - y0);
  const columns = Array.from({ length: table.cols }, (_, col): Column => {
    const starting = table.cells.filter((cell) => cell.col === col);
    const ending = table.cells.filter((cell) => cell.col + cell.colSpan === col + 1);
    const start = mean(starting.map(({ quad }) => along(quad[0])));
    const end = mean(ending.map(({ quad }) => along(quad[1])));
    const boxes = starting.filter((cell) => cell.colSpan === 1).map(({ box }) => box);
    const print = page && printIn(page, boxes, -RULE_WIDTH);
    return { start, end, middle: print?.edges ? along(print.middle) : (start + end) / 2 };
  });
  return { table, columns };
}

export const widest = (pieces: Piece[]): Piece =>
  pieces.reduce((best, own) => (own.table.cols > best.table.cols ? own : best));

/** For each of a piece's columns, the one of `wide` that it lies in. Null where they do not line up. */
export function columnsByPlace({ columns }: Piece, { columns: wide }: Piece): number[] | null {
  const [own, other] = [columns, wide].map((all) => all[all.length - 1].end - all[0].start);
  const stretch = columns.length === wide.length ? STRETCH.sameColumns : STRETCH.fewerColumns;
  const alike = Math.abs(own / other - 1) <= stretch;
  const map = columns.map(({ middle }) => {
    const at = alike ? wide[0].start + ((middle - columns[0].start) * other) / own : middle;
    return wide.findIndex(({ start, end }) => start <= at && at < end);
  });
  const ordered = map.every((col, index) => col > (map[index - 1] ?? -1));
  return ordered && 2 * columns.length >= wide.length ? map : null;
}

/** By their place, or else in their order. */
export const columnsIn = (piece: Piece, wide: Piece): number[] =>
  columnsByPlace(piece, wide) ?? piece.columns.map((_, col) => col);
