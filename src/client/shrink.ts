import { formatOf } from "../file/format.ts";
import type { Size } from "../image/bitmap.ts";
import { LIMITS } from "../limits.ts";
import type { Extraction } from "../table.ts";

/** Safari opens TIFF and PDF too, but would give only their first page. */
const SINGLE_PICTURES = ["jpeg", "png", "webp"];
const JPEG_QUALITY = 0.88;
/** The service takes a small file of this many pixels in any format. */
const ALWAYS_TAKEN_PIXELS = 9_000_000;

export interface Shrunk {
  file: Blob;
  /** Upright, as the browser shows it. */
  original: Size;
}

/** An upright copy at the size that the service works at, or null if the file should go as it is. */
export async function shrink(file: Blob): Promise<Shrunk | null> {
  if (typeof OffscreenCanvas === "undefined") return null;
  const format = formatOf(new Uint8Array(await file.slice(0, 64).arrayBuffer()));
  if (!format || !SINGLE_PICTURES.includes(format)) return null;
  // This applies the EXIF orientation. Of a file that it refuses, the service names the fault.
  const bitmap = await createImageBitmap(file).catch(() => null);
  if (!bitmap) return null;
  try {
    const original = { width: bitmap.width, height: bitmap.height };
    const pixels = original.width * original.height;
    if (pixels <= LIMITS.workingPixels) return null;
    const copy = await redraw(bitmap, Math.sqrt(LIMITS.workingPixels / pixels), format === "jpeg");
    // A clean scan only grows by being drawn again.
    return copy.size >= file.size && pixels <= ALWAYS_TAKEN_PIXELS
      ? null
      : { file: copy, original };
  } finally {
    bitmap.close();
  }
}

function redraw(bitmap: ImageBitmap, scale: number, knownOpaque: boolean): Promise<Blob> {
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.floor(side * scale));
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, width, height);
  // JPEG would put transparent print on black.
  const opaque = knownOpaque || isOpaque(context.getImageData(0, 0, width, height));
  return canvas.convertToBlob({ type: opaque ? "image/jpeg" : "image/png", quality: JPEG_QUALITY });
}

function isOpaque({ data }: ImageData): boolean {
  for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha] < 255) return false;
  return true;
}

/** Moves every coordinate of the copy's answer into the pixels of the original. */
export function restore({ pages: [page], tables, receipt }: Extraction, original: Size): void {
  const scales = [original.width / page.width, original.height / page.height];
  const cells = tables.flatMap((table) => table.cells);
  const boxed = [...tables, ...cells, ...(page.words ?? []), ...(receipt?.items ?? [])];
  for (const place of [...boxed.map(({ box }) => box), ...cells.flatMap(({ quad }) => quad)]) {
    for (const [index, at] of place.entries()) place[index] = Math.round(at * scales[index % 2]);
  }
  Object.assign(page, original);
}
