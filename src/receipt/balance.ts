// Which lines are the items, which adjust their sum, and which is the total. Words suggest it and
// arithmetic settles it. Every amount is one that was read: none is made up to close a gap.
import { type Entry, signed } from "./entries.ts";
import { fitAsItem, type ItemList, listOf } from "./item-list.ts";
import { MAX_SUMMARY, OTHER_READING, type Summary, summariesOf } from "./summary.ts";

export interface Account extends Pick<Summary, "subtotal" | "added"> {
  /** The lines before the totals: items, and the discounts among them. */
  items: Entry[];
  total: Entry | null;
}

type Scored = Account & { score: number };

/** Evidence, in points. One item alone is too easily equal to some other line. */
const POINTS = { itemsAddUp: 5, loneItem: 3, totalFollows: 3.5, adjustment: 0.7, unnamed: 0.3 };
/** Bounds on the search: lines with amounts before the first item, and places where the items may end. */
const [MAX_PREAMBLE, MAX_ENDS] = [4, 40];

export function balance(entries: Entry[]): Account {
  const firm = entries.filter((entry) => !entry.doubtful || entry.role !== "item");
  let kept = withoutTotal(firm);
  for (const end of endsOf(firm)) {
    const lists = Array.from({ length: Math.min(end, MAX_PREAMBLE) + 1 }, (_, start) =>
      listOf(firm, start, end, entries),
    );
    for (let at = end; at < Math.min(firm.length, end + MAX_SUMMARY); at++) {
      for (const summary of summariesOf(firm, end, at)) {
        for (const list of lists) kept = better(kept, list, summary);
      }
    }
  }
  return kept;
}

function withoutTotal(firm: Entry[]): Scored {
  const end = firm.findIndex((entry) => fitAsItem(entry) < -1);
  const items = firm
    .slice(0, end < 0 ? undefined : end)
    .filter(({ doubtful }) => !doubtful)
    .map(signed);
  return { items, subtotal: null, added: [], total: null, score: 0.5 * items.length + 1 };
}

/** The items end only where the words or the sums give a reason. */
function endsOf(firm: Entry[]): number[] {
  let sum = 0;
  const ends = [...firm.keys()].filter((end) => {
    const { role, value } = firm[end];
    const sums = value === sum;
    sum += signed(firm[end]).value;
    return (
      sums ||
      fitAsItem(firm[end]) < 0 ||
      firm[end + 1]?.role !== "item" ||
      (role !== "item" && firm[end + 2]?.role !== "item")
    );
  });
  return ends.slice(-MAX_ENDS);
}

function better(
  kept: Scored,
  list: ItemList,
  { before, follows, score, ...summary }: Summary,
): Scored {
  const { added } = summary;
  const base = list.score + score;
  const explained = added.reduce(
    (sum, { role }) => sum + (role === "item" ? POINTS.unnamed : POINTS.adjustment),
    0,
  );
  const chain = follows ? POINTS.totalFollows + explained : 0;
  const alone = list.items.length === 1 && added.length === 0;
  const exact =
    base + (alone ? POINTS.loneItem : POINTS.itemsAddUp) + (follows ? chain : explained);
  // With nothing to check them against, adjustments count as their words say.
  const unchecked = added.reduce(
    (sum, { label }) => sum + (/in[ck]l/i.test(label) ? -0.1 : 0.01),
    0,
  );
  const hasItems = list.items.length > 0;
  const asRead = hasItems && list.sum === before ? exact : base + (follows ? chain : unchecked);
  const mend = hasItems ? list.mends.get(before - list.sum) : undefined;
  if (mend && exact + OTHER_READING > Math.max(asRead, kept.score))
    return { ...summary, items: mend(), score: exact + OTHER_READING };
  return asRead > kept.score ? { ...summary, items: list.items, score: asRead } : kept;
}
