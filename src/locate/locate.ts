import { type Bitmap, type Box, crop } from "../image/bitmap.ts";
import { chain, IDENTITY, innerBox, scaling } from "../image/geometry.ts";
import { turn, type View } from "../image/orient.ts";
import { straighten } from "../image/straighten.ts";
import { modelInput } from "../structure/model-input.ts";
import type { Network } from "../structure/network.ts";
import { tableBoxes } from "./boxes.ts";
import { oddsOfWhole, type Survey, survey, turnShares } from "./survey.ts";

export const SCOPES = ["auto", "table", "page"] as const;
export type Scope = (typeof SCOPES)[number];

/** The corner of a cropped table that is enough to see that it is the right way up. */
const CORNER: Box = [0, 0, 188, 60];
const PLAINLY_UPRIGHT = 0.85;
/** The share of a page's print, lying across the rest, that may be a table of its own. */
const CROSSWISE_SHARE = 0.12;
/** Most pictures are the right way up, so turning one over takes this lead in the share of its print. */
const OVERTURNING_LEAD = 0.25;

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
  if (scope === "table") {
    const [up] = turnShares(await survey(network, crop(asSent.ink, CORNER)));
    if (up > PLAINLY_UPRIGHT) return [{ ...levelled(asSent), boxes: null }];
  }
  const first = { ...asSent, found: await survey(network, asSent.ink) };
  const [, right, , left] = turnShares(first.found);
  const sideways = right + left;
  const quarter = right > left ? 3 : 1;
  const main = await upright(network, first, sideways > 0.5 ? quarter : 0);
  if (scope === "table" || (scope === "auto" && oddsOfWhole(main.found) > 0))
    return [{ ...main, boxes: null }];
  if (Math.min(sideways, 1 - sideways) < CROSSWISE_SHARE) return [withBoxes(main)];
  const other = withBoxes(await upright(network, first, sideways > 0.5 ? 0 : quarter));
  return other.boxes.length > 0 ? [withBoxes(main), other] : [withBoxes(main)];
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

/** Which way up print lies is best seen once it is level, and from both sides. */
async function upright(network: Network, asSent: Surveyed, quarters: number): Promise<Surveyed> {
  const surveyed = async (view: Scaled): Promise<Surveyed> =>
    view === asSent ? asSent : { ...view, found: await survey(network, view.ink) };
  const lead = ({ found }: Surveyed): number => {
    const [up, , down] = turnShares(found);
    return (up - down) / (up + down);
  };
  const level = await surveyed(levelled(after(asSent, turn(asSent.bitmap, quarters))));
  if (lead(level) > 0.5) return level;
  const over = await surveyed(after(level, turn(level.bitmap, 2), turn(level.ink, 2).bitmap));
  return lead(over) - lead(level) > (quarters === 0 ? OVERTURNING_LEAD : 0) ? over : level;
}
