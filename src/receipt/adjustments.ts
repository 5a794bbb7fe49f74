import type { Receipt } from "../table.ts";
import type { Account } from "./balance.ts";
import { type Entry, signed, sumOf } from "./entries.ts";
import { ADJUSTING } from "./roles.ts";

type Adjustment = Omit<Receipt["adjustments"][number], "amount"> & { value: number };

function kindOf({ role, value, label }: Entry): Adjustment["kind"] {
  if (role !== "item") return role as Adjustment["kind"];
  if (value < 0) return "discount";
  return label.includes("%") ? "tax" : "fee";
}

/** Those that the sums count, and those that are only shown because the prices hold them already. */
export function adjustmentsOf({ items, added, total }: Account, entries: Entry[]): Adjustment[] {
  const counted = [...items.filter(({ role }) => role === "discount"), ...added];
  const used = new Set([...items, ...added, total].map((entry) => entry?.index));
  const shown: Entry[] = [];
  for (const entry of entries) {
    const { index, role, value, doubtful } = entry;
    if (used.has(index) || doubtful || !ADJUSTING.includes(role) || index < (items[0]?.index ?? 0))
      continue;
    // A summary repeats what was said above, line by line or as a sum, and after the total only tax is news.
    const same = [...counted, ...shown].filter((other) => other.role === role);
    const repeats =
      counted.some((other) => other.role === role) ||
      same.some((other) => other.value === value) ||
      (same.length > 0 && sumOf(same) === value);
    const afterTotal = total !== null && index > total.index;
    if (
      repeats ||
      (role !== "tax" && (afterTotal || value === 0)) ||
      (total && value >= Math.abs(total.value) / 2)
    )
      continue;
    shown.push(signed(entry));
  }
  return [...counted, ...shown]
    .sort((a, b) => a.index - b.index)
    .map((entry) => ({
      kind: kindOf(entry),
      label: entry.label.replace(/(?: [\d.,]+[.,]\d\d)*[\s:$£€]*$/, ""),
      value: entry.value,
      included: shown.includes(entry) && total !== null && entry.value !== 0,
    }));
}
