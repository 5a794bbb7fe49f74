import sharp from "sharp";
import type { Box } from "../../../src/image/bitmap.ts";
import { unionOf } from "../../../src/image/geometry.ts";
import { readSets } from "../../eval/sets.ts";
import type { RealScenes } from "./scenes.ts";

/** Labelled pages, and cropped tables, from sets in the evaluation's format. */
export async function loadRealScenes(folders: string[]): Promise<RealScenes> {
  const real: RealScenes = { crops: [], pages: [] };
  for (const { file, tables, cells = [] } of readSets(folders)) {
    const { data, info } = await sharp(file)
      .greyscale()
      .raw()
      .toBuffer({ resolveWithObject: true });
    const bitmap = { width: info.width, height: info.height, pixels: new Uint8Array(data) };
    const boxes = cells.flatMap(({ cellBox }) => (cellBox ? [cellBox] : []));
    const box: Box = boxes.length > 0 ? unionOf(boxes) : [0, 0, info.width, info.height];
    real[tables ? "pages" : "crops"].push({
      bitmap,
      turn: 0,
      tables: (tables ?? [{ box }]).map((table) => ({ box: table.box, turn: 0 })),
      whole: tables === undefined,
    });
  }
  return real;
}
