import { gunzipSync } from "fflate";
import type { Bitmap } from "../../image/bitmap.ts";
import { scaling } from "../../image/geometry.ts";
import { withoutDesk } from "../../image/light.ts";
import { rescale } from "../../image/resize.ts";
import { measureTones } from "../../image/tones.ts";
import { LIMITS } from "../../limits.ts";
import { wordsInTsv } from "../caller-words.ts";
import { mapWords, type Word } from "../word.ts";
import { framed } from "./lines.ts";
import type { OcrEngine } from "./read.ts";

/** The glyph height in pixels that text is scaled to. */
const READ_HEIGHT = 28;
const LSTM_ONLY = 1;
const [SINGLE_BLOCK, SINGLE_LINE, SINGLE_WORD] = [6, 7, 8];

/** The part of tesseract.js-core that is used here. */
export interface TesseractCore {
  FS: { writeFile(path: string, data: Uint8Array): void; unlink(path: string): void };
  TessBaseAPI: new () => {
    Init(folder: string, language: string, mode: number): number;
    SetPageSegMode(mode: number): void;
    SetVariable(name: string, value: string): boolean;
    /** Reads the file `/input`. */
    SetImageFile(orientation: number, angle: number): number;
    GetUTF8Text(): string;
    GetTSVText(page: number): string;
    MeanTextConf(): number;
  };
}

/** Creases and the paper's edge are read as doubtful scraps. */
const isSpeck = ({ text, confidence }: Word): boolean =>
  (confidence ?? 0) < 0.5 && !/\d|\p{L}{3}/u.test(text);

export function tesseractEngine(core: TesseractCore, gzippedLanguage: Uint8Array): OcrEngine {
  const api = new core.TessBaseAPI();
  core.FS.writeFile("/chosen.traineddata", gunzipSync(gzippedLanguage));
  if (api.Init("/", "chosen", LSTM_ONLY) !== 0)
    throw new Error("Tesseract could not load its language");
  core.FS.unlink("/chosen.traineddata");
  api.SetVariable("user_defined_dpi", "300");
  // Lines are black on white already, and a second try inverted would double the time.
  api.SetVariable("invert_threshold", "0");

  const show = ({ width, height, pixels }: Bitmap, layout: number): void => {
    const header = new TextEncoder().encode(`P5 ${width} ${height} 255\n`);
    const file = new Uint8Array(header.length + pixels.length);
    file.set(header);
    file.set(pixels, header.length);
    core.FS.writeFile("/input", file);
    api.SetPageSegMode(layout);
    if (api.SetImageFile(1, 0) !== 0) throw new Error("Tesseract could not take the image");
    core.FS.unlink("/input");
  };
  return {
    async readLine(picture, glyph) {
      const line = framed(picture, picture.height + 0.8 * glyph, 0.6 * glyph);
      const scaled = rescale(line, READ_HEIGHT / glyph, "lanczos");
      let text = "";
      // Its search for a line can reject a short one, which it still reads when told that it is a word.
      for (const layout of [SINGLE_LINE, SINGLE_WORD]) {
        show(scaled, layout);
        text = api.GetUTF8Text().trim();
        if (text !== "") break;
      }
      return { text, confidence: Math.max(0, api.MeanTextConf()) / 100 };
    },
    async readPage(bitmap, glyph, wanted) {
      // Tesseract finds lines at one threshold for the whole page, which a dark desk would set.
      const { paper, ink } = measureTones(bitmap);
      const page = rescale(
        paper > Math.max(ink, 245) ? withoutDesk(bitmap, 2 * glyph) : bitmap,
        Math.min(READ_HEIGHT / glyph, Math.sqrt(LIMITS.workingPixels / bitmap.pixels.length)),
        "lanczos",
      );
      show(page, SINGLE_BLOCK);
      return mapWords(wordsInTsv(api.GetTSVText(0)), scaling(page, bitmap)).filter(
        (word) => wanted(word.box) && !isSpeck(word),
      );
    },
  };
}
