import { LIMITS } from "../limits.ts";
import { type Bitmap, blankBitmap } from "./bitmap.ts";
import {
  chain,
  hullOf,
  IDENTITY,
  inverse,
  quadOf,
  scaling,
  shift,
  type Transform,
} from "./geometry.ts";
import { evenLight } from "./light.ts";
import type { View } from "./orient.ts";
import { findSlant, sharpness, sharpnessUpClose, stepsOf } from "./slant.ts";
import { measureTones } from "./tones.ts";

/** About 17°. */
const MAX_SLOPE = 0.3;
/** How far the columns may lean from square to the rows. */
const MAX_SHEAR = 0.12;
/** Pixels of `ink` that a line may stray from straight; the model is trained for as much. */
const HARMLESS = 1.5;
/** Level rows are at least this many times sharper than chance. */
const MIN_SHARPNESS = 3;
/** Up close, a slant with less than this share of the level rows' sharpness is an accident of the layout. */
const FALSE_SLANT = 0.88;
/** Pixels of `ink` to a block of even light: about three lines of text. */
const LIGHT_BLOCK = 30;

/**
 * A scan or photo with its rows level, its columns upright and its light even. Anything else comes
 * back as it is. `ink` is the same image at the model's type size.
 */
export function straighten(source: Bitmap, ink: Bitmap): View {
  const tones = measureTones(source);
  const shadowed = !tones.flat && tones.paper > tones.ink;
  const bitmap = shadowed
    ? evenLight(source, tones.paper, (LIGHT_BLOCK * source.width) / ink.width)
    : source;
  const level = levelling(ink, tones.flat);
  if (level === null) return { bitmap, fromSource: IDENTITY };

  const turned = chain(scaling(source, ink), level, scaling(ink, source));
  const [left, top, right, bottom] = hullOf(quadOf(turned, [0, 0, source.width, source.height]));
  const whole = { width: right - left, height: bottom - top };
  const scale = Math.min(1, Math.sqrt(LIMITS.workingPixels / (whole.width * whole.height)));
  const target = blankBitmap(
    Math.ceil(scale * whole.width),
    Math.ceil(scale * whole.height),
    shadowed ? 255 : tones.paper,
  );
  const fromSource = chain(turned, shift(-left, -top), scaling(whole, target));
  warp(bitmap, target, inverse(fromSource));
  return { bitmap: target, fromSource };
}

/** The map that squares up the table, or null where it is square already. */
function levelling(ink: Bitmap, flat: boolean): Transform | null {
  const { width, height } = ink;
  const rowSteps = stepsOf(ink, "rows");
  const [level, ...tilted] = [0, -5 / width, 5 / width].map((slope) =>
    sharpness(rowSteps, { slope, fan: 0 }, 1),
  );
  // The usual upload is rendered, not photographed, and needs no search.
  if (flat && level >= 1.25 * Math.max(...tilted) && level >= MIN_SHARPNESS) return null;
  const rows = findSlant(rowSteps, 0, MAX_SLOPE);
  if (
    flat &&
    sharpnessUpClose(rowSteps, rows) <
      FALSE_SLANT * sharpnessUpClose(rowSteps, { slope: 0, fan: 0 })
  )
    return null;
  const cols = findSlant(stepsOf(ink, "cols"), -rows.slope, MAX_SHEAR);
  const strays = [
    rows.slope * width,
    cols.slope * height,
    (rows.fan * width * height) / 2,
    (cols.fan * width * height) / 2,
  ];
  if (strays.every((stray) => Math.abs(stray) / 2 <= HARMLESS)) return null;
  // Its first two columns are the points where the rows and where the columns meet.
  const fromSquare = [
    1,
    cols.slope,
    0,
    rows.slope,
    1,
    0,
    -rows.fan,
    -cols.fan,
    Math.hypot(1, rows.slope),
  ];
  return chain(shift(-width / 2, -height / 2), inverse(fromSquare));
}

/** Fills `target` by bilinear sampling, wherever `m` leads into the source. */
export function warp({ width, height, pixels }: Bitmap, target: Bitmap, m: Transform): void {
  for (let v = 0.5, out = 0; v < target.height; v++) {
    for (let u = 0.5; u < target.width; u++, out++) {
      const depth = m[6] * u + m[7] * v + m[8];
      const x = (m[0] * u + m[1] * v + m[2]) / depth - 0.5;
      const y = (m[3] * u + m[4] * v + m[5]) / depth - 0.5;
      if (!(x >= 0 && y >= 0 && x < width - 1 && y < height - 1)) continue;
      const at = (y | 0) * width + (x | 0);
      const across = x - (x | 0);
      const upper = pixels[at] + across * (pixels[at + 1] - pixels[at]);
      const lower = pixels[at + width] + across * (pixels[at + width + 1] - pixels[at + width]);
      target.pixels[out] = upper + (y - (y | 0)) * (lower - upper) + 0.5;
    }
  }
}
