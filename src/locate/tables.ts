// The structure of each located table, which also shows where the locator was wrong.
import { type Bitmap, type Box, crop } from "../image/bitmap.ts";
import {
  chain,
  IDENTITY,
  innerBox,
  scaling,
  shift,
  type Transform,
  unionOf,
} from "../image/geometry.ts";
import { modelInput } from "../structure/model-input.ts";
import type { Network } from "../structure/network.ts";
import { type Engine, recognise, type Structure } from "../structure/recognise.ts";
import { insideCaptions } from "./captions.ts";
import type { Layout } from "./locate.ts";

/** A table's structure, in the pixels of `ink`. */
export interface Found {
  structure: Structure;
  ink: Bitmap;
  toView: Transform;
}

/** In rows of the table above: the widest gap that a table may have in it. */
const WIDEST_BREAK = 2.5;
/** The share of their joint width by which the sides of two parts of a table may differ. */
const RAGGED = 0.06;
/** In pixels of the model's input. No row of type at the model's size is thinner. */
const THINNEST_ROW = 7;
const ROW_TO_GLYPH = 2;

export async function recogniseAll(
  network: Network,
  layout: Layout,
  engine: Engine,
): Promise<Found[]> {
  const inside = async (part: Bitmap, scaled: Bitmap, corner: Transform): Promise<Found | null> => {
    const read = async (ink: Bitmap): Promise<Found | null> => {
      const structure = await recognise(network, part, ink, engine);
      return structure && { structure, ink, toView: chain(scaling(ink, part), corner) };
    };
    const found = await read(scaled);
    return found && isCrushed(found.structure) ? read(modelInput(part, ROW_TO_GLYPH)) : found;
  };
  const inBox = async (box: Box): Promise<Found | null> => {
    const part = crop(layout.bitmap, box);
    if (part.pixels.length === 0) return null;
    return inside(part, modelInput(part), shift(Math.floor(box[0]), Math.floor(box[1])));
  };
  const uncaptioned = async (box: Box): Promise<Found | null> => {
    const found = await inBox(box);
    const rows = found && insideCaptions(found.ink, found.structure.grid);
    return rows ? inBox(innerBox(found.toView, [0, rows[0], found.ink.width, rows[1]])) : found;
  };
  if (layout.boxes === null) {
    const whole = await inside(layout.bitmap, layout.ink, IDENTITY);
    return whole ? [whole] : [];
  }
  const tables: (Found & { box: Box })[] = [];
  for (const box of layout.boxes) {
    const found = await uncaptioned(box);
    if (!found || isBlockOfText(found.structure)) continue;
    const above = tables.findIndex((table) => continues(table, { ...found, box }));
    if (above < 0) {
      tables.push({ ...found, box });
      continue;
    }
    const both = unionOf([tables[above].box, box]);
    tables[above] = { ...((await uncaptioned(both)) ?? tables[above]), box: both };
  }
  return tables;
}

/** Tiny type that touches its rules is measured as tall as its rows, and shrunk too far. */
const isCrushed = ({ grid: { ys } }: Structure): boolean =>
  ys.length > 3 && ys[ys.length - 1] - ys[0] < THINNEST_ROW * (ys.length - 1);

/** On a page, one column without a header is a title or a list. */
const isBlockOfText = ({ grid, showsHeader }: Structure): boolean =>
  grid.xs.length === 2 && (!showsHeader || grid.ys.length < 5);

/** A table that starts without a header, just under one of the same width, is the rest of it. */
function continues(upper: Found & { box: Box }, lower: Found & { box: Box }): boolean {
  const [[left, top, right, bottom], { grid }] = [upper.box, upper.structure];
  const gap = (lower.box[1] - bottom) / ((bottom - top) / (grid.ys.length - 1));
  const ragged = Math.max(Math.abs(lower.box[0] - left), Math.abs(lower.box[2] - right));
  return (
    !lower.structure.showsHeader &&
    Math.abs(lower.structure.grid.xs.length - grid.xs.length) <= 1 &&
    gap > -1 &&
    gap < WIDEST_BREAK &&
    ragged < RAGGED * (right - left)
  );
}
