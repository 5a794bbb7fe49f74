import type { Bitmap } from "../../image/bitmap.ts";
import { resize } from "../../image/resize.ts";
import { inkOf, measureTones } from "../../image/tones.ts";
import { once } from "../../once.ts";
import { createSession, run } from "../../session.ts";
import type { Word } from "../word.ts";
import { detectLines } from "./detect.ts";
import { asPicture, framed } from "./lines.ts";
import type { EngineLoader, Reading } from "./read.ts";

/** PP-OCR's recognisers take lines of this height. */
const HEIGHT = 48;
/** The output holds thousands of scores for every 8 pixels, so a long line would take much memory. */
const MAX_WIDTH = 2400;
/** Type with glyphs lower than this is read stretched, so that its points get an output step of their own. */
const SMALL_GLYPH = 9;
const SMALL_STRETCH = 1.3;

const MIN_TYPICAL_CHANCE = 0.7;

/** `confidence` is the least certain character's chance, and `typical` their mean. */
type Collapsed = Reading & { typical: number };

export const loadPaddle: EngineLoader = async ({ characters }, files) => {
  const recogniser = await createSession(files.recogniser);
  const detector = once(() => createSession(files.detector));
  // CTC's blank comes first and the space last.
  const alphabet = ["", ...characters, " "];
  const recognise = async (line: Bitmap, glyph: number): Promise<Collapsed> => {
    const stretch = glyph < SMALL_GLYPH ? SMALL_STRETCH : 1;
    const width = Math.min(
      MAX_WIDTH,
      Math.max(16, Math.round((stretch * line.width * HEIGHT) / line.height)),
    );
    const outputs = await run(recogniser, {
      [recogniser.inputNames[0]]: [planesOf(resize(line, width, HEIGHT)), 1, 3, HEIGHT, width],
    });
    return collapse(outputs[recogniser.outputNames[0]], alphabet);
  };
  return {
    readLine: (picture, glyph) =>
      recognise(
        framed(picture, Math.max(1.8 * glyph, picture.height + 0.3 * glyph), 0.3 * glyph),
        glyph,
      ),
    async readPage(bitmap, glyph, wanted) {
      const words: Word[] = [];
      for (const { box, picture: piece } of await detectLines(await detector(), bitmap, glyph)) {
        if (!wanted(box) || piece.pixels.length === 0) continue;
        // Till receipts fade unevenly, so each line gets its own contrast.
        const line = asPicture(inkOf(piece, measureTones(piece)));
        const { typical, ...reading } = await recognise(line, glyph);
        // The detector also finds stamps, scribbles and rows of stars.
        if (typical >= MIN_TYPICAL_CHANCE) words.push({ ...reading, box });
      }
      return words;
    },
  };
};

/** Three equal colour planes from -1 to 1. */
function planesOf({ pixels }: Bitmap): Float32Array {
  const planes = new Float32Array(3 * pixels.length);
  for (let index = 0; index < pixels.length; index++) planes[index] = pixels[index] / 127.5 - 1;
  return planes
    .copyWithin(pixels.length, 0, pixels.length)
    .copyWithin(2 * pixels.length, 0, pixels.length);
}

/** Greedy CTC decoding of `[steps, alphabet]` probabilities. */
export function collapse(chances: Float32Array, alphabet: string[]): Collapsed {
  if (chances.length % alphabet.length !== 0)
    throw new Error("The characters do not match the recogniser");
  let [text, previous] = ["", 0];
  const kept: number[] = [];
  for (let start = 0; start < chances.length; start += alphabet.length) {
    let best = 0;
    for (let index = 1; index < alphabet.length; index++)
      if (chances[start + index] > chances[start + best]) best = index;
    if (best !== 0 && best !== previous) {
      text += alphabet[best];
      kept.push(chances[start + best]);
    }
    previous = best;
  }
  return {
    text: text.trim(),
    confidence: Math.min(1, ...kept),
    typical: kept.reduce((sum, chance) => sum + chance / kept.length, 0),
  };
}
