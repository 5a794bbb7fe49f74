// Joins a table that continues over pages.
import type { Page } from "./file/page.ts";
import { printIn } from "./file/print.ts";
import { toHtml } from "./formats/html.ts";
import { slotTexts } from "./formats/slots.ts";
import { hullOf, type Point, type Quad } from "./image/geometry.ts";
import type { Cell, Table } from "./table.ts";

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

/** A piece in a joined table, without the first `repeated` rows. */
interface Part extends Piece {
  repeated: number;
}

/** How much two pieces' widths may differ and still be one table, printed or scanned at two scales. */
const STRETCH = { sameColumns: 0.25, fewerColumns: 0.02 };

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
    const print = page && printIn(page, boxes, -2);
    return { start, end, middle: print?.edges ? along(print.middle) : (start + end) / 2 };
  });
  return { table, columns };
}

/** `pages` holds each page's pieces in reading order. A joined table stands where it starts. */
export function joinPages(pages: Piece[][]): Table[] {
  const chains = new Map<Piece, Part[]>();
  for (const [index, pieces] of pages.entries()) {
    for (const piece of pieces) chains.set(piece, [{ ...piece, repeated: 0 }]);
    const before = pages[index - 1] ?? [];
    if (!pieces[0] || before[0]?.table.page !== pieces[0].table.page - 1) continue;
    // A box of account details may stand above or below the table on every page.
    const pairs = [
      [largest(before), largest(pieces)],
      [before[before.length - 1], pieces[0]],
    ];
    for (const [last, next] of pairs.reverse()) {
      const chain = chains.get(last) as Part[];
      const repeated = continuation(chain, next);
      const adjoins = last === before.at(-1) && next === pieces[0];
      if (repeated === null || (repeated === 0 && !adjoins)) continue;
      chain.push({ ...next, repeated });
      chains.set(next, chain);
      break;
    }
  }
  return [...new Set(chains.values())].map(joined);
}

const largest = (pieces: Piece[]): Piece =>
  pieces.reduce((best, own) => (own.table.cells.length > best.table.cells.length ? own : best));
const widest = (pieces: Piece[]): Piece =>
  pieces.reduce((best, own) => (own.table.cols > best.table.cols ? own : best));

/** For each of a piece's columns, the one of `wide` that it is. Null where they do not line up. */
function columnMap({ columns }: Piece, { columns: wide }: Piece): number[] | null {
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

const inOrder = ({ columns }: Piece): number[] => columns.map((_, col) => col);

/** `[row][col]` of text, in the columns of `wide`. */
function textsIn(piece: Piece, wide: Piece): string[][] {
  const map = columnMap(piece, wide) ?? inOrder(piece);
  return slotTexts(piece.table).map((row) =>
    wide.columns.map((_, col) => row[map.indexOf(col)] ?? ""),
  );
}

/** How many header rows `next` repeats if it continues the chain, and null if it does not. */
function continuation(chain: Part[], next: Piece): number | null {
  const wide = widest([...chain, next]);
  const [{ table: first }] = chain;
  const [earlier, rows] = [
    chain.flatMap((part) => textsIn(part, wide).slice(part.repeated)),
    textsIn(next, wide),
  ];
  const hasText = rows.some((row) => row.some(Boolean));
  if (hasText && JSON.stringify(rows) === JSON.stringify(textsIn(chain[chain.length - 1], wide)))
    return null;

  // The model may have missed a header, but a first row of words that comes again is one.
  const headerRows = first.headerRows || Number(!earlier[0].some(isFigure));
  let repeated = 0;
  while (
    repeated < Math.min(headerRows, rows.length) &&
    isRepeat(earlier[repeated], rows[repeated])
  )
    repeated++;
  const linesUp = (piece: Piece): boolean => columnMap(piece, wide) !== null;
  if (!chain.every((part) => part.table.cols === wide.table.cols || linesUp(part))) return null;
  if (!linesUp(next) && !(repeated > 0 && next.table.cols === wide.table.cols)) return null;
  if (repeated > 0 && repeated === headerRows) return repeated;
  const flagged = next.table.headerRows > repeated;
  const header = earlier.slice(0, first.headerRows);
  const body = earlier.slice(first.headerRows);
  return !hasText || readsOn(header, body, rows.slice(repeated), flagged) ? repeated : null;
}

const isFigure = (text: string): boolean => (text.match(/\d/g)?.length ?? 0) > text.length / 5;

/** Whether `rows` hold what `body` does, and start with no header of their own. */
function readsOn(
  header: string[][],
  body: string[][],
  rows: string[][],
  flagged: boolean,
): boolean {
  const kindsOf = (own: string[][]): (boolean | undefined)[] =>
    rows[0].map((_, col) => {
      const texts = own.map((row) => row[col]).filter((text) => /[\p{L}\d]/u.test(text));
      return texts.length > 0 ? mean(texts.map((text) => Number(isFigure(text)))) > 0.5 : undefined;
    });
  if (rows.length === 0) return true;
  const [kinds, later, first] = [body, rows, [rows[0]]].map(kindsOf);
  const clashes = kinds.filter((kind, col) => kind !== undefined && later[col] === !kind).length;
  if (clashes > kinds.length / 4) return false;
  const underFigures = first.filter((kind, col) => kind !== undefined && kinds[col]);
  const words = underFigures.filter((kind) => !kind).length;
  // A lone label starts a section.
  if (rows[0].filter(Boolean).length > 1 && words > underFigures.length / 2) return false;
  const echoes = header.some((row) =>
    row.some((text, col) => text !== "" && text === rows[0][col]),
  );
  // The model takes many a first row for a header. Figures under figures overrule it, unless they are years.
  const figures = rows[0].filter(
    (text, col) => kinds[col] && isFigure(text) && !/^(?:19|20)\d\d$/.test(text),
  );
  return !flagged || rows[0].filter(Boolean).length <= 1 || (figures.length > 0 && !echoes);
}

/** Allows for a letter or two that OCR read differently, but for no other digit. */
function isRepeat(header: string[], row: string[]): boolean {
  const plain = (text: string): string =>
    text.toLowerCase().replace(/\(cont[^)]*\)|[^\p{L}\d]/gu, "");
  const isSame = (a: string, b: string): boolean => {
    const unmatched = [...a];
    const extra = [...b].filter(
      (letter) => !unmatched.includes(letter) || !unmatched.splice(unmatched.indexOf(letter), 1),
    );
    const slips = Math.max(extra.length, unmatched.length);
    return (
      slips <= Math.floor(a.length / 4) &&
      a.match(/\d+\b|^\d+/g)?.join() === b.match(/\d+\b|^\d+/g)?.join()
    );
  };
  return row.some(Boolean) && header.every((text, col) => isSame(plain(text), plain(row[col])));
}

function joined(chain: Part[]): Table {
  const [{ table: first }] = chain;
  if (chain.length === 1) return first;
  const wide = widest(chain);
  const cells: (Cell & { page: number })[] = [];
  let rows = 0;
  for (const part of chain) {
    for (const cell of cellsIn(part, wide))
      cells.push({ ...cell, row: rows + cell.row, page: part.table.page });
    rows += part.table.rows - part.repeated;
  }
  const headerRows = Math.max(first.headerRows, ...chain.map(({ repeated }) => repeated));
  const shape = { rows, cols: wide.table.cols, headerRows, cells };
  const confidence = chain.reduce((chance, { table }) => chance * table.confidence, 1);
  return { ...first, ...shape, confidence: Number(confidence.toFixed(3)), html: toHtml(shape) };
}

/** A part's cells in the columns of `wide`. A column that it lacks gets empty cells of no width. */
function cellsIn(part: Part, wide: Piece): Cell[] {
  const map = columnMap(part, wide) ?? inOrder(part);
  const cells = part.table.cells.flatMap((cell) => {
    const row = Math.max(0, cell.row - part.repeated);
    const rowSpan = cell.row + cell.rowSpan - part.repeated - row;
    if (rowSpan <= 0) return [];
    const [col, last] = [map[cell.col], cell.col + cell.colSpan - 1];
    const [left, right] = [
      [0, 0, 3, 3],
      [1, 1, 2, 2],
    ].map((corners) => corners.map((at) => cell.quad[at]) as Quad);
    const blanks = (from: number, to: number, quad: Quad): Cell[] =>
      Array.from({ length: (to - from) * rowSpan }, (_, at) => ({
        ...{
          row: row + (at % rowSpan),
          col: from + Math.floor(at / rowSpan),
          rowSpan: 1,
          colSpan: 1,
        },
        ...{ text: cell.text === null ? null : "", confidence: null, box: hullOf(quad), quad },
      }));
    return [
      ...blanks(0, cell.col === 0 ? col : 0, left),
      { ...cell, row, col, rowSpan, colSpan: map[last] - col + 1 },
      ...blanks(map[last] + 1, map[last + 1] ?? wide.table.cols, right),
    ];
  });
  return cells.sort((a, b) => a.row - b.row || a.col - b.col);
}
