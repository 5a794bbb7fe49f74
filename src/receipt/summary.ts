// The lines from the end of the items to the total, read as sums and adjustments.
import { type Entry, signed, sumOf } from "./entries.ts";
import { LEFT_OUT } from "./item-list.ts";
import { ADJUSTING, type Role } from "./roles.ts";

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
/** And against, for each line of these roles that comes between the items and it. */
const ON_THE_WAY: Partial<Record<Role, number>> = {
  item: LEFT_OUT,
  tender: -1.5,
  change: -2,
  due: -0.3,
};
const POINTS = {
  paymentAgrees: 2.5,
  changeGiven: -5,
  outdone: -6,
  notMoney: -3,
  zero: -4,
  stated: 0.3,
};
/** For an amount that is read another way than it seems to be printed. */
export const OTHER_READING = -2.5;
/** Bounds on the search: lines with amounts from the last item to the total, and adjustments among them. */
export const MAX_SUMMARY = 14;
const MAX_ADJUSTMENTS = 7;

export interface Summary {
  subtotal: Entry | null;
  /** The adjustments that lead from the items' sum to the total, with their signs. */
  added: Entry[];
  total: Entry;
  /** The sum that it implies for the items. */
  before: number;
  /** Whether that sum is printed, and the adjustments lead from it to the total. */
  follows: boolean;
  score: number;
}

/** Each way to read `firm[at]` as the total of items that end before `firm[end]`. */
export function summariesOf(firm: Entry[], end: number, at: number): Summary[] {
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
      entry === candidates.find(({ role }) => role === "rounding")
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
  const passed = between.reduce((sum, { role }) => sum + (ON_THE_WAY[role] ?? 0), 0);
  return [firm[at].value, ...firm[at].readings.slice(0, 3)].flatMap((value, reading) => {
    const total = { ...firm[at], value };
    const own =
      prior +
      passed +
      (isOutdone(total, firm.slice(at + 1, at + MAX_SUMMARY)) ? POINTS.outdone : 0) +
      (reading > 0 ? OTHER_READING : 0) +
      (total.doubtful && reading === 0 ? POINTS.notMoney : 0) +
      (value === 0 ? POINTS.zero : 0) +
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
        score: own + (stated && !follows ? POINTS.stated : 0),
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
    .slice(0, paid < 0 ? undefined : paid)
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
  return role === "tender" && change > 0 ? POINTS.changeGiven : 0;
}
