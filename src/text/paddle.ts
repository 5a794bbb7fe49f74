import type { Bitmap } from "../image/bitmap.ts";
import { resize } from "../image/resize.ts";
import { createSession, run } from "../session.ts";
import type { Recogniser } from "./bundled.ts";
import { framed } from "./lines.ts";

/** What scripts/ocr-weights.ts writes beside the weights. */
export interface PaddleManifest {
  name: string;
  /** Of the weights and the characters. */
  sha256: string;
  characters: string[];
}

/** PP-OCR's recognisers take lines of this height. */
const HEIGHT = 48;
/** The output holds thousands of scores for every 8 pixels, so a long line would take much memory. */
const MAX_WIDTH = 2400;

export async function paddleRecogniser(
  model: Uint8Array,
  { characters }: PaddleManifest,
): Promise<Recogniser> {
  const session = await createSession(model);
  // CTC's blank comes first and the space last.
  const alphabet = ["", ...characters, " "];
  return async (picture, glyph) => {
    const frame = framed(picture, Math.max(1.8 * glyph, picture.height + 0.3 * glyph), 0.3 * glyph);
    const width = Math.min(
      MAX_WIDTH,
      Math.max(16, Math.round((frame.width * HEIGHT) / frame.height)),
    );
    const outputs = await run(session, {
      [session.inputNames[0]]: [planesOf(resize(frame, width, HEIGHT)), 1, 3, HEIGHT, width],
    });
    return collapse(outputs[session.outputNames[0]], alphabet);
  };
}

/** Three equal colour planes from -1 to 1. */
function planesOf({ pixels }: Bitmap): Float32Array {
  const planes = new Float32Array(3 * pixels.length);
  for (let index = 0; index < pixels.length; index++) planes[index] = pixels[index] / 127.5 - 1;
  return planes
    .copyWithin(pixels.length, 0, pixels.length)
    .copyWithin(2 * pixels.length, 0, pixels.length);
}

/** Greedy CTC decoding of `[steps, alphabet]` probabilities. */
export function collapse(
  chances: Float32Array,
  alphabet: string[],
): { text: string; confidence: number } {
  if (chances.length % alphabet.length !== 0)
    throw new Error("The characters do not match the recogniser");
  let [text, confidence, previous] = ["", 1, 0];
  for (let start = 0; start < chances.length; start += alphabet.length) {
    let best = 0;
    for (let index = 1; index < alphabet.length; index++)
      if (chances[start + index] > chances[start + best]) best = index;
    if (best !== 0 && best !== previous) {
      text += alphabet[best];
      confidence = Math.min(confidence, chances[start + best]);
    }
    previous = best;
  }
  return { text: text.trim(), confidence };
}
