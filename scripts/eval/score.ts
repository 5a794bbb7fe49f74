import type { Table } from "../../src/table.ts";
import type { Example } from "./sets.ts";
import { type Tree, teds, treeOf } from "./teds.ts";

/** So many of so many. Tables are pooled by adding both, so a figure that does not apply is 0 of 0. */
export type Tally = [part: number, whole: number];
export type Scores = Record<string, Tally>;

export interface Scored {
  example: Example;
  table: Table | undefined;
  scores: Scores;
}

const NONE: Tally = [0, 0];

function headerRowsOf(html: string): number | null {
  const head = /<thead>.*<\/thead>/s.exec(html)?.[0];
  return head === undefined ? null : treeOf(head).length;
}

export function score(example: Example, html: string | undefined, withText: boolean): Scores {
  const [truth, found] = [treeOf(example.html ?? ""), treeOf(html ?? "")];
  const structure = teds(truth, found, false);
  const headerRows = headerRowsOf(example.html ?? "");
  return {
    "TEDS-struct": [structure, 1],
    exact: [Number(structure === 1), 1],
    "header rows":
      headerRows === null ? NONE : [Number(headerRows === headerRowsOf(html ?? "")), 1],
    TEDS: withText ? [teds(truth, found, true), 1] : NONE,
    // Only a right grid pairs the cells beyond doubt.
    numbers: withText && structure === 1 ? rightNumbers(truth, found) : NONE,
  };
}

/** Cells with digits and no letters. Labels disagree on spaces and on kinds of dash, so those do not count. */
function rightNumbers(truth: Tree, found: Tree): Tally {
  const [wanted, read] = [truth, found].map((tree) =>
    tree.flat().map(({ text }) => text.replaceAll(" ", "").replace(/[\p{Pd}−]/gu, "-")),
  );
  const numeric = [...wanted.keys()].filter(
    (cell) => /\d/.test(wanted[cell]) && !/\p{L}/u.test(wanted[cell]),
  );
  return [numeric.filter((cell) => wanted[cell] === read[cell]).length, numeric.length];
}

const shareOf = ([part, whole]: Tally): number => part / whole;

function pooled(all: Scores[]): Scores {
  const total: Scores = {};
  for (const [name, [part, whole]] of all.flatMap((scores) => Object.entries(scores))) {
    if (whole > 0) total[name] = [(total[name]?.[0] ?? 0) + part, (total[name]?.[1] ?? 0) + whole];
  }
  return total;
}

const mapScores = <T>(scores: Scores, change: (tally: Tally) => T): Record<string, T> =>
  Object.fromEntries(Object.entries(scores).map(([name, tally]) => [name, change(tally)]));

/** Percentages for each set, and their mean. */
export function printScores(title: string, all: { set: string; scores: Scores }[]): void {
  const sets = [...Map.groupBy(all, ({ set }) => set)].map(
    ([set, own]) => [set, pooled(own.map(({ scores }) => scores))] as const,
  );
  const mean = pooled(
    sets.map(([, scores]) => mapScores(scores, (tally): Tally => [shareOf(tally), 1])),
  );
  const percent = (tally: Tally): number => Number((100 * shareOf(tally)).toFixed(2));
  console.log(title);
  console.table(
    Object.fromEntries(
      [...sets, ["mean of sets", mean] as const].map(([set, scores]) => [
        set,
        mapScores(scores, percent),
      ]),
    ),
  );
}
