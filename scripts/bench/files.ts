// Large files of every kind, for measuring the raster Worker's memory.
import { readFileSync } from "node:fs";
import { PDFDocument } from "@cantoo/pdf-lib";
import sharp, { type Sharp } from "sharp";
import { pixelLimit } from "../../src/file/pixel-limit.ts";
import { probe } from "../../src/file/probe.ts";
import { tablePng } from "./inputs.ts";

export type Sample = [name: string, file: Uint8Array];

/** 12 MP in tiles and turned, as a phone stores it. Neither sharp nor libheif-js can write one. */
export const HEIC = new URL("../../test/file/sample.heic", import.meta.url);

/** 24 bits a pixel. sharp writes no BMP. */
export async function bmp(image: Sharp): Promise<Buffer> {
  const { data, info } = await image
    .toColourspace("srgb")
    .raw()
    .toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  const stride = 4 * Math.ceil((3 * width) / 4);
  const file = Buffer.alloc(54 + stride * height);
  file.write("BM");
  for (const [index, field] of [file.length, 0, 54, 40, width, height, 1 + (24 << 16)].entries())
    file.writeUInt32LE(field, 2 + 4 * index);
  for (let y = 0; y < height; y++)
    data.copy(file, 54 + (height - 1 - y) * stride, 3 * width * y, 3 * width * (y + 1));
  return file;
}

async function scannedPdf(image: Sharp): Promise<Uint8Array> {
  const pdf = await PDFDocument.create();
  const scan = await pdf.embedJpg(await image.jpeg().toBuffer());
  pdf.addPage([842, 632]).drawImage(scan, { width: 842, height: 632 });
  return pdf.save();
}

const quick = { effort: 0 };
const KINDS: Record<string, (image: Sharp) => Sharp> = {
  "progressive JPEG": (image) => image.jpeg({ progressive: true }),
  "progressive 4:4:4 JPEG": (image) =>
    image.jpeg({ progressive: true, chromaSubsampling: "4:4:4" }),
  "RGBA PNG": (image) => image.ensureAlpha().png({ compressionLevel: 1 }),
  WebP: (image) => image.webp(quick),
  GIF: (image) => image.gif({ effort: 1, colours: 16, dither: 0 }),
  "RGB TIFF": (image) => image.tiff({ compression: "lzw" }),
};
const RARER_KINDS: typeof KINDS = {
  "baseline JPEG": (image) => image.jpeg(),
  "CMYK JPEG": (image) => image.toColourspace("cmyk").jpeg(),
  "progressive CMYK JPEG": (image) => image.toColourspace("cmyk").jpeg({ progressive: true }),
  "grey PNG": (image) => image.toColourspace("b-w").png({ compressionLevel: 1 }),
  "RGB PNG": (image) => image.png({ compressionLevel: 1 }),
  "16-bit PNG": (image) => image.toColourspace("rgb16").png({ compressionLevel: 3 }),
  "palette PNG": (image) =>
    image.ensureAlpha(0.9).png({ palette: true, effort: 1, colours: 16, dither: 0 }),
  "interlaced PNG": (image) => image.png({ progressive: true, compressionLevel: 1 }),
  "interlaced RGBA PNG": (image) =>
    image.ensureAlpha().png({ progressive: true, compressionLevel: 1 }),
  "lossless WebP": (image) => image.webp({ ...quick, lossless: true }),
  "transparent WebP": (image) => image.ensureAlpha(0.9).webp(quick),
  "CCITT G4 TIFF": (image) =>
    image.toColourspace("b-w").tiff({ compression: "ccittfax4", bitdepth: 1, tileHeight: 30_000 }),
  "RGB TIFF in one strip": (image) => image.tiff({ compression: "lzw", tileHeight: 30_000 }),
  "grey TIFF": (image) => image.toColourspace("b-w").tiff({ compression: "lzw" }),
  "JPEG in TIFF": (image) => image.tiff({ compression: "jpeg" }),
  "tiled RGBA TIFF": (image) => image.ensureAlpha().tiff({ compression: "deflate", tile: true }),
};

/** A table in a tint, so that no encoder takes it for grey. */
async function table(pixels: number): Promise<Sharp> {
  const height = Math.floor(Math.sqrt(0.75 * pixels));
  const tinted = await sharp(await tablePng(20, 7))
    .toColourspace("srgb")
    .linear([1, 0.95, 0.9], [0, 0, 0])
    .toBuffer();
  return sharp(tinted).resize(Math.floor(height / 0.75), height, {
    fit: "fill",
    kernel: "nearest",
  });
}

const PHONE_PIXELS = 4032 * 3024;

/** Each format at 12 MP, or as near as an upload holds, and a JPEG at 48. */
export async function* everyKind(): AsyncGenerator<Sample> {
  yield ["scanned PDF", await scannedPdf(await table(PHONE_PIXELS))];
  yield ["HEIC", readFileSync(HEIC)];
  for (const [name, encode] of Object.entries(KINDS))
    yield [name, await encode(await table(PHONE_PIXELS)).toBuffer()];
  yield ["BMP", await bmp(await table(6_900_000))];
  yield ["baseline JPEG", await (await table(4 * PHONE_PIXELS)).jpeg().toBuffer()];
}

export async function* atTheirLimits(): AsyncGenerator<Sample> {
  for (const [name, encode] of Object.entries({ ...KINDS, ...RARER_KINDS })) {
    let file = await encode(await table(4_000_000)).toBuffer();
    const header = probe(file);
    // The limit falls as the file grows, so the second try is just inside it.
    for (let tries = 0; tries < 2; tries++)
      file = await encode(await table(0.995 * pixelLimit(file, header))).toBuffer();
    yield [name, file];
  }
}
