// What a camera or a scanner does to a cropped table, to score beside the clean one.
import sharp from "sharp";
import { blankBitmap } from "../../src/image/bitmap.ts";
import { chain, hullOf, inverse, quadOf, shift } from "../../src/image/geometry.ts";
import { warp } from "../../src/image/straighten.ts";
import { picture } from "../synth/plain.ts";
import type { Random } from "../synth/random.ts";

type Distortion = (file: Buffer, random: Random) => Promise<Buffer<ArrayBuffer>>;

const rotated = (file: Buffer, degrees: number): Promise<Buffer<ArrayBuffer>> =>
  sharp(file)
    .flatten({ background: "white" })
    .rotate(degrees, { background: "white" })
    .png()
    .toBuffer();

/** One side comes out up to a fifth longer than the one opposite. */
const keystone: Distortion = async (file, random) => {
  const { data, info } = await sharp(file)
    .flatten({ background: "white" })
    .greyscale()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  const longest = Math.max(width, height);
  const [leanX, leanY] = [0, 1].map(() => random.between(-0.18, 0.18) / longest);
  const posed = chain(shift(-width / 2, -height / 2), [1, 0, 0, 0, 1, 0, leanX, leanY, 1]);
  const [left, top, right, bottom] = hullOf(quadOf(posed, [0, 0, width, height]));
  const target = blankBitmap(Math.ceil(right - left), Math.ceil(bottom - top), 255);
  warp({ width, height, pixels: data }, target, inverse(chain(posed, shift(-left, -top))));
  return picture(target).png().toBuffer();
};

export const DISTORTIONS = {
  turn: (file, random) => rotated(file, random.pick([90, 180, 270])),
  skew: (file, random) => rotated(file, random.between(-15, 15)),
  keystone,
} satisfies Record<string, Distortion>;
