// A sheet of paper that is filled with blocks, and that remembers where its tables are.
import { createCanvas } from "@napi-rs/canvas";
import { type Bitmap, type Box, greyFromRgba, paste } from "../../../src/image/bitmap.ts";
import { drawStyle } from "../families.ts";
import { phrase } from "../invent.ts";
import type { Random } from "../random.ts";
import { inAnotherScript } from "../restyle.ts";
import type { Family, Style } from "../style.ts";
import { cssFont } from "../type.ts";
import { paintFigure } from "./figures.ts";
import {
  type Flow,
  sentences,
  setAddresses,
  setFormulas,
  setHeading,
  setList,
  setText,
} from "./prose.ts";

/** A picture and its tables. A turn counts the quarters by which print lies clockwise of upright. */
export interface Scene {
  bitmap: Bitmap;
  turn: number;
  tables: { box: Box; turn: number }[];
  /** Whether it is one table and nothing else. */
  whole: boolean;
}

/** A table that suits a page's style and fits the room, in pixels, or null. */
export type TableSource = (
  style: Style,
  width: number,
  height: number,
  long?: boolean,
) => Scene | null;

export interface Paper {
  flow: Flow;
  placed: { table: Scene; left: number; top: number }[];
  source: TableSource;
}

export function startPaper(
  random: Random,
  family: Family,
  ems: [number, number],
  source: TableSource,
): Paper {
  const style = { ...drawStyle(random, family), size: random.between(10.5, 14) };
  const [width, height] = ems.map((length) => Math.round(length * style.size));
  const pen = createCanvas(width, height).getContext("2d");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = "black";
  pen.fontKerning = "none";
  const script = random.chance(0.1) ? inAnotherScript(random) : null;
  const left = Math.min(random.between(0.5, 5) * style.size, width / 12);
  const flow: Flow = {
    random,
    pen,
    style,
    left,
    width: width - 2 * left,
    y: random.between(0.3, 2.5) * style.size,
    bottom: height - 0.3 * style.size,
    justified: random.chance(0.5),
    spell: (text) => script?.(text) ?? text,
  };
  return { flow, placed: [], source };
}

export function finish({ flow, placed }: Paper): Scene {
  const { canvas } = flow.pen;
  const bitmap = greyFromRgba(canvas.data(), canvas.width, canvas.height);
  const tables = placed.flatMap(({ table, left, top }) => {
    paste(bitmap, table.bitmap, left, top);
    return table.tables.map(({ box, turn }) => ({
      box: box.map((side, at) => side + (at % 2 ? top : left)) as Box,
      turn,
    }));
  });
  return { bitmap, turn: 0, tables, whole: false };
}

export function placeTable({ placed, source }: Paper, flow: Flow, captioned: boolean): void {
  const { random, style } = flow;
  const em = style.size;
  const table = source(style, flow.width, flow.bottom - flow.y - 4 * em);
  if (table === null) return;
  const place = random.pick([0, 0.5]);
  const caption = (): void => {
    const words = random.chance(0.25) ? sentences(random, 1) : phrase(random, 2, 9);
    const title = random.chance(0.7) ? `Table ${random.integer(1, 20)}. ${words}` : words;
    flow.y += random.between(0, 0.5) * em;
    setText(flow, title, { bold: random.chance(0.5), place });
    flow.y += random.between(0.1, 1) * em;
  };
  const where = captioned ? random.weighted({ above: 5.5, below: 1.3, none: 3 }) : "none";
  if (where === "above") caption();
  if (flow.y + table.bitmap.height > flow.bottom) return;
  const left = Math.floor(flow.left + place * (flow.width - table.bitmap.width));
  placed.push({ table, left, top: Math.floor(flow.y) });
  flow.y += table.bitmap.height + random.between(0.1, 0.7) * em;
  if (where === "below") caption();
  for (let notes = captioned ? random.pick([0, 0, 0, 1, 1, 3]) : 0; notes > 0; notes--) {
    const start = random.pick(["Source: ", "Note: ", "* ", `(${notes}) `]);
    const text = start + (random.chance(0.5) ? sentences(random, 1) : phrase(random, 2, 8));
    setText(flow, text, { scale: 0.85, italic: random.chance(0.2) });
  }
}

function placeFigure(flow: Flow): void {
  const { random, pen, style, left, width, y } = flow;
  const height = Math.min(flow.bottom - y, random.between(8, 22) * style.size);
  if (height < 6 * style.size) return;
  const inset = width > 25 * style.size ? random.between(0, 0.2) * width : 0;
  pen.font = cssFont(style, { scale: 0.85 });
  paintFigure(random, pen, [left + inset, y, left + width - inset, y + height], style.size);
  flow.y += height + 0.5 * style.size;
  if (random.chance(0.6)) setText(flow, `Figure ${random.integer(1, 9)}. ${phrase(random, 3, 12)}`);
}

export function fill(paper: Paper, flow: Flow, tableShare: number): void {
  const { random, pen, style } = flow;
  const em = style.size;
  const indent = random.pick([0, 0, 1.5, 3]);
  const paragraph = (): void =>
    setText(flow, sentences(random, random.integer(1, 4)), { indents: [indent, 0] });
  const blocks = {
    table: () => placeTable(paper, flow, true),
    paragraph,
    heading: () => setHeading(flow),
    list: () => setList(flow),
    figure: () => placeFigure(flow),
    formulas: () => setFormulas(flow),
    addresses: () => setAddresses(flow),
    panel: () => {
      const top = flow.y;
      flow.y += 0.4 * em;
      (random.chance(0.5) ? paragraph : blocks.list)();
      pen.strokeRect(flow.left - 0.4 * em, top, flow.width + 0.8 * em, flow.y - top + 0.3 * em);
      flow.y += 0.4 * em;
    },
    pair: () => {
      const share = random.between(0.4, 0.6);
      const gutter = random.between(2, 4) * em;
      const halves = [
        { ...flow, width: share * flow.width - gutter },
        { ...flow, left: flow.left + share * flow.width, width: (1 - share) * flow.width },
      ];
      for (const half of halves) {
        const kind = random.weighted({ table: 3 * tableShare, figure: 2, text: 3 });
        if (kind === "table") placeTable(paper, half, true);
        else if (kind === "figure") placeFigure(half);
        else setText(half, sentences(random, 3));
      }
      flow.y = Math.max(...halves.map(({ y }) => y));
    },
  };
  // biome-ignore format: a table
  const shares = {
    table: tableShare, paragraph: 5, heading: 1.8, list: 0.7, figure: 0.8, formulas: 0.25,
    addresses: 0.25, panel: 0.15, pair: flow.width > 40 * em ? 0.5 : 0,
  };
  while (flow.y < flow.bottom - 2 * em) {
    const kind = random.weighted(shares);
    // A report introduces each of its tables.
    if (kind === "table" && random.chance(0.3)) setText(flow, `${phrase(random, 5, 16)}:`);
    if (kind === "table") flow.y += random.between(0, 0.8) * em;
    blocks[kind]();
    flow.y +=
      em *
      (kind === "table" || kind === "pair" ? random.between(0.6, 2.2) : random.between(0.1, 1.2));
  }
}
