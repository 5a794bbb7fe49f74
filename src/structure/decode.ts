import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";
import { choose } from "./choose.ts";
import { DRAFT_SOURCES, type DraftSource, draft, type Hints, placeOf } from "./drafts.ts";
import type { Encoding } from "./encode.ts";
import type { Grid } from "./grid.ts";
import { append, expects, gridOf, type Prefix, prefixesOf, START, sameToken } from "./sequence.ts";
import { HEADER_LOGIT, type Step, type Stepper } from "./steps.ts";

/** Tokens that one pass is fed when the sequence is known. */
const FORCED_CHUNK = 128;
/** Log-odds for a first row. The generator leaves out the header more often than people do. */
const HEADER_PRIOR = 1;

export interface Decoded {
  grid: Grid;
  /** `[row][col]`: the decoder's state as it labelled the slot. */
  states: Float32Array[][];
  /** Whether the picture shows a header, without the lean towards one. */
  showsHeader: boolean;
}

export interface Decoding {
  table: Decoded | null;
  logChance: number;
  passes: number;
  /** Tokens that were drafted, and those of them that the decoder agreed with. */
  drafted: number;
  accepted: number;
}

/**
 * Greedy decoding. Each pass keeps the part of a draft that the decoder agrees with and adds the
 * decoder's own next token, so the result is the same with any sources or none.
 */
export async function decode(
  step: Stepper,
  encoding: Encoding,
  sources: readonly DraftSource[] = DRAFT_SOURCES,
): Promise<Decoding> {
  const cache: Step[] = [];
  const hints: Hints = { answers: new Map(), registers: [] };
  const tally = { logChance: 0, passes: 0, drafted: 0, accepted: 0 };
  let verified = START;
  while (verified.token?.kind !== "end") {
    const prefixes = draft(verified, encoding, hints, sources);
    const { steps, registers } = await step(cache, prefixes, sources.includes("registers"));
    let agreed = true;
    for (const [index, own] of steps.entries()) {
      const { token, logChance } = choose(own, encoding);
      hints.answers.set(placeOf(own.prefix), token);
      if (!agreed) continue;
      cache.push(own);
      tally.logChance += logChance;
      const next: Prefix | undefined = prefixes[index + 1];
      agreed = !!next?.token && sameToken(next.token, token);
      if (agreed) tally.accepted++;
      verified = agreed ? next : append(own.prefix, token);
      hints.registers = next ? [] : registers;
    }
    tally.passes++;
    tally.drafted += prefixes.length - 1;
    checkGridSize(verified);
  }
  const grid = gridOf(verified);
  return { table: grid && readSteps(grid, cache), ...tally };
}

/** Feeds the decoder a grid that was found another way, for its header flags and states. */
export async function force(step: Stepper, grid: Grid): Promise<Decoded> {
  checkGridSize(grid);
  const prefixes = prefixesOf(grid);
  const cache: Step[] = [];
  while (cache.length < prefixes.length) {
    const chunk = prefixes.slice(cache.length, cache.length + FORCED_CHUNK);
    cache.push(...(await step(cache, chunk, false)).steps);
  }
  return readSteps(grid, cache);
}

function checkGridSize({ xs, ys }: Pick<Grid, "xs" | "ys">): void {
  if (xs.length - 1 > LIMITS.columns || (xs.length - 1) * (ys.length - 1) > LIMITS.slots) {
    throw new Problem(
      "table_too_large",
      `The table has more than ${LIMITS.columns} columns or ${LIMITS.slots} cells. Send it in parts.`,
    );
  }
}

function readSteps(decoded: Grid, steps: Step[]): Decoded {
  const slots = decoded.labels.map((): Step[] => []);
  for (const step of steps) {
    if (expects(step.prefix) === "label") slots[step.prefix.ys.length - 2].push(step);
  }
  // A line that every cell runs across divides nothing.
  const keepsRow = (_: unknown, row: number): boolean => decoded.labels[row]?.includes("C") ?? true;
  const startsCell = decoded.xs.map((_, col) =>
    decoded.labels.some((row) => (row[col] ?? "C") === "C"),
  );
  const keepsCol = (_: unknown, col: number): boolean => startsCell[col];
  const kept = <T>(rows: T[][]): T[][] => rows.filter(keepsRow).map((row) => row.filter(keepsCol));
  const [labels, rows] = [kept(decoded.labels), kept(slots)];

  let headerRows = 0;
  const isHeader = (row: number): boolean =>
    rows[row][0].logits[HEADER_LOGIT] + (row === 0 ? HEADER_PRIOR : 0) > 0;
  while (headerRows < rows.length && isHeader(headerRows)) headerRows++;
  // A cell cannot reach from the head of an HTML table into its body.
  while (labels[headerRows]?.includes("U")) headerRows++;
  if (headerRows === rows.length) headerRows = 0;
  return {
    grid: { xs: decoded.xs.filter(keepsCol), ys: decoded.ys.filter(keepsRow), labels, headerRows },
    states: rows.map((row) => row.map((step) => step.state)),
    showsHeader: headerRows > 0 && rows[0][0].logits[HEADER_LOGIT] > 0,
  };
}
