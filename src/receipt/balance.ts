// Which lines are the items, which adjust their sum, and which is the total. Words suggest it and
// arithmetic settles it. Every amount is one that was read: none is made up to close a gap.
import type { Entry } from "./entries.ts";
import type { Role } from "./roles.ts";

export interface Account {
  /** The lines before the totals: items, and the discounts among them. */
  items: Entry[];
  subtotal: Entry | null;
  /** The adjustments that lead from the items' sum to the total, with their signs. */
  added: Entry[];
  total: Entry | null;
}

/** Evidence, in points, that a line of each role is the total. */
const AS_TOTAL: Partial<Record<Role, number>> = {
  due: 5,
  total: 4,
  subtotal: 0.8,
  card: 1.5,
  tender: -0.5,
  item: -0.5,
  rounding: -1,
};
/** And that it is an item. A product's name can hold any word. */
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
const POINTS = {
  itemsAddUp: 5,
  totalFollows: 3.5,
  paymentAgrees: 2.5,
  adjustment: 0.7,
  otherReading: -2.5,
  lineLeftOut: -0.6,
  outdone: -6,
};

export const ADJUSTING: Role[] = ["tax", "tip", "fee", "discount", "rounding"];
/** Bounds on the search: lines with amounts before the first item, and between the last and the total. */
const [MAX_PREAMBLE, MAX_SUMMARY, MAX_ADJUSTMENTS] = [4, 14, 7];

export const sumOf = (entries: { value: number }[]): number =>
  entries.reduce((sum, { value }) => sum + value, 0);
const signed = (entry: Entry): Entry =>
  entry.role === "discount" ? { ...entry, value: -Math.abs(entry.value) } : entry;

type Scored<T> = T & { score: number };
const best = <T extends { score: number }>(options: T[]): T =>
  options.reduce((a, b) => (b.score > a.score ? b : a));

export function balance(entries: Entry[]): Account {
  const firm = entries.filter((entry) => !entry.doubtful || entry.role !== "item");
  const nothing = firm.findIndex(({ role }) => (AS_ITEM[role] ?? UNLIKE_AN_ITEM) < -1);
  const items = firm
    .slice(0, nothing < 0 ? undefined : nothing)
    .filter(({ doubtful }) => !doubtful)
    .map(signed);
  let kept: Scored<Account> = {
    items,
    subtotal: null,
    added: [],
    total: null,
    score: 0.5 * items.length + 1,
  };
  for (let end = 0; end < firm.length; end++) {
    // The items end only where the words or the sums give a reason.
    const lists = Array.from({ length: Math.min(end, MAX_PREAMBLE) + 1 }, (_, start) =>
      listOf(firm, start, end, entries),
    );
    const { role, value } = firm[end];
    if (
      role === "item" &&
      !lists.some(({ sum }) => sum === value) &&
      firm[end + 1]?.role === "item"
    )
      continue;
    for (let at = end; at < Math.min(firm.length, end + MAX_SUMMARY); at++) {
      for (const summary of summariesOf(firm, end, at)) {
        for (const list of lists) {
          const found = joined(list, summary);
          if (found.score > kept.score) kept = found;
        }
      }
    }
  }
  return kept;
}

interface List {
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

function listOf(firm: Entry[], start: number, end: number, all: Entry[]): List {
  const lines = withoutRunningTotals(firm.slice(start, end));
  const items = lines.filter(({ doubtful, role }) => !doubtful && role !== "note").map(signed);
  const mends: List["mends"] = new Map();
  const [first, last] = [(firm[start - 1]?.index ?? -1) + 1, firm[end].index];
  for (const entry of all.filter(({ index }) => index >= first && index < last)) {
    const own = items.find(({ index }) => index === entry.index);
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
  mends.set(-sumOf(saved), () => items.filter((item) => !saved.includes(item)));
  const skipped = firm.slice(0, start).filter(({ role, doubtful }) => role === "item" && !doubtful);
  const fit = lines.reduce(
    (sum, { role, doubtful }) => sum + (doubtful ? 0.3 : 1) * (AS_ITEM[role] ?? UNLIKE_AN_ITEM),
    0,
  );
  return { items, sum: sumOf(items), mends, score: fit + POINTS.lineLeftOut * skipped.length };
}

/** One way to read the lines from the end of the items to the total. `before` is the sum that it implies for the items. */
type Summary = Scored<Omit<Account, "items"> & { total: Entry; before: number; follows: boolean }>;

function summariesOf(firm: Entry[], end: number, at: number): Summary[] {
  const prior = AS_TOTAL[firm[at].role];
  if (prior === undefined) return [];
  const between = firm.slice(end, at);
  const candidates = between
    .filter(
      ({ role, label }, index) =>
        ADJUSTING.includes(role) || (role === "item" && index > 0 && /\p{L}{2}/u.test(label)),
    )
    .filter(({ value }) => value !== 0)
    .slice(0, MAX_ADJUSTMENTS);
  let choices: Entry[][] = [[]];
  for (const entry of candidates) {
    const values =
      entry.role === "rounding"
        ? [entry.value, -entry.value]
        : [entry.doubtful ? (entry.readings[0] ?? entry.value) : signed(entry).value];
    choices = choices.flatMap((chosen) => [
      chosen,
      ...values.map((value) => [...chosen, { ...entry, value }]),
    ]);
  }
  const sums = between.filter(
    (entry) => !ADJUSTING.includes(entry.role) && entry.role !== "change" && entry.role !== "note",
  );
  const passed = between.reduce(
    (sum, { role }) =>
      sum +
      ({ item: POINTS.lineLeftOut, tender: -1.5, change: -2, due: -0.3 }[role as string] ?? 0),
    0,
  );
  return [firm[at].value, ...firm[at].readings].flatMap((value, reading) => {
    const total = { ...firm[at], value };
    const own =
      prior +
      passed +
      (isOutdone(total, firm.slice(at + 1)) ? POINTS.outdone : 0) +
      (reading > 0 ? POINTS.otherReading : 0) -
      (total.doubtful && reading === 0 ? 3 : 0) -
      (value === 0 ? 4 : 0) +
      paymentPoints(total, between, firm.slice(at + 1, at + 7));
    return choices.flatMap((added) => {
      const before = value - sumOf(added);
      const stated = sums.find(
        (entry) =>
          entry.value === before &&
          !added.some(({ index }) => index <= entry.index && entry.role === "item"),
      );
      const follows = stated !== undefined && added.length > 0;
      // A line with no known word adjusts the sum only after a subtotal that it is seen to lead from.
      if (!follows && added.some(({ role }) => role === "item")) return [];
      const subtotal =
        stated?.role === "subtotal" || follows
          ? stated
          : sums.find(({ role, doubtful }) => role === "subtotal" && !doubtful);
      return {
        subtotal: subtotal ?? null,
        added,
        total,
        before,
        follows,
        score: own + (stated && !follows ? 0.3 : 0),
      };
    });
  });
}

/** Whether a larger total is printed below this one, before anything is paid. */
function isOutdone({ value }: Entry, after: Entry[]): boolean {
  const paid = after.findIndex(
    ({ role }) => role === "tender" || role === "card" || role === "change",
  );
  return after
    .slice(0, paid < 0 ? MAX_SUMMARY : paid)
    .some(
      (later) =>
        (later.role === "due" || later.role === "total") &&
        !later.doubtful &&
        later.value > value &&
        later.value < 9 * value,
    );
}

function paymentPoints({ value, role }: Entry, before: Entry[], after: Entry[]): number {
  const change = Math.abs(after.find((entry) => entry.role === "change")?.value ?? 0);
  const paid = [...(change > 0 ? before : []), ...after].filter(
    (entry) => entry.role === "tender" || entry.role === "card",
  );
  if (paid.some((entry) => entry.value - change === value)) return POINTS.paymentAgrees;
  // Money handed over, with change given, is not the total.
  return role === "tender" && change > 0 ? -5 : 0;
}

function joined(list: List, { before, follows, score, ...summary }: Summary): Scored<Account> {
  const base = list.score + score;
  const explained = summary.added.reduce(
    (sum, { role }) => sum + (role === "item" ? 0.3 : POINTS.adjustment),
    0,
  );
  const chain = follows ? POINTS.totalFollows + explained : 0;
  // One item is too easily equal to some other line.
  const exact =
    (list.items.length === 1 && follows === false && explained === 0 ? 0.6 : 1) *
      POINTS.itemsAddUp +
    (follows ? chain : explained);
  if (list.items.length > 0 && list.sum === before)
    return { ...summary, items: list.items, score: base + exact };
  const mend = list.items.length > 0 ? list.mends.get(before - list.sum) : undefined;
  // With nothing to check them against, adjustments count as their words say.
  const unchecked = summary.added.reduce(
    (sum, { role, label }) => sum + (role === "item" || /in[ck]l/i.test(label) ? -0.1 : 0.01),
    0,
  );
  return best([
    { ...summary, items: list.items, score: base + (follows ? chain : unchecked) },
    ...(mend ? [{ ...summary, items: mend(), score: base + exact + POINTS.otherReading }] : []),
  ]);
}
