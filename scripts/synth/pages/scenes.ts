// The mix of pictures that the locator trains on.
import { type Bitmap, type Box, crop } from "../../../src/image/bitmap.ts";
import { chain, hullOf, quadOf, scaling } from "../../../src/image/geometry.ts";
import { turn, type View } from "../../../src/image/orient.ts";
import { rescale } from "../../../src/image/resize.ts";
import { straighten } from "../../../src/image/straighten.ts";
import { glyphHeight } from "../../../src/image/type-size.ts";
import { modelInput } from "../../../src/structure/model-input.ts";
import type { Corpus } from "../corpus.ts";
import { degrade } from "../degrade.ts";
import { drawSheet, drawTable, FAMILY_SHARES } from "../draw.ts";
import { drawStyle } from "../families.ts";
import { phrase } from "../invent.ts";
import type { Random } from "../random.ts";
import { type Rendered, render } from "../render.ts";
import { composePage, composeReceipt } from "./compose.ts";
import type { Scene, TableSource } from "./paper.ts";
import { photograph } from "./photograph.ts";

/** Labelled pictures from outside the generator. */
export type RealScenes = Record<"crops" | "pages", Scene[]>;

/** One picture as `training/locator_losses.py` reads it, in pixels of the model's input. */
export interface SceneSample {
  width: number;
  height: number;
  turn: number;
  whole: boolean;
  /** Whether its rows are level, so that boxes fit its tables. */
  level: boolean;
  /** `x0, y0, x1, y1` and the table's own turn. */
  tables: number[][];
}

/** The type size of composed pages, roughly, and the height of its capitals in ems. */
const EM = 12;
const GLYPH_SHARE = 0.73;

function sceneOf({ bitmap, rowBands, colBands }: Rendered): Scene {
  const [ys, xs] = [rowBands, colBands].map((bands) => bands.map(([, at]) => at));
  const box: Box = [xs[0], ys[0], xs[xs.length - 1], ys[ys.length - 1]];
  return { bitmap, turn: 0, tables: [{ box, turn: 0 }], whole: true };
}

function seenIn(scene: Scene, { bitmap, fromSource }: View, quarters = 0): Scene {
  const tables = scene.tables.map(({ box, turn: own }) => ({
    box: hullOf(quadOf(fromSource, box)),
    turn: (own + quarters) % 4,
  }));
  return { bitmap, turn: (scene.turn + quarters) % 4, tables, whole: scene.whole };
}

const turned = (scene: Scene, quarters: number): Scene =>
  seenIn(scene, turn(scene.bitmap, quarters), quarters);
const resized = (scene: Scene, bitmap: Bitmap): Scene =>
  seenIn(scene, { bitmap, fromSource: scaling(scene.bitmap, bitmap) });

function tableSource(random: Random, corpus: Corpus | null, real: RealScenes): TableSource {
  const borrowed = (em: number): Scene => {
    const { bitmap, tables } = random.pick(real.crops);
    const own = crop(bitmap, tables[0].box);
    const scaled = rescale(own, (GLYPH_SHARE * em) / (glyphHeight(own) ?? em));
    const box: Box = [0, 0, scaled.width, scaled.height];
    return { bitmap: scaled, turn: 0, tables: [{ box, turn: 0 }], whole: true };
  };
  const upright: TableSource = (page, width, height, long) => {
    const till = page.family === "till";
    const em = page.size * (till || random.chance(0.4) ? 1 : random.between(0.75, 1));
    if (!till && real.crops.length > 0 && random.chance(0.4)) return borrowed(em);
    const family = till || random.chance(0.7) ? page.family : random.weighted(FAMILY_SHARES);
    const style = { ...drawStyle(random, family), size: em, stretchTo: width / em - 0.5 };
    if (!till && random.chance(0.25)) style.spacer = random.between(1, 2.6);
    if (!till && random.chance(0.15)) style.lineHeight = random.between(1.4, 1.9);
    if (till || random.chance(0.6)) style.font = page.font;
    const wordy = random.chance(0.12);
    style.wrapWidth = till
      ? 30
      : Math.min(wordy ? 40 : style.wrapWidth, width / em / (wordy ? 1.7 : 2.4));
    const rows = Math.min(
      height / em / 1.7,
      long ? random.between(15, 55) : random.logBetween(0.7, 40),
    );
    const cols = wordy ? 2 : random.between(2, Math.max(2.5, width / em / 5));
    const sheet = drawSheet(random, corpus, style, Math.ceil(rows), Math.floor(cols));
    if (sheet === null || sheet.slots.length < 2 || sheet.slots[0].length < 2) return null;
    for (const row of wordy && !till ? sheet.slots.slice(sheet.headerRows) : [])
      row[row.length - 1].text = phrase(random, 3, 35);
    const frame = { left: 1, top: 1, right: 1, bottom: 3, tilt: 0 };
    return sceneOf(render(random, sheet, style, { ...frame, slivers: [false, false] }));
  };
  return (page, width, height, long) => {
    const sideways = page.family !== "till" && height > 25 * page.size && random.chance(0.05);
    for (let tries = 0; tries < 4 && height > 3 * page.size; tries++) {
      const drawn = sideways ? upright(page, height, width) : upright(page, width, height, long);
      const table = drawn && (sideways ? turned(drawn, random.pick([1, 3, 3])) : drawn);
      if (table === null) continue;
      const fit = Math.min(1, (width - 1) / table.bitmap.width, height / table.bitmap.height);
      if (fit > 0.78) return resized(table, rescale(table.bitmap, fit));
    }
    return null;
  };
}

export function drawScene(
  random: Random,
  corpus: Corpus | null,
  real: RealScenes,
): { sample: SceneSample; ink: Bitmap } {
  const source = tableSource(random, corpus, real);
  const makers = {
    page: () => composePage(random, source),
    receipt: () => composeReceipt(random, source),
    crop: () => sceneOf(drawTable(random, corpus)),
    realCrop: () => random.pick(real.crops),
    realPage: () => random.pick(real.pages),
  };
  const kind = random.weighted({
    page: 52,
    receipt: 7,
    crop: 30,
    realCrop: real.crops.length > 0 ? 5 : 0,
    realPage: real.pages.length > 0 ? 7 : 0,
  });
  let scene = { ...makers[kind]() };
  if (kind === "page" || kind === "receipt") scene.bitmap = degrade(random, scene.bitmap, EM);

  // The service looks at a picture as it was sent, and again once it is upright and level.
  const aside = scene.tables.find((table) => table.turn !== 0);
  const sideways = random.chance(scene.whole ? 0.2 : 0.07) ? random.pick([1, 3]) : 0;
  const quarters = aside && random.chance(0.5) ? 4 - aside.turn : sideways;
  scene = turned(scene, quarters);
  let level = true;
  if (random.chance(kind === "receipt" ? 0.75 : 0.1)) {
    const photo = photograph(random, scene.bitmap, EM);
    level = quarters === 0 && random.chance(0.7);
    const view = level ? straighten(photo.bitmap, modelInput(photo.bitmap)) : turn(photo.bitmap, 0);
    const fromSource = chain(photo.fromSource, view.fromSource);
    scene = { ...seenIn(scene, { ...view, fromSource }), whole: false };
  }
  const { bitmap: ink, tables } = resized(
    scene,
    modelInput(scene.bitmap, random.logBetween(0.85, 1.15)),
  );
  const sample = {
    width: ink.width,
    height: ink.height,
    turn: scene.turn,
    whole: scene.whole,
    level,
    tables: tables.map((table) => [...table.box.map(Math.round), table.turn]),
  };
  return { sample, ink };
}
