import type { Table } from "../../src/table.ts";
import type { Example } from "./sets.ts";
import { teds, treeOf } from "./teds.ts";

/** Shares from 0 to 1; null where the labels or the run cannot tell. */
export interface Scores {
  "TEDS-struct": number;
  exact: number;
  TEDS: number | null;
  "header rows": number | null;
}

export interface Scored {
  example: Example;
  table: Table | undefined;
  scores: Scores;
}

export function headerRowsOf(html: string): number | null {
  const head = /<thead>.*<\/thead>/s.exec(html)?.[0];
  return head === undefined ? null : treeOf(head).length;
}

export function score(
  example: Example,
  table: Pick<Table, "html" | "headerRows"> | undefined,
  withText: boolean,
): Scores {
  const [truth, found] = [treeOf(example.html), treeOf(table?.html ?? "")];
  const structure = teds(truth, found, false);
  const headerRows = headerRowsOf(example.html);
  return {
    "TEDS-struct": structure,
    exact: Number(structure === 1),
    TEDS: withText && !example.structureOnly ? teds(truth, found, true) : null,
    "header rows": headerRows === null ? null : Number(headerRows === table?.headerRows),
  };
}

/** The mean of each score, over those that have it. */
function meanScores(all: Scores[]): Scores {
  const means = (Object.keys(all[0]) as (keyof Scores)[]).map((name) => {
    const known = all.map((scores) => scores[name]).filter((value) => value !== null);
    return [
      name,
      known.length === 0 ? null : known.reduce((sum, value) => sum + value) / known.length,
    ];
  });
  return Object.fromEntries(means);
}

function asPercent(scores: Scores): Record<string, number> {
  const known = Object.entries(scores).filter(([, value]) => value !== null);
  return Object.fromEntries(known.map(([name, value]) => [name, Number((100 * value).toFixed(2))]));
}

export function printScores(title: string, sets: Map<string, { scores: Scores }[]>): void {
  const means = new Map(
    [...sets].map(([set, all]) => [set, meanScores(all.map(({ scores }) => scores))]),
  );
  means.set("mean of sets", meanScores([...means.values()]));
  console.log(title);
  console.table(Object.fromEntries([...means].map(([set, scores]) => [set, asPercent(scores)])));
}
