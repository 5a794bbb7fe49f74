import type { Bitmap } from "../../src/image/bitmap.ts";
import { rescale, resize } from "../../src/image/resize.ts";
import type { Random } from "./random.ts";

/** What printing, scanning and dark themes do to a clean rendering of type `em` pixels high. */
export function degrade(random: Random, clean: Bitmap, em: number): Bitmap {
  const blurred = em > 10 && random.chance(0.15);
  const { width, height, pixels } = blurred
    ? resize(rescale(clean, random.between(7, 10) / em), clean.width, clean.height)
    : clean;
  const scanned = random.chance(0.14);
  const binarised = scanned && em > 14 && !blurred && random.chance(0.35);
  const inverted = random.chance(0.025);
  // Renderers differ most in how heavy they make anti-aliased strokes.
  const gamma = random.logBetween(0.65, 1.6);
  const paper = scanned ? random.between(190, 255) : 255;
  const levels = new Uint8Array(256).map((_, grey) => {
    const level = binarised ? (grey > 165 ? 255 : 0) : paper * (grey / 255) ** gamma;
    return Math.round(inverted ? 255 - 0.88 * level : level);
  });
  const result = new Uint8ClampedArray(pixels.length);
  for (let index = 0; index < pixels.length; index++) result[index] = levels[pixels[index]];
  if (scanned) {
    const strength = random.between(1, 10);
    const grain = new Float32Array(4093).map(() => random.between(-strength, strength));
    const [shadeX, shadeY] = [random.between(-25, 25) / width, random.between(-25, 25) / height];
    for (let y = 0, index = 0; y < height; y++) {
      const phase = random.integer(0, grain.length);
      for (let x = 0; x < width; x++, index++) {
        result[index] += grain[(phase + x) % grain.length] + shadeX * x + shadeY * y;
      }
    }
    const specks = random.between(0, pixels.length / 4000);
    for (let speck = 0; speck < specks; speck++) {
      result[random.integer(0, pixels.length - 1)] = random.integer(0, 160);
    }
  }
  return { width, height, pixels: new Uint8Array(result.buffer) };
}
