import type { Bitmap } from "../image/bitmap.ts";
import { rescale } from "../image/resize.ts";
import { inkOf, measureTones } from "../image/tones.ts";
import { glyphHeight } from "../image/type-size.ts";
import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";

/** The glyph height that the model is trained at, which is type of about 8 px. */
const MODEL_GLYPH_HEIGHT = 6.1;
/** The model still reads type at this share of that height. */
const SMALLEST_SHARE = 0.85;
/** An image without type, such as an empty form, is fitted into a square of this side. */
const TYPELESS_SIDE = 800;

/**
 * The image as the model reads it: ink on a zero background, at the model's type size.
 * `sizeError` enlarges it: to make up for a mistake in the measured size, or to train for one.
 */
export function modelInput(bitmap: Bitmap, sizeError = 1): Bitmap {
  const tones = measureTones(bitmap);
  const height = glyphHeight(bitmap, tones);
  const side = Math.max(bitmap.width, bitmap.height);
  const ideal =
    height === null ? Math.min(1, TYPELESS_SIDE / side) : (sizeError * MODEL_GLYPH_HEIGHT) / height;
  const largest = Math.min(
    LIMITS.modelSide / side,
    Math.sqrt(LIMITS.modelPixels / bitmap.pixels.length),
  );
  if (largest < SMALLEST_SHARE * ideal) {
    throw new Problem(
      "table_too_large",
      "The image holds too much small type to read as one table. Send it in parts.",
    );
  }
  // Enlarging a little only blurs.
  const scale = Math.min(largest, ideal > 0.95 && ideal < 1.15 ? 1 : ideal);
  return inkOf(rescale(bitmap, scale), tones);
}
