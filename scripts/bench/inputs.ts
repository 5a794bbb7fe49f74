// Generated inputs, from the smallest table to the largest files that the limits allow.
import { PDFDocument, StandardFonts } from "@cantoo/pdf-lib";
import sharp, { type Sharp } from "sharp";
import { photograph } from "../synth/pages/photograph.ts";
import { figureRows, type Look, picture, plainTable, RULED } from "../synth/plain.ts";
import { pageOf, prose, tillReceipt } from "../synth/plain-pages.ts";
import { Random } from "../synth/random.ts";

const figures = (rows: number, cols: number, look?: Look): Sharp =>
  picture(plainTable(figureRows(rows, cols), look).bitmap);

export const tablePng = (rows: number, cols: number, look?: Look): Promise<Buffer<ArrayBuffer>> =>
  figures(rows, cols, look).png().toBuffer() as Promise<Buffer<ArrayBuffer>>;

export const largestTable = (rows = 200): Promise<Buffer<ArrayBuffer>> =>
  tablePng(rows, 30, { ...RULED, size: 11, gutter: 0.8, rowPadding: 0.3 });

/** A table of 20 × 7 that fills a slightly turned, grainy colour picture. */
export async function photo(width: number, height: number): Promise<Sharp> {
  const turned = await figures(20, 7, { ...RULED, size: 60, margin: 60 })
    .rotate(2, { background: "white" })
    .png()
    .toBuffer();
  const grain = {
    width: 500,
    height: 500,
    channels: 3,
    background: "white",
    noise: { type: "gaussian", mean: 215, sigma: 4 },
  } as const;
  const tile = await sharp({ create: grain }).png().toBuffer();
  return sharp(turned)
    .resize(width, height, { fit: "contain", background: "white" })
    .composite([{ input: tile, tile: true, blend: "multiply" }]);
}

export const phonePhoto = async (): Promise<Buffer<ArrayBuffer>> =>
  (await photo(4032, 3024)).jpeg({ quality: 90 }).toBuffer() as Promise<Buffer<ArrayBuffer>>;

/** Two tables among paragraphs, at 300 dpi. */
export function a4Scan(): Promise<Buffer> {
  const [first, second] = [{}, RULED].map((look) => plainTable(figureRows(9, 7), look).bitmap);
  const { bitmap } = pageOf([prose(1, 6), first, prose(2, 6), second, prose(3, 6)]);
  return picture(bitmap)
    .resize(2480, 3508, { fit: "contain", background: "white" })
    .png()
    .toBuffer();
}

export function receiptPhoto(): Promise<Buffer> {
  const { bitmap } = photograph(new Random(1), tillReceipt(), 26);
  return picture(bitmap)
    .resize(3024, 4032, { fit: "contain", background: "#555" })
    .toColourspace("srgb")
    .jpeg({ quality: 90 })
    .toBuffer();
}

/** A4 pages with their own text, each a table of 30 × 6. */
export async function reportPdf(pages: number): Promise<Uint8Array> {
  const pdf = await PDFDocument.create();
  const font = await pdf.embedFont(StandardFonts.Helvetica);
  for (let number = 1; number <= pages; number++) {
    const page = pdf.addPage([595, 842]);
    page.drawText(`Stock report, page ${number}`, { x: 60, y: 780, size: 16, font });
    for (const [row, texts] of figureRows(30, 6).entries()) {
      for (const [col, text] of texts.entries())
        page.drawText(text, { x: 60 + 85 * col, y: 730 - 18 * row, size: 10, font });
    }
  }
  return pdf.save();
}
