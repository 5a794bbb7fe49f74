// A receipt's items, and whether they add up as they are corrected.
import { IDENTITY, quadOf } from "../image/geometry.ts";
import type { Receipt } from "../table.ts";
import { element } from "./dom.ts";
import type { Picture } from "./picture.ts";
import { drawSheet, type ShownCell } from "./sheet.ts";

type Entry = Pick<ShownCell, "text" | "correct" | "outline"> & { colSpan?: number };

const isMoney = (text: string | null): text is string => /^-?\d+(\.\d+)?$/.test(text ?? "");
/** What was typed, with a decimal comma made a point. */
const decimal = (text: string): string => text.replace(/^(-?\d+),(\d\d?)$/, "$1.$2");

export function drawReceipt(receipt: Receipt, pictures: Map<number, Picture>): HTMLElement {
  const verdict = element("p", { className: "verdict", role: "status" });
  const showVerdict = (): void => {
    verdict.textContent = verdictOf(receipt);
    verdict.dataset.balanced = String(receipt.balanced);
  };
  const amount = (text: string | null, set: (typed: string) => void): Entry => ({
    text: text ?? "",
    correct(typed) {
      set(decimal(typed));
      const sum = sumOf(receipt);
      receipt.balanced = sum && receipt.total ? Number(sum) === Number(receipt.total) : null;
      const taxes = receipt.adjustments.filter(({ kind }) => kind === "tax");
      receipt.tax = added(taxes.map((tax) => tax.amount));
      showVerdict();
    },
  });

  const items = receipt.items.map((item): Entry[] => {
    const outline = pictures.get(item.page)?.outline(quadOf(IDENTITY, item.box), item.name ?? "");
    outline?.classList.add("item");
    const entries: Entry[] = [
      { text: item.name ?? "", correct: (typed) => (item.name = typed || null) },
      amount(item.quantity?.toString() ?? "", (typed) => (item.quantity = Number(typed) || null)),
      amount(item.unitPrice, (typed) => (item.unitPrice = typed || null)),
      amount(item.amount, (typed) => (item.amount = typed)),
    ];
    return entries.map((entry) => ({ ...entry, outline }));
  });
  const rows: Entry[][] = [
    ["Item", "Quantity", "Price", "Amount"].map((text) => ({ text })),
    ...items,
    ...receipt.adjustments.map((line) => [
      { text: line.included ? `${line.label} (included)` : line.label, colSpan: 3 },
      amount(line.amount, (typed) => (line.amount = typed)),
    ]),
    [
      { text: "Total", colSpan: 3 },
      amount(receipt.total, (typed) => (receipt.total = typed || null)),
    ],
  ];
  const cells = rows.flatMap((entries, row) =>
    entries.map((entry, index) => {
      const col = index === 0 ? 0 : index - 1 + (entries[0].colSpan ?? 1);
      return { row, col, rowSpan: 1, colSpan: 1, ...entry };
    }),
  );
  showVerdict();
  const facts = [receipt.date ?? receipt.dateText, receipt.currency].filter(Boolean).join(" · ");
  return element(
    "section",
    { className: "found receipt" },
    element("h3", {}, receipt.merchant ?? "Receipt", element("small", {}, facts)),
    drawSheet("Receipt", 1, cells),
    verdict,
  );
}

/** To as many decimals as the amounts have, or null if there is none or one is not a number. */
function added(amounts: (string | null)[]): string | null {
  if (amounts.length === 0 || !amounts.every(isMoney)) return null;
  const decimals = Math.max(...amounts.map((amount) => amount.split(".")[1]?.length ?? 0));
  return amounts.reduce((sum, amount) => sum + Number(amount), 0).toFixed(Math.min(decimals, 6));
}

function sumOf({ items, adjustments }: Receipt): string | null {
  const lines = [...items, ...adjustments.filter(({ included }) => !included)];
  return added(lines.map(({ amount }) => amount));
}

function verdictOf(receipt: Receipt): string {
  const sum = sumOf(receipt);
  if (receipt.balanced) return "The amounts add up to the total.";
  if (receipt.total === null) return "No total was found, so the amounts cannot be checked.";
  if (receipt.items.length === 0) return "No items were found, so the total cannot be checked.";
  if (sum === null) return "An amount is missing or is not a number. Write it as 1234.50.";
  return `The amounts add up to ${sum}, not ${receipt.total}. Check them against the picture.`;
}
