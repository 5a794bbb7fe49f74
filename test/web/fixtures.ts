import { readFileSync } from "node:fs";
import { PDFDocument } from "@cantoo/pdf-lib";

export const ROWS = [
  ["Name", "Count"],
  ["Bolts", "12"],
  ["Nuts", "30"],
];

/** A PDF whose every page is this PNG. */
export async function scanOf(png, pages, userPassword?) {
  const pdf = await PDFDocument.create();
  const drawing = await pdf.embedPng(new Uint8Array(png));
  for (let count = 0; count < pages; count++)
    pdf.addPage([drawing.width, drawing.height]).drawImage(drawing);
  if (userPassword) pdf.encrypt({ userPassword });
  return Buffer.from(await pdf.save());
}

export const receiptPhoto = readFileSync("src/web/public/samples/receipt.jpg");

const item = (name, amount, row) => ({
  name,
  quantity: null,
  unitPrice: null,
  amount,
  page: 1,
  box: [165, 340 + 42 * row, 590, 390 + 42 * row],
});

/** What the photo says. */
export const RECEIPT = {
  merchant: "HARBOUR BAKERY",
  date: "2026-03-14",
  dateText: "2026-03-14",
  currency: "EUR",
  items: [
    { ...item("Flat white", "6.80", 0), quantity: 2 },
    item("Almond croissant", "3.45", 1),
    item("Sourdough loaf", "4.90", 2),
    item("Orange juice", "3.25", 3),
  ],
  subtotal: "18.40",
  adjustments: [{ kind: "tax", label: "Tax 5%", amount: "0.92", included: false }],
  tax: "0.92",
  total: "19.32",
  balanced: true,
};
