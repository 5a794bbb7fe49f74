// One pass of the decoder. training/batch.py builds the same inputs for training.
import { run } from "../session.ts";
import { featureAt } from "./axis.ts";
import type { Encoding } from "./encode.ts";
import { type Interval, poolStrip } from "./feature-map.ts";
import { LABELS } from "./grid.ts";
import {
  COL_STRIDE,
  KEYS_VALUES,
  MAP_CHANNELS,
  type Network,
  REGISTERS,
  ROW_STRIDE,
  WIDTH,
} from "./network.ts";
import { expects, labelAbove, type Prefix } from "./sequence.ts";

const INPUT_KINDS = [...LABELS, "row", "col", "start", "register"] as const;
/** What the output head tells apart; the header flag follows them. */
export const OUTPUT_KINDS = [...LABELS, "line", "end"] as const;
export const HEADER_LOGIT = OUTPUT_KINDS.length;
const LOGITS = HEADER_LOGIT + 1;
const IDS = 5;
const NO_LABEL = LABELS.length;
/** Areas pooled for a slot, as `[down, across]` in a grid where lines and slots alternate. */
// biome-ignore format: a table
const SLOT_AREAS = [[0, 0], [0, -1], [0, 1], [-1, 0], [1, 0], [0, -2], [0, 2], [-2, 0]];
const AREA_FEATURES = SLOT_AREAS.length * MAP_CHANNELS;
const STEP_FEATURES = AREA_FEATURES + 2 * WIDTH;
const HIDDEN = -1e9;

/** The decoder's answer to a prefix. Its keys and values are that token's entry in the KV cache. */
export interface Step {
  prefix: Prefix;
  state: Float32Array;
  logits: Float32Array;
  rowQuery: Float32Array;
  colQuery: Float32Array;
  keysValues: Float32Array;
}

export interface Pass {
  steps: Step[];
  /** The logits for the tokens that follow the last step's own prediction. */
  registers: Float32Array[];
}

/** Feeds `prefixes`, each one token longer than the last, after the steps in `cache`. */
export type Stepper = (cache: Step[], prefixes: Prefix[], withRegisters: boolean) => Promise<Pass>;

/** Row 0 is the start, the top line and the column lines. */
const rowOf = (prefix: Prefix): number => Math.max(0, prefix.ys.length - 1);
/** A step attends to the column lines and to the last two rows. */
const attends = (row: number, keyRow: number): boolean => keyRow === 0 || keyRow >= row - 1;

export function stepper(network: Network, encoding: Encoding): Stepper {
  const writeFeatures = featureWriter(encoding);
  return async (cache, prefixes, withRegisters) => {
    const firstRow = rowOf(prefixes[0]);
    const seen = cache.filter((step) => attends(firstRow, rowOf(step.prefix)));
    const past = new Float32Array(seen.length * KEYS_VALUES);
    for (const [index, step] of seen.entries()) past.set(step.keysValues, index * KEYS_VALUES);

    const last = prefixes[prefixes.length - 1];
    const fed = [...prefixes, ...new Array<Prefix>(withRegisters ? REGISTERS : 0).fill(last)];
    const keyRows = [...seen.map((step) => step.prefix), ...fed].map(rowOf);
    const ids = new Int32Array(fed.length * IDS);
    const features = new Float32Array(fed.length * STEP_FEATURES);
    const mask = new Float32Array(fed.length * keyRows.length).fill(HIDDEN);
    for (const [index, prefix] of fed.entries()) {
      const ahead = Math.max(0, index + 1 - prefixes.length);
      ids.set(idsOf(prefix, ahead), index * IDS);
      // Registers see no image: a future slot's features would give the answer away in training.
      if (ahead === 0) writeFeatures(prefix, features, index * STEP_FEATURES);
      const own = seen.length + index;
      for (let key = 0; key <= own; key++) {
        if (attends(keyRows[own], keyRows[key])) mask[index * keyRows.length + key] = 0;
      }
    }
    const { states, logits, queries, keysValues } = await run(network.sessions.decoder, {
      ids: [ids, 1, fed.length, IDS],
      features: [features, 1, fed.length, STEP_FEATURES],
      mask: [mask, 1, 1, fed.length, keyRows.length],
      past: [past, 1, seen.length, KEYS_VALUES],
    });
    const part = (values: Float32Array, index: number, size: number): Float32Array =>
      values.subarray(index * size, (index + 1) * size);
    const steps = fed.map((prefix, index) => ({
      prefix,
      state: part(states, index, WIDTH),
      logits: part(logits, index, LOGITS),
      rowQuery: part(queries, 2 * index, WIDTH),
      colQuery: part(queries, 2 * index + 1, WIDTH),
      keysValues: part(keysValues, index, KEYS_VALUES),
    }));
    return { registers: steps.splice(prefixes.length).map((step) => step.logits), steps };
  };
}

/** The ids of a prefix's last token or, `ahead` tokens further on, of a register. */
function idsOf(prefix: Prefix, ahead: number): number[] {
  const { token, xs, currentRow } = prefix;
  const cols = xs.length - 1;
  let row = rowOf(prefix);
  let col = ahead + (row > 0 ? currentRow.length : xs.length);
  if (row > 0) [row, col] = [row + Math.floor(col / (cols + 1)), col % (cols + 1)];
  const above = ahead === 0 && expects(prefix) === "label" ? labelAbove(prefix) : undefined;
  return [
    INPUT_KINDS.indexOf(
      ahead > 0 ? "register" : token === null || token.kind === "end" ? "start" : token.kind,
    ),
    above ? LABELS.indexOf(above) : NO_LABEL,
    Math.min(row, 4),
    Math.min(col, 31),
    row > 0 ? Math.min(cols - col, 3) : 4,
  ];
}

/** Interval `index` of a grid where lines and slots alternate, or an empty one outside it. */
function intervalOf(lines: number[], index: number, stride: number): Interval {
  const [before, after] = [lines[index >> 1], lines[(index + 1) >> 1]];
  if (before === undefined || after === undefined) return [0, 0];
  return index % 2 === 0 ? [before - stride / 2, before + stride / 2] : [before, after];
}

function featureWriter({
  map,
  rows,
  cols,
}: Encoding): (prefix: Prefix, target: Float32Array, at: number) => void {
  // Drafts pass over the same rows again and again.
  const stripsByColumns = new WeakMap<number[], Map<number, Float32Array>>();
  const stripOf = (xs: number[], down: Interval): Float32Array => {
    const strips = stripsByColumns.get(xs) ?? new Map<number, Float32Array>();
    stripsByColumns.set(xs, strips);
    const key = down[0] * 1e6 + down[1];
    let strip = strips.get(key);
    if (!strip) {
      const across = Array.from({ length: 2 * xs.length + 1 }, (_, index) =>
        intervalOf(xs, index - 1, COL_STRIDE),
      );
      strip = poolStrip(map, down, across);
      strips.set(key, strip);
    }
    return strip;
  };
  return (prefix, target, at) => {
    const { xs, ys, currentRow } = prefix;
    const [row, col] = [ys.length - 2, currentRow.length];
    const atSlot = expects(prefix) === "label";
    for (const [index, [down, across]] of atSlot ? SLOT_AREAS.entries() : []) {
      const strip = stripOf(xs, intervalOf(ys, 2 * row + 1 + down, ROW_STRIDE));
      const start = (2 * col + 2 + across) * MAP_CHANNELS;
      target.set(strip.subarray(start, start + MAP_CHANNELS), at + index * MAP_CHANNELS);
    }
    const y = atSlot ? (ys[row] + ys[row + 1]) / 2 : (ys.at(-1) ?? 0);
    target.set(featureAt(rows, y), at + AREA_FEATURES);
    target.set(featureAt(cols, atSlot ? xs[col] : (xs.at(-1) ?? 0)), at + AREA_FEATURES + WIDTH);
  };
}
