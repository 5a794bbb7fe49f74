import { gunzipSync } from "fflate";
import { rescale } from "../image/resize.ts";
import type { Recogniser } from "./bundled.ts";
import { framed } from "./lines.ts";

export const TESSERACT = "tesseract-5";

/** The glyph height in pixels that lines are scaled to. */
const READ_HEIGHT = 26;
const LSTM_ONLY = 1;
const SINGLE_LINE = 7;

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
    MeanTextConf(): number;
  };
}

export function tesseractRecogniser(core: TesseractCore, gzippedLanguage: Uint8Array): Recogniser {
  const api = new core.TessBaseAPI();
  core.FS.writeFile("/eng.traineddata", gunzipSync(gzippedLanguage));
  if (api.Init("/", "eng", LSTM_ONLY) !== 0)
    throw new Error("Tesseract could not load its language");
  core.FS.unlink("/eng.traineddata");
  api.SetPageSegMode(SINGLE_LINE);
  api.SetVariable("user_defined_dpi", "300");
  // Lines are black on white already, and a second try inverted would double the time.
  api.SetVariable("invert_threshold", "0");
  return async (picture, glyph) => {
    const line = rescale(
      framed(picture, picture.height + 0.8 * glyph, 0.6 * glyph),
      READ_HEIGHT / glyph,
    );
    const header = new TextEncoder().encode(`P5 ${line.width} ${line.height} 255\n`);
    const file = new Uint8Array(header.length + line.pixels.length);
    file.set(header);
    file.set(line.pixels, header.length);
    core.FS.writeFile("/input", file);
    if (api.SetImageFile(1, 0) !== 0) throw new Error("Tesseract could not take a line");
    return { text: api.GetUTF8Text().trim(), confidence: Math.max(0, api.MeanTextConf()) / 100 };
  };
}
