// The input in grey, with the grid drawn on it.
import { encode } from "fast-png";
import { hasPages, requireFormat } from "../file/format.ts";
import { probe } from "../file/probe.ts";
import type { Bitmap } from "../image/bitmap.ts";
import { IDENTITY, mapPoint, type Point, type Quad, quadOf, scaling } from "../image/geometry.ts";
import { runtime } from "../library/local.ts";
import type { Extraction } from "../table.ts";
import { OVERLAY_MARK } from "./outputs.ts";

type Colour = [red: number, green: number, blue: number];

const COLOURS: Record<"cell" | "header" | "item", Colour> = {
  cell: [0, 170, 140],
  header: [230, 110, 0],
  item: [200, 0, 160],
};
/** Lines are this share of the longer side wide, so that they show when the whole page does. */
const LINE_SHARE = 1 / 700;

export async function* drawOverlays(
  file: Uint8Array,
  extraction: Extraction,
  password?: string,
): AsyncGenerator<{ page: number; png: Uint8Array }> {
  const document = hasPages(requireFormat(file)) ? await runtime.open(file, password) : null;
  try {
    for (const size of extraction.pages) {
      const { page } = size;
      const { bitmap } = await (document?.page(page) ?? runtime.decode(file, probe(file)));
      const toBitmap = scaling(size, bitmap);
      const rgb = new Uint8Array(3 * bitmap.pixels.length);
      for (let at = 0; at < rgb.length; at++) rgb[at] = bitmap.pixels[Math.floor(at / 3)];
      for (const [quad, colour] of shapesOn(page, extraction))
        outline(rgb, bitmap, quad.map(([x, y]) => mapPoint(toBitmap, x, y)) as Quad, colour);
      yield {
        page,
        png: encode({ ...bitmap, data: rgb, channels: 3, text: { Software: OVERLAY_MARK } }),
      };
    }
  } finally {
    document?.close();
  }
}

/** Each is drawn over those before it, so a header's cells come after the body's. */
function* shapesOn(page: number, { tables, receipt }: Extraction): Generator<[Quad, Colour]> {
  for (const table of tables) {
    for (const cell of table.cells.toReversed()) {
      if ((cell.page ?? table.page) === page)
        yield [cell.quad, cell.row < table.headerRows ? COLOURS.header : COLOURS.cell];
    }
  }
  for (const item of receipt?.items ?? []) {
    if (item.page === page) yield [quadOf(IDENTITY, item.box), COLOURS.item];
  }
}

function outline(rgb: Uint8Array, { width, height }: Bitmap, quad: Quad, colour: Colour): void {
  const pen = Math.ceil(LINE_SHARE * Math.max(width, height));
  const dot = ([x, y]: Point): void => {
    const left = Math.max(0, Math.min(width - pen, Math.round(x - pen / 2)));
    const top = Math.max(0, Math.min(height - pen, Math.round(y - pen / 2)));
    for (let row = top; row < Math.min(height, top + pen); row++) {
      for (let col = left; col < Math.min(width, left + pen); col++)
        rgb.set(colour, 3 * (row * width + col));
    }
  };
  for (const [corner, [x0, y0]] of quad.entries()) {
    const [x1, y1] = quad[(corner + 1) % 4];
    const steps = Math.ceil(Math.hypot(x1 - x0, y1 - y0));
    for (let step = 0; step < steps; step++)
      dot([x0 + ((x1 - x0) * step) / steps, y0 + ((y1 - y0) * step) / steps]);
  }
}
