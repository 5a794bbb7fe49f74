// Guesses at the coming tokens. They change how many passes decoding takes, never its result.
import { type Axis, bandsAfter } from "./axis.ts";
import type { Encoding } from "./encode.ts";
import { allowedLabels, allows, append, expects, type Prefix, type Token } from "./sequence.ts";
import { OUTPUT_KINDS } from "./steps.ts";

/** In order of trust. */
export const DRAFT_SOURCES = ["echo", "registers", "peaks", "analytic"] as const;
export type DraftSource = (typeof DRAFT_SOURCES)[number];

/** Attention within a pass grows with the square of its length. */
const MAX_DRAFT = 128;
/** K in PIX-TAB's Algorithm 1, and how far in pixels its row gaps may differ. */
const ANALYTIC_ROWS = 10;
const ANALYTIC_TOLERANCE = 4;

/** What earlier passes saw beyond the tokens that they settled. */
export interface Hints {
  /** What the decoder answered to rejected drafts, by `placeOf`. */
  answers: Map<string, Token>;
  /** The registers' logits for the tokens that follow the verified ones. */
  registers: Float32Array[];
}

export function placeOf({ xs, ys, currentRow }: Prefix): string {
  return ys.length > 1 ? `${ys.at(-1)} ${xs[currentRow.length]}` : `head ${ys.length} ${xs.at(-1)}`;
}

/** Extends `verified` token by token, each time with the first grammatical guess of a source. */
export function draft(
  verified: Prefix,
  encoding: Encoding,
  hints: Hints,
  sources: readonly DraftSource[],
): Prefix[] {
  const prefixes = [verified];
  const guessers: Record<DraftSource, (prefix: Prefix) => Token | undefined> = {
    echo: (prefix) => hints.answers.get(placeOf(prefix)),
    registers: (prefix) => fromRegister(prefix, hints.registers[prefixes.length - 1], encoding),
    peaks: (prefix) => fromPeaks(prefix, encoding),
    analytic: (prefix) =>
      prefix.ys.length <= verified.ys.length + ANALYTIC_ROWS
        ? fromEarlierRows(prefix, encoding.rows)
        : undefined,
  };
  for (let prefix = verified; prefixes.length <= MAX_DRAFT; ) {
    let token: Token | undefined;
    for (const source of sources) {
      const guess = token ?? guessers[source](prefix);
      if (guess && allows(prefix, guess)) token = guess;
    }
    if (!token || token.kind === "end") break;
    prefix = append(prefix, token);
    prefixes.push(prefix);
  }
  return prefixes;
}

/** Every line that the dense head proposes, with plain cells between them. */
function fromPeaks(prefix: Prefix, { rows, cols }: Encoding): Token {
  const wanted = expects(prefix);
  if (wanted === "label") return { kind: allowedLabels(prefix)[0] };
  const next = (axis: Axis, lines: number[]): number | undefined =>
    bandsAfter(axis, lines.at(-1) ?? -1).find((band) => band.likely)?.at;
  const x = wanted === "columns" ? next(cols, prefix.xs) : undefined;
  if (x !== undefined) return { kind: "col", at: x };
  const y = next(rows, prefix.ys);
  return y === undefined ? { kind: "end" } : { kind: "row", at: y };
}

/** Parallel Token Prediction. A register cannot point, so the dense head places its "line". */
function fromRegister(
  prefix: Prefix,
  logits: Float32Array | undefined,
  encoding: Encoding,
): Token | undefined {
  if (!logits) return undefined;
  const scores = logits.subarray(0, OUTPUT_KINDS.length);
  const kind = OUTPUT_KINDS[scores.indexOf(Math.max(...scores))];
  if (kind !== "line" && kind !== "end") return kind && { kind };
  // Where the table ends is better seen than guessed.
  return expects(prefix) === "label" ? undefined : fromPeaks(prefix, encoding);
}

/** PIX-TAB's Algorithm 1: repeat the latest row that starts as this one does, at the recent pitch. */
function fromEarlierRows(prefix: Prefix, rows: Axis): Token | undefined {
  const { ys, earlierRows, currentRow } = prefix;
  if (expects(prefix) === "label") {
    const model = earlierRows.findLast((row) =>
      currentRow.every((label, col) => label === row[col]),
    );
    return model && { kind: model[currentRow.length] };
  }
  if (ys.length < 2) return undefined;
  const recent = ys.slice(-4);
  const gaps = recent.slice(1).map((y, index) => y - recent[index]);
  const agreeing = gaps.filter(
    (gap) => Math.abs(gap - gaps[gaps.length - 1]) <= ANALYTIC_TOLERANCE,
  );
  const last = ys[ys.length - 1];
  const expected = last + agreeing.reduce((sum, gap) => sum + gap) / agreeing.length;
  const band = bandsAfter(rows, last).find(
    ({ at }) => Math.abs(at - expected) <= ANALYTIC_TOLERANCE,
  );
  return band && { kind: "row", at: band.at };
}
