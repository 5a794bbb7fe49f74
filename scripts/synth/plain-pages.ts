// Pages and photos for tests and benchmarks, the same on every machine.
import { createCanvas } from "@napi-rs/canvas";
import { type Bitmap, type Box, blankBitmap, greyFromRgba, paste } from "../../src/image/bitmap.ts";
import { paintChart } from "./pages/figures.ts";
import { sentences } from "./pages/prose.ts";
import { FONT, type Look, plainTable } from "./plain.ts";
import { Random } from "./random.ts";

const BARE: Look = { outerRules: false, rowRules: "none", headerRows: 0, margin: 0 };

export const text = (words: string, look: Look = {}): Bitmap =>
  plainTable([[words]], { ...BARE, wrapWidth: 46, ...look }).bitmap;
export const prose = (seed: number, count = 4): Bitmap => text(sentences(new Random(seed), count));

export function chart(): Bitmap {
  const pen = createCanvas(760, 380).getContext("2d");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, 760, 380);
  pen.font = `16px "${FONT}"`;
  paintChart(new Random(2), pen, [5, 5, 755, 375], 18);
  return greyFromRgba(pen.canvas.data(), 760, 380);
}

/** Blocks from the top down; a list of them stands side by side. Returns each one's box too. */
export function pageOf(
  blocks: (Bitmap | Bitmap[])[],
  width = 1000,
): { bitmap: Bitmap; boxes: Map<Bitmap, Box> } {
  const rows = blocks.map((block) => [block].flat());
  const heights = rows.map((row) => 36 + Math.max(...row.map(({ height }) => height)));
  const bitmap = blankBitmap(
    width,
    heights.reduce((sum, height) => sum + height, 140),
    255,
  );
  const boxes = new Map<Bitmap, Box>();
  let top = 70;
  for (const [index, row] of rows.entries()) {
    for (const [place, block] of row.entries()) {
      const left = 70 + Math.round((place * (width - 140)) / row.length);
      paste(bitmap, block, left, top);
      boxes.set(block, [left, top, left + block.width, top + block.height]);
    }
    top += heights[index];
  }
  return { bitmap, boxes };
}

export function tillReceipt(): Bitmap {
  const items = [
    ["Flat white\n2 x 3.40", "6.80"],
    ["Almond croissant", "3.45"],
    ["Sourdough loaf", "4.90"],
    ["Orange juice", "3.25"],
    ["Subtotal", "18.40"],
    ["Tax 5%", "0.92"],
    ["TOTAL", "19.32"],
    ["Cash", "20.00"],
    ["Change", "0.68"],
  ];
  const look: Look = {
    ...BARE,
    size: 26,
    rowPadding: 0.1,
    bodyVertical: "top",
    stretch: "first",
    stretchTo: 18,
  };
  const head = text("HARBOUR BAKERY\n12 Quay Street\n2026-03-14 08:42", { size: 26 });
  return pageOf([head, plainTable(items, look).bitmap, text("Thank you", { size: 26 })], 620)
    .bitmap;
}
