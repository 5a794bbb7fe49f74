import type { Bitmap, Box } from "../image/bitmap.ts";
import { chain, IDENTITY, innerBox, scaling } from "../image/geometry.ts";
import { turn, type View } from "../image/orient.ts";
import { straighten } from "../image/straighten.ts";
import { modelInput } from "../structure/model-input.ts";
import type { Network } from "../structure/network.ts";
import { tableBoxes } from "./boxes.ts";
import { isPlainlyUpright, oddsOfUpright } from "./compass.ts";
import { oddsOfWhole, type Survey, survey, turnShares } from "./survey.ts";

export const SCOPES = ["auto", "table", "page"] as const;
export type Scope = (typeof SCOPES)[number];

/** The share of a page's print, lying across the rest, that may be a table of its own. */
const CROSSWISE_SHARE = 0.12;
/** The locator's word stands where this share of the print looks upright to it. */
const SURELY_UPRIGHT = 0.98;
/** Log-odds. Most pictures are sent the right way up, and the layout is a weak witness beside the glyphs. */
const [UPRIGHT_PRIOR, LAYOUT_WEIGHT] = [5.5, 3];

/** A picture, and its copy at the models' type size. */
interface Scaled extends View {
  ink: Bitmap;
}

/** The page turned upright and level, and its tables. Null stands for all of it. */
export interface Layout extends Scaled {
  boxes: Box[] | null;
}

type Surveyed = Scaled & { found: Survey };

/** The page's main layout, and another if it has tables that lie sideways. */
export async function locate(network: Network, bitmap: Bitmap, scope: Scope): Promise<Layout[]> {
  const asSent: Scaled = { bitmap, fromSource: IDENTITY, ink: modelInput(bitmap) };
  if (scope === "table" && (await isPlainlyUpright(network, asSent.ink)))
    return [{ ...levelled(asSent), boxes: null }];
  const first = { ...asSent, found: await survey(network, asSent.ink) };
  const [, right, , left] = turnShares(first.found);
  const sideways = right + left;
  const quarter = right > left ? 3 : 1;
  // A small table has too little layout to go by.
  const turns = sideways > 0.5 && !(await isPlainlyUpright(network, asSent.ink));
  const main = await upright(network, first, turns ? quarter : 0);
  if (scope === "table" || (scope === "auto" && oddsOfWhole(main.found) > 0))
    return [{ ...main, boxes: null }];
  const located = withBoxes(main);
  if (Math.min(sideways, 1 - sideways) < CROSSWISE_SHARE) return [located];
  const other = withBoxes(await upright(network, first, turns ? 0 : quarter));
  return other.boxes.length > 0 ? [located, other] : [located];
}

function withBoxes({ found, ...view }: Surveyed): Layout & { boxes: Box[] } {
  const back = scaling(view.ink, view.bitmap);
  return { ...view, boxes: tableBoxes(found, view.ink).map((box) => innerBox(back, box)) };
}

function after(before: Scaled, { bitmap, fromSource }: View, ink?: Bitmap): Scaled {
  if (bitmap === before.bitmap) return before;
  return {
    bitmap,
    fromSource: chain(before.fromSource, fromSource),
    ink: ink ?? modelInput(bitmap),
  };
}

const levelled = (view: Scaled): Scaled => after(view, straighten(view.bitmap, view.ink));

/** Which way up print lies is best seen once it is level. */
async function upright(network: Network, asSent: Surveyed, quarters: number): Promise<Surveyed> {
  const surveyed = async (view: Scaled): Promise<Surveyed> =>
    view === asSent ? asSent : { ...view, found: await survey(network, view.ink) };
  const level = await surveyed(levelled(after(asSent, turn(asSent.bitmap, quarters))));
  const [up, , down] = turnShares(level.found);
  const share = up / (up + down);
  if (share > SURELY_UPRIGHT || (share > 0.5 && (await isPlainlyUpright(network, level.ink))))
    return level;
  const prior = (quarters === 0 ? UPRIGHT_PRIOR : 0) + LAYOUT_WEIGHT * (2 * share - 1);
  if (prior + (await oddsOfUpright(network, level.ink)) > 0) return level;
  return surveyed(after(level, turn(level.bitmap, 2), turn(level.ink, 2).bitmap));
}
