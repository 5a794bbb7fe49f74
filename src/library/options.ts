import type { Options } from "../api/options.ts";
import type { Word } from "../text/word.ts";

/** The API's options, as the library and the client take them. */
export interface ExtractOptions extends Partial<Omit<Options, "format">> {
  /** Your own words in place of OCR: a list, hOCR or Tesseract's TSV. */
  words?: Word[] | string;
}
