// A receipt's words, gathered into its printed lines.
import type { PageExtraction } from "../extract-page.ts";
import type { Box } from "../image/bitmap.ts";
import { hullOf, mapPoint, quadOf } from "../image/geometry.ts";
import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";
import type { Table } from "../table.ts";
import { heightOf, middleOf } from "../text/reading-order.ts";
import type { Word } from "../text/word.ts";

export interface Line {
  text: string;
  page: number;
  /** In the upload's pixels. */
  box: Box;
  /** Of its type, and where it starts and ends across the print from 0 to 1. */
  height: number;
  left: number;
  right: number;
  /** The row that it lies in, of a table with a header. Lines of one row share the number. */
  row: number | null;
}

/** Slopes that curl and folds leave after straightening. */
const SLOPES = Array.from({ length: 17 }, (_, step) => (step - 8) / 100);
/** In heights of type: how far a word may lie off the line that it continues, and how far away its neighbours are. */
const [MAX_STRAY, NEIGHBOURHOOD] = [0.6, 5];

const centreOf = ({ box }: Word): number => (box[0] + box[2]) / 2;

interface Pair {
  left: Word;
  right: Word;
  /** How far `right` lies off a line of this slope through `left`, in heights of type. */
  stray: (slope: number) => number;
}

/** Each word with those that could follow it on its line. */
function pairsOf(words: Word[]): Pair[] {
  const sorted = words.toSorted((a, b) => middleOf(a) - middleOf(b));
  return sorted.flatMap((upper, index) => {
    const pairs: Pair[] = [];
    for (const lower of sorted.slice(index + 1, index + 25)) {
      const [left, right] = centreOf(upper) < centreOf(lower) ? [upper, lower] : [lower, upper];
      const height = (heightOf(left) + heightOf(right)) / 2;
      const [across, down] = [centreOf(right) - centreOf(left), middleOf(right) - middleOf(left)];
      if (right.box[0] > left.box[2] - 0.9 * height && Math.abs(down) < 1.6 * height)
        pairs.push({ left, right, stray: (slope) => Math.abs(down - slope * across) / height });
    }
    return pairs;
  });
}

/** A price belongs to the name that it lines up with along the slope that suits the lines nearby. */
function groupWords(words: Word[]): Word[][] {
  const pairs = pairsOf(words);
  const fits = pairs.map(({ stray }) => SLOPES.map((slope) => Math.exp(-12 * stray(slope) ** 2)));
  const links = pairs.map((pair, index) => {
    // Rows are evenly spaced, so a steep slope can fit them a line out. Level wins a near tie.
    const support = SLOPES.map(() => 0);
    for (
      let other = Math.max(0, index - 150);
      other < Math.min(pairs.length, index + 150);
      other++
    ) {
      const away =
        Math.abs(middleOf(pairs[other].left) - middleOf(pair.left)) / heightOf(pair.left);
      const weight = 0.15 + Math.exp(-((away / NEIGHBOURHOOD) ** 2));
      for (let at = 0; at < SLOPES.length; at++)
        support[at] += weight * fits[other][at] * (1 - 5 * Math.abs(SLOPES[at]));
    }
    const stray = pair.stray(SLOPES[support.indexOf(Math.max(...support))]);
    const gap = (pair.right.box[0] - pair.left.box[2]) / heightOf(pair.left);
    return { ...pair, stray, cost: stray + 0.01 * gap };
  });
  const lineOf = new Map(words.map((word) => [word, [word]]));
  const collide = (a: Word, b: Word): boolean =>
    Math.min(a.box[2], b.box[2]) - Math.max(a.box[0], b.box[0]) >
    0.9 * Math.max(heightOf(a), heightOf(b));
  for (const { left, right } of links
    .filter(({ stray }) => stray < MAX_STRAY)
    .sort((a, b) => a.cost - b.cost)) {
    const [kept = [], joining = []] = [lineOf.get(left), lineOf.get(right)];
    if (kept === joining || kept.some((a) => joining.some((b) => collide(a, b)))) continue;
    kept.push(...joining);
    for (const word of joining) lineOf.set(word, kept);
  }
  const level = (line: Word[]): number =>
    line.reduce((sum, word) => sum + middleOf(word), 0) / line.length;
  return [...new Set(lineOf.values())]
    .map((line) => line.sort((a, b) => centreOf(a) - centreOf(b)))
    .sort((a, b) => level(a) - level(b));
}

function rowAt(tables: Table[], [x, y]: number[]): number | null {
  let rowsBefore = 0;
  for (const { cells, rows, headerRows } of tables) {
    const cell = cells.find(({ box }) => x >= box[0] && x < box[2] && y >= box[1] && y < box[3]);
    if (cell && headerRows > 0) return rowsBefore + cell.row;
    rowsBefore += rows;
  }
  return null;
}

export function linesOf({ page: { page }, tables, print }: PageExtraction): Line[] {
  if (!print) return [];
  const { toPage } = print;
  const words = print.words.filter(({ text }) => text.trim() !== "");
  if (words.length > LIMITS.receiptWords) {
    throw new Problem(
      "table_too_large",
      `A receipt's page may have ${LIMITS.receiptWords} words. Send the receipt alone, or ask for tables.`,
    );
  }
  const within = (share: number, side: number): number =>
    words.map(({ box }) => box[side]).sort((a, b) => a - b)[Math.floor(share * words.length)];
  // Stray print on the desk must not set the margins.
  const [from, to] = [within(0.05, 0), within(0.93, 2)];
  return groupWords(words).map((line) => {
    const [first, last] = [line[0], line[line.length - 1]];
    const longest = line.reduce((a, b) => (b.text.length > a.text.length ? b : a));
    return {
      text: line
        .map(({ text }) => text)
        .join(" ")
        .replace(/\s+/g, " ")
        .trim(),
      page,
      box: hullOf(line.flatMap(({ box }) => quadOf(toPage, box))).map(Math.round) as Box,
      height: heightOf(longest),
      left: (first.box[0] - from) / (to - from),
      right: (last.box[2] - from) / (to - from),
      row: rowAt(tables, mapPoint(toPage, centreOf(first), middleOf(first))),
    };
  });
}
