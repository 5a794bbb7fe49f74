// Decides whether a table goes on from the page before.
import { slotTexts } from "../formats/slots.ts";
import { columnsByPlace, columnsIn, type Piece, widest } from "./columns.ts";

/** A piece in a joined table, which leaves out its first `repeated` rows. */
export interface Part extends Piece {
  repeated: number;
}

/** `[row][col]` of text. */
type Rows = string[][];

const YEAR = /^(?:19|20)\d\d$/;

/** An amount, a date or a code. */
const isFigure = (text: string): boolean => text.replace(/\D/g, "").length > text.length / 5;

/** How many header rows `next` repeats if it continues the chain, and null if it does not. */
export function continuation(chain: Part[], next: Piece): number | null {
  const wide = widest([...chain, next]);
  const [{ table: first }] = chain;
  const parts = chain.map((part) => textsIn(part, wide));
  const earlier = parts.flatMap((own, index) => own.slice(chain[index].repeated));
  const rows = textsIn(next, wide);
  const hasText = rows.flat().some(Boolean);
  // The very same table on every page is part of the stationery.
  if (hasText && JSON.stringify(rows) === JSON.stringify(parts.at(-1))) return null;

  // The model may have missed a header, but a first row of words that comes again is one.
  const header = earlier.slice(0, first.headerRows || (earlier[0].some(isFigure) ? 0 : 1));
  const differing = header.findIndex((own, row) => !rows[row] || !isRepeat(own, rows[row]));
  const repeated = differing < 0 ? header.length : differing;

  const linesUp = (piece: Piece): boolean => columnsByPlace(piece, wide) !== null;
  const isAsWide = ({ table }: Piece): boolean => table.cols === wide.table.cols;
  if (!chain.every((part) => isAsWide(part) || linesUp(part))) return null;
  if (!linesUp(next) && !(repeated > 0 && isAsWide(next))) return null;
  if (!hasText || repeated === rows.length || (repeated > 0 && differing < 0)) return repeated;

  const kinds = kindsOf(earlier.slice(first.headerRows), wide.table.cols);
  const rest = rows.slice(repeated);
  const clashes = kindsOf(rest, kinds.length).filter(
    (kind, col) => kind && kinds[col] && kind !== kinds[col],
  );
  const flagged = next.table.headerRows > repeated;
  const startsAnew = isHeader(rest[0], flagged, kinds, earlier.slice(0, first.headerRows));
  return clashes.length > kinds.length / 4 || startsAnew ? null : repeated;
}

function textsIn(piece: Piece, wide: Piece): Rows {
  const map = columnsIn(piece, wide);
  return slotTexts(piece.table).map((row) =>
    wide.columns.map((_, col) => row[map.indexOf(col)] ?? ""),
  );
}

/** What most of a column holds, if anything. */
type Kind = "figures" | "words" | undefined;

function kindsOf(rows: Rows, cols: number): Kind[] {
  return Array.from({ length: cols }, (_, col) => {
    const texts = rows.map((row) => row[col]).filter((text) => /[\p{L}\d]/u.test(text));
    if (texts.length === 0) return undefined;
    return texts.filter(isFigure).length > texts.length / 2 ? "figures" : "words";
  });
}

/** Whether a first row heads another table than that of `header`. `flagged` is the model's view. */
function isHeader(row: string[], flagged: boolean, kinds: Kind[], header: Rows): boolean {
  // A lone label starts a section.
  if (row.filter(Boolean).length <= 1) return false;
  const underFigures = row.filter(
    (text, col) => kinds[col] === "figures" && /[\p{L}\d]/u.test(text),
  );
  const figures = underFigures.filter(isFigure);
  if (figures.length < underFigures.length / 2) return true;
  // The model takes many a first row for a header, so figures under figures overrule it.
  const echoes = header.some((own) => own.some((text, col) => text !== "" && text === row[col]));
  return flagged && (echoes || figures.every((text) => YEAR.test(text)));
}

function isRepeat(header: string[], row: string[]): boolean {
  return row.some(Boolean) && header.every((text, col) => isSameLabel(text, row[col]));
}

/** Allows for "(continued)" and for a letter in four that OCR misread, but for no other number. */
function isSameLabel(...labels: [string, string]): boolean {
  const [a, b] = labels.map((text) => text.toLowerCase().replace(/\(cont[^)]*\)|[^\p{L}\d]/gu, ""));
  const [numbers, others] = [a, b].map((text) => text.match(/^\d+|\d\d+|\d$/g)?.join());
  // The letters of `a` that `b` lacks.
  const lacking = [...b].reduce((left, letter) => left.replace(letter, ""), a).length;
  return numbers === others && Math.max(lacking, lacking + b.length - a.length) <= a.length / 4;
}
