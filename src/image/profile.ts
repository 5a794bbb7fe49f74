export type Range = [from: number, to: number];

/** The stretches of a profile that are not zero, joined across gaps of up to `bridge`. */
export function rangesOf(counts: number[], bridge: number): Range[] {
  const ranges: Range[] = [];
  for (const [at, count] of counts.entries()) {
    if (count === 0) continue;
    const last = ranges.at(-1);
    if (last && at - last[1] <= bridge) last[1] = at + 1;
    else ranges.push([at, at + 1]);
  }
  return ranges;
}
