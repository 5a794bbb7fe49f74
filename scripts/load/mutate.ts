import { type Random, times } from "../synth/random.ts";

/** A copy with a few bytes changed, or a stretch cut out or repeated. */
export function mutated(original: Uint8Array, random: Random): Uint8Array<ArrayBuffer> {
  // Headers are where most can go wrong.
  const place = (): number => Math.floor(random.logBetween(1, original.length + 1)) - 1;
  if (random.chance(0.3))
    return Uint8Array.from([...original.subarray(0, place()), ...original.subarray(place())]);
  const copy = Uint8Array.from(original);
  for (const at of times(random.integer(1, 3), () =>
    random.chance(0.5) ? place() : random.integer(0, copy.length - 1),
  ))
    copy[at] = random.chance(0.5) ? random.integer(0, 255) : random.pick([0, 255, 45, 57]);
  return copy;
}
