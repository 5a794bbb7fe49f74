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
