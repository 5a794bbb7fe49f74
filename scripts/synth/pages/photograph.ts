import { createCanvas } from "@napi-rs/canvas";
import { type Bitmap, greyFromRgba } from "../../../src/image/bitmap.ts";
import { chain, hullOf, inverse, quadOf, shift } from "../../../src/image/geometry.ts";
import type { View } from "../../../src/image/orient.ts";
import { warp } from "../../../src/image/straighten.ts";
import type { Random } from "../random.ts";
import { paintPicture } from "./figures.ts";

/** Lets the lines of a sheet sag by up to `depth` pixels, as on paper that was rolled. */
function curl(random: Random, flat: Bitmap, depth: number): Bitmap {
  const { width, height } = flat;
  const [top, bottom] = [0, 1].map(() => random.between(-depth, depth));
  const pixels = flat.pixels.map((_, at) => {
    const [x, y] = [at % width, Math.floor(at / width)];
    const sag = (top + ((bottom - top) * y) / height) * ((2 * x) / width - 1) ** 2;
    return flat.pixels[at + Math.round(sag) * width] ?? 255;
  });
  return { width, height, pixels };
}

/** A sheet with type `em` pixels high, as a phone sees it on a desk. */
export function photograph(random: Random, sheet: Bitmap, em: number): View {
  const angle = random.between(-1, 1) * random.pick([0.02, 0.08, 0.26]);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [leanX, leanY] = [0.1 / sheet.width, 0.22 / sheet.height].map((most) =>
    random.between(-most, most),
  );
  const posed = chain(shift(-sheet.width / 2, -sheet.height / 2), [
    cos,
    -sin,
    0,
    sin,
    cos,
    0,
    leanX,
    leanY,
    1,
  ]);
  const [left, top, right, bottom] = hullOf(quadOf(posed, [0, 0, sheet.width, sheet.height]));
  const [marginX, marginY] = [9, 4].map((most) => random.between(0, most) * em);
  const [width, height] = [right - left + 2 * marginX, bottom - top + 2 * marginY].map(Math.ceil);
  const desk = createCanvas(width, height);
  paintPicture(random, desk.getContext("2d"), [0, 0, width, height], em);
  const bitmap = greyFromRgba(desk.data(), width, height);
  const fromSource = chain(posed, shift(marginX - left, marginY - top));
  warp(curl(random, sheet, 0.25 * em), bitmap, inverse(fromSource));

  const [light, shadow] = [
    random.between(0.6, 0.98),
    random.chance(0.5) ? random.between(0.1, 0.45) : 0.05,
  ];
  const [edgeX, edgeY] = [0, 1].map(() => random.between(-1, 1) / (random.between(1, 12) * em));
  const [centreX, centreY] = [random.between(0, width), random.between(0, height)];
  bitmap.pixels = bitmap.pixels.map((level, at) => {
    const beyond = ((at % width) - centreX) * edgeX + (at / width - centreY) * edgeY;
    return (25 + 0.9 * level) * light * (1 - shadow * Math.min(1, Math.max(0, beyond)));
  });
  return { bitmap, fromSource };
}
