import type { Scored } from "./score.ts";

const CONFIDENT = 0.9;

/** How many tables are called confident, and how many of those are exactly right. */
export function confidenceReport(all: Scored[]): string {
  const confident = all.filter(({ table }) => (table?.confidence ?? 0) >= CONFIDENT);
  const right = confident.filter(({ scores }) => scores.exact[0] === 1);
  const percent = (part: unknown[], whole: unknown[]): string =>
    `${((100 * part.length) / (whole.length || 1)).toFixed(1)}%`;
  return `Confidence of ${CONFIDENT} or more: ${percent(confident, all)} of tables, ${percent(right, confident)} of them exactly right`;
}

/** Logistic regression of being right on the log-odds of the model's sequence. */
export function fitConfidence(points: { odds: number; right: number }[]): {
  slope: number;
  offset: number;
} {
  let [slope, offset] = [0, 0];
  for (let round = 0; round < 20_000; round++) {
    for (const { odds, right } of points) {
      const error = (1 / (1 + Math.exp(-slope * odds - offset)) - right) / points.length;
      slope -= 0.02 * error * odds;
      offset -= 0.02 * error;
    }
  }
  return { slope: Number(slope.toFixed(3)), offset: Number(offset.toFixed(3)) };
}
