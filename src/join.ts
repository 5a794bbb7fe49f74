// Joins a table that continues over pages.
import { toHtml } from "./formats/html.ts";
import { hullOf, type Quad } from "./image/geometry.ts";
import { columnsIn, type Piece, widest } from "./join/columns.ts";
import { continuation, type Part } from "./join/continuation.ts";
import type { Cell, Table } from "./table.ts";

export { type Piece, pieceOf } from "./join/columns.ts";

const largest = (pieces: Piece[]): Piece =>
  pieces.reduce((best, own) => (own.table.cells.length > best.table.cells.length ? own : best));

/** `pages` holds each page's pieces in reading order. A joined table stands where it starts. */
export function joinPages(pages: Piece[][]): Table[] {
  const chains = new Map<Piece, Part[]>();
  const link = (last: Piece, next: Piece, leastRepeated: number): boolean => {
    const chain = chains.get(last) as Part[];
    const repeated = continuation(chain, next);
    if (repeated === null || repeated < leastRepeated) return false;
    chain.push({ ...next, repeated });
    chains.set(next, chain);
    return true;
  };
  for (const [index, pieces] of pages.entries()) {
    for (const piece of pieces) chains.set(piece, [{ ...piece, repeated: 0 }]);
    const before = pages[index - 1] ?? [];
    if (!pieces[0] || before[0]?.table.page !== pieces[0].table.page - 1) continue;
    // A box of account details may stand between the pieces, if a repeated header vouches for them.
    if (!link(before[before.length - 1], pieces[0], 0)) link(largest(before), largest(pieces), 1);
  }
  return [...new Set(chains.values())].map(joined);
}

function joined(chain: Part[]): Table {
  const [{ table: first }] = chain;
  if (chain.length === 1) return first;
  const wide = widest(chain);
  let rows = 0;
  const cells = chain.flatMap((part) => {
    const above = rows;
    rows += part.table.rows - part.repeated;
    const { page } = part.table;
    return cellsIn(part, wide).map((cell) => ({ ...cell, row: above + cell.row, page }));
  });
  const headerRows = Math.max(first.headerRows, ...chain.map(({ repeated }) => repeated));
  const shape = { rows, cols: wide.table.cols, headerRows, cells };
  const confidence = chain.reduce((chance, { table }) => chance * table.confidence, 1);
  return { ...first, ...shape, confidence: Number(confidence.toFixed(3)), html: toHtml(shape) };
}

/** A part's cells in the columns of `wide`, in reading order. */
function cellsIn(part: Part, wide: Piece): Cell[] {
  const map = columnsIn(part, wide);
  const cells = part.table.cells.flatMap((cell) => {
    const row = Math.max(0, cell.row - part.repeated);
    const rowSpan = cell.row + cell.rowSpan - part.repeated - row;
    if (rowSpan <= 0) return [];
    const last = cell.col + cell.colSpan - 1;
    const [col, end] = [map[cell.col], map[last] + 1];
    const moved = { ...cell, row, col, rowSpan, colSpan: end - col };
    const [topLeft, topRight, bottomRight, bottomLeft] = cell.quad;
    return [
      ...blanks(moved, 0, cell.col === 0 ? col : 0, [topLeft, topLeft, bottomLeft, bottomLeft]),
      moved,
      ...blanks(moved, end, map[last + 1] ?? wide.table.cols, [
        topRight,
        topRight,
        bottomRight,
        bottomRight,
      ]),
    ];
  });
  return cells.sort((a, b) => a.row - b.row || a.col - b.col);
}

/** Empty cells of no width, for the columns that a part lacks beside one of its cells. */
function blanks({ row, rowSpan, text }: Cell, from: number, to: number, quad: Quad): Cell[] {
  return Array.from({ length: (to - from) * rowSpan }, (_, at) => ({
    row: row + (at % rowSpan),
    col: from + Math.floor(at / rowSpan),
    rowSpan: 1,
    colSpan: 1,
    text: text === null ? null : "",
    confidence: null,
    box: hullOf(quad),
    quad,
  }));
}
