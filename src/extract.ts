import { toHtml } from "./formats/html.ts";
import { type Box, type Size, scaleBox } from "./image/bitmap.ts";
import type { Decoder } from "./image/page.ts";
import { probe } from "./image/probe.ts";
import { boxOf } from "./structure/cell-index.ts";
import { spansOf } from "./structure/grid.ts";
import { modelInput } from "./structure/model-input.ts";
import type { Network } from "./structure/network.ts";
import { type Engine, recognise, type Structure } from "./structure/recognise.ts";
import type { Cell, Extraction, Table } from "./table.ts";
import { placeWords } from "./text/place.ts";
import type { Reader, Word } from "./text/word.ts";

/** What differs between the Worker and Node. */
export interface Runtime {
  decode: Decoder;
  network(): Promise<Network>;
}

export interface Job {
  file: Uint8Array;
  engine: Engine;
  /** The caller's words in the upload's pixels, a reader to find them, or null for structure only. */
  text: Word[] | Reader | null;
}

/** The pipeline. It takes the image as one cropped table. */
export async function extractTables(
  { file, engine, text }: Job,
  runtime: Runtime,
): Promise<Extraction> {
  const page = await runtime.decode(file, probe(file));
  const ink = modelInput(page.bitmap);
  const network = await runtime.network();
  const structure = await recognise(network, ink, engine);
  const reader = Array.isArray(text) ? null : text;
  const tables: Table[] = [];
  if (structure) {
    const cells = spansOf(structure.grid.labels).map((span) => boxOf(structure.grid, span));
    const words = Array.isArray(text)
      ? text
      : await reader?.read(
          page.bitmap,
          cells.map((box) => scaleBox(box, ink, page.bitmap)),
        );
    const scaled = words?.map((word) => ({
      ...word,
      box: scaleBox(word.box, reader ? page.bitmap : page, ink),
    }));
    const placed = scaled && (await placeWords(network, structure, ink, scaled));
    tables.push(
      tableOf(
        structure,
        cells.map((box) => inPixels(scaleBox(box, ink, page), page)),
        placed,
      ),
    );
  }
  const textSource = text === null ? null : reader ? "ocr" : "caller";
  return {
    pageCount: 1,
    pages: [{ page: 1, width: page.width, height: page.height, textSource }],
    tables,
    model: network.manifest.version,
    ocr: reader?.name ?? null,
  };
}

function inPixels(box: Box, { width, height }: Size): Box {
  return box.map((side, index) => Math.min(index % 2 ? height : width, Math.round(side))) as Box;
}

const thousandths = (share: number): number => Math.round(share * 1000) / 1000;

function tableOf(
  { grid, engine, confidence }: Structure,
  boxes: Box[],
  words: Word[][] | undefined,
): Table {
  const cells = spansOf(grid.labels).map((span, index): Cell => {
    const [x0, y0, x1, y1] = boxes[index];
    const own = words?.[index];
    const least =
      own?.reduce((low, word) => Math.min(low, word.confidence ?? Infinity), Infinity) ?? Infinity;
    return {
      ...span,
      text: own?.map((word) => word.text).join(" ") ?? null,
      confidence: least <= 1 ? thousandths(least) : null,
      box: boxes[index],
      quad: [
        [x0, y0],
        [x1, y0],
        [x1, y1],
        [x0, y1],
      ],
    };
  });
  const far = (side: number): number => boxes.reduce((most, box) => Math.max(most, box[side]), 0);
  const shape = { rows: grid.ys.length - 1, cols: grid.xs.length - 1, headerRows: grid.headerRows };
  return {
    page: 1,
    box: [boxes[0][0], boxes[0][1], far(2), far(3)],
    ...shape,
    engine,
    confidence: thousandths(confidence),
    cells,
    html: toHtml({ ...shape, cells }),
  };
}
