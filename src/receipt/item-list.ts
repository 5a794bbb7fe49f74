// A run of lines, read as the items.
import { type Entry, signed, sumOf } from "./entries.ts";
import type { Role } from "./roles.ts";

/** Evidence, in points, that a line of each role is an item. A product's name can hold any word. */
const AS_ITEM: Partial<Record<Role, number>> = {
  item: 0.5,
  discount: 0.2,
  fee: 0.1,
  tip: -1,
  note: -2.5,
  total: -3,
  subtotal: -5,
  due: -5,
};
const UNLIKE_AN_ITEM = -2;
/** For an item's line that is left out. */
export const LEFT_OUT = -0.6;

export const fitAsItem = ({ role }: Entry): number => AS_ITEM[role] ?? UNLIKE_AN_ITEM;

export interface ItemList {
  items: Entry[];
  sum: number;
  /** By the change that each makes to the sum: the same items with one amount read another way. */
  mends: Map<number, () => Entry[]>;
  score: number;
}

/** A long bill sums each of its pages or sections, and goes on. */
function withoutRunningTotals(lines: Entry[]): Entry[] {
  let [sum, section] = [0, 0];
  return lines.filter(({ role, value }, at) => {
    const sums = role === "subtotal" || role === "total";
    const goesOn = lines[at + 1]?.role === "item" && lines[at + 2]?.role === "item";
    if (sums && goesOn && (value === sum || value === section)) {
      section = 0;
      return false;
    }
    if (role !== "note") [sum, section] = [sum + value, section + value];
    return true;
  });
}

/** `firm` are those of `all` that are surely amounts, and the items are those from `start` up to `end`. */
export function listOf(firm: Entry[], start: number, end: number, all: Entry[]): ItemList {
  const lines = withoutRunningTotals(firm.slice(start, end));
  const items = lines.filter(({ doubtful, role }) => !doubtful && role !== "note").map(signed);
  const mends: ItemList["mends"] = new Map();
  const byLine = new Map(items.map((item) => [item.index, item]));
  const [first, last] = [(firm[start - 1]?.index ?? -1) + 1, firm[end].index];
  for (const entry of all.filter(({ index }) => index >= first && index < last)) {
    const own = byLine.get(entry.index);
    const others = (): Entry[] => items.filter((item) => item !== own);
    // A line with a name of its own is not left out just because the sums would then agree.
    if (own && (own.role !== "item" || !/\p{L}{4}/u.test(own.label))) mends.set(-own.value, others);
    for (const value of own ? own.readings : [entry.value, ...entry.readings]) {
      mends.set(value - (own?.value ?? 0), () =>
        [...others(), { ...entry, value }].sort((a, b) => a.index - b.index),
      );
    }
  }
  // Some tills list what was saved under prices that hold the saving already.
  const saved = items.filter(({ role }) => role === "discount");
  mends.set(-sumOf(saved), () => items.filter(({ role }) => role !== "discount"));
  // And some print a dot before each amount, which can be read as a minus.
  const dashed = items.filter(({ role, value }) => role === "item" && value < 0);
  mends.set(-2 * sumOf(dashed), () =>
    items.map((item) => (dashed.includes(item) ? { ...item, value: -item.value } : item)),
  );
  const skipped = firm.slice(0, start).filter(({ role, doubtful }) => role === "item" && !doubtful);
  const fit = lines.reduce((sum, line) => sum + (line.doubtful ? 0.3 : 1) * fitAsItem(line), 0);
  return { items, sum: sumOf(items), mends, score: fit + LEFT_OUT * skipped.length };
}
