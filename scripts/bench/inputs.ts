// Generated inputs, from the smallest table to the largest files that the limits allow.
import sharp, { type Sharp } from "sharp";
import { figureRows, type Look, picture, plainTable, RULED } from "../synth/plain.ts";

const figures = (rows: number, cols: number, look?: Look): Sharp =>
  picture(plainTable(figureRows(rows, cols), look).bitmap);

export const tablePng = (rows: number, cols: number, look?: Look): Promise<Buffer<ArrayBuffer>> =>
  figures(rows, cols, look).png().toBuffer() as Promise<Buffer<ArrayBuffer>>;

export const largestTable = (): Promise<Buffer<ArrayBuffer>> =>
  tablePng(200, 30, { ...RULED, size: 11, gutter: 0.8, rowPadding: 0.3 });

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
