// Greedy choice of the next token under the grammar.
import { type Axis, bandsAfter, hazardOf } from "./axis.ts";
import type { Encoding } from "./encode.ts";
import { LABELS } from "./grid.ts";
import { allowedLabels, expects, type Token } from "./sequence.ts";
import type { Step } from "./steps.ts";

export interface Choice {
  token: Token;
  logChance: number;
}

export function choose(step: Step, { rows, cols }: Encoding): Choice {
  const { prefix, logits } = step;
  const wanted = expects(prefix);
  if (wanted === "label") {
    const allowed = allowedLabels(prefix);
    const scores = allowed.map((label) => logits[LABELS.indexOf(label)]);
    const best = Math.max(...scores);
    const total = scores.reduce((sum, score) => sum + Math.exp(score - best), 0);
    return {
      token: { kind: allowed[scores.indexOf(best)] ?? allowed[0] },
      logChance: -Math.log(total),
    };
  }
  let logChance = 0;
  if (wanted === "columns") {
    const col = nextLine(cols, prefix.xs.at(-1), step.colQuery);
    if (col.at !== null) return { token: { kind: "col", at: col.at }, logChance: col.logChance };
    logChance = col.logChance;
    if (prefix.xs.length < 2) return { token: { kind: "end" }, logChance };
  }
  const row = nextLine(rows, prefix.ys.at(-1), step.rowQuery);
  return {
    token: row.at === null ? { kind: "end" } : { kind: "row", at: row.at },
    logChance: logChance + row.logChance,
  };
}

/** The first band after `last` that more likely than not holds a line. */
function nextLine(
  axis: Axis,
  last: number | undefined,
  query: Float32Array,
): { at: number | null; logChance: number } {
  let logChance = 0;
  for (const band of bandsAfter(axis, last ?? -1)) {
    const hazard = hazardOf(axis, band, query);
    if (hazard > Math.LN2)
      return { at: band.at, logChance: logChance + Math.log1p(-Math.exp(-hazard)) };
    logChance -= hazard;
  }
  return { at: null, logChance };
}
