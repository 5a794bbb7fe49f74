import { areaOf, type Box, sharedArea } from "../../src/image/bitmap.ts";
import type { Table } from "../../src/table.ts";
import type { Scores, Tally } from "./score.ts";
import type { Example } from "./sets.ts";
import { teds, treeOf } from "./teds.ts";

const MATCHING_OVERLAP = 0.7;

const intersectionOverUnion = (a: Box, b: Box): number =>
  sharedArea(a, b) / (areaOf(a) + areaOf(b) - sharedArea(a, b));

/** F1 is twice the matches over the true and the found together, so it pools as a tally. */
export const f1 = (matches: number, wanted: number, found: number): Tally => [
  2 * matches,
  wanted + found,
];

/** Each true table's structure is scored against the found one that overlaps it most, or as 0. */
export function scorePage({ tables: truths = [] }: Example, found: Table[]): Scores {
  let matches = 0;
  const structure: Tally = [0, 0];
  for (const { box, html } of truths) {
    const overlaps = found.map((table) => intersectionOverUnion(box, table.box));
    const most = Math.max(0, ...overlaps);
    if (most >= MATCHING_OVERLAP) matches++;
    if (html === undefined) continue;
    if (most > 0)
      structure[0] += teds(treeOf(html), treeOf(found[overlaps.indexOf(most)].html), false);
    structure[1]++;
  }
  return { "detection F1": f1(matches, truths.length, found.length), "TEDS-struct": structure };
}
