import type { Bitmap } from "../image/bitmap.ts";
import { type Decoded, decode, force } from "./decode.ts";
import { encode } from "./encode.ts";
import type { FeatureMap } from "./feature-map.ts";
import type { Network } from "./network.ts";
import { findRegions, gridOfRegions, hasUprightEdge } from "./regions.ts";
import { regionsAgree, regionsWin } from "./select.ts";
import { stepper } from "./steps.ts";

export const ENGINES = ["auto", "model", "regions"] as const;
export type Engine = (typeof ENGINES)[number];

/** From this confidence up, the regions are not worth their time. */
const SURE = 0.9;
const AGREED_CONFIDENCE = 0.95;
/** How often the regions alone are right on real crops, where stripes and partial rules mislead them. */
const REGION_CONFIDENCE = { tiled: 0.4, untiled: 0.01 };

/** A table's structure, in pixels of the model's input. */
export interface Structure extends Decoded {
  engine: "model" | "regions";
  confidence: number;
  map: FeatureMap;
}

/** `ink` is `source` as the model reads it. */
export async function recognise(
  network: Network,
  source: Bitmap,
  ink: Bitmap,
  engine: Engine,
): Promise<Structure | null> {
  const encoding = await encode(network, ink);
  const step = stepper(network, encoding);
  const decoding = engine === "regions" ? null : await decode(step, encoding);
  const { map } = encoding;
  const modelConfidence = decoding ? calibrate(decoding.logChance, network) : 0;
  const inDoubt = engine === "auto" && (modelConfidence < SURE || !decoding?.table);
  const floods = engine === "regions" || (inDoubt && hasUprightEdge(ink));
  const regions = floods ? gridOfRegions(findRegions(source, ink)) : null;
  if (
    regions &&
    (decoding === null || regionsWin(regions, decoding.table?.grid ?? null, modelConfidence))
  ) {
    const confidence = REGION_CONFIDENCE[regions.tiled ? "tiled" : "untiled"];
    return { ...(await force(step, regions.grid)), engine: "regions", confidence, map };
  }
  if (!decoding?.table) return null;
  return {
    ...decoding.table,
    engine: "model",
    confidence:
      regions && regionsAgree(regions, decoding.table.grid) ? AGREED_CONFIDENCE : modelConfidence,
    map,
  };
}

/** Platt scaling of the sequence's own log-odds. */
function calibrate(logChance: number, { manifest }: Network): number {
  const odds = logChance - Math.log(1e-6 - Math.expm1(logChance));
  return 1 / (1 + Math.exp(-manifest.confidence.slope * odds - manifest.confidence.offset));
}
