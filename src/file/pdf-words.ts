// A PDF page's characters, gathered into words.
import { areaOf, type Bitmap, type Box, crop } from "../image/bitmap.ts";
import { hullOf, quadOf, type Transform } from "../image/geometry.ts";
import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";
import type { Word } from "../text/word.ts";
import type { Page } from "./page.ts";
import type { Pdfium } from "./pdf.ts";
import { inBitmap } from "./print.ts";

/** What a font without a map to Unicode gives: control codes, private ones and the stand-in. */
const UNMAPPED = /[\p{Cc}\p{Co}\ufffd\ufffe\uffff]/u;
/** With a larger share of such characters the text is garbage. A few are bullets and ticks. */
const MOST_UNMAPPED = 0.2;
/** In line heights. PDFium puts a space in most gaps, and this finds the rest. */
const WORD_GAP = 0.25;
/** Grey levels. A word's box with less between its lightest and darkest pixel shows nothing. */
const LEAST_CONTRAST = 8;
/** Times the page. It bounds the work of looking under each word. */
const MOST_WORD_AREA = 10;

const union = (a: Box, b: Box): Box =>
  hullOf(
    [a, b].flatMap(([x0, y0, x1, y1]) => [
      [x0, y0],
      [x1, y1],
    ]),
  );

export interface PdfText {
  /** None where the text is garbage. A word with an unmapped character has a confidence of 0. */
  words: Word[];
  /** Letters that PDFium cannot draw: it has no Chinese, Japanese or Korean font of its own. */
  undrawn: Box[];
}

export function textOf(pdfium: Pdfium, page: number, toPixels: Transform): PdfText {
  const { scratch } = pdfium;
  const text = pdfium.FPDFText_LoadPage(page);
  if (!text) throw new Error("PDFium could not load the page's text");
  const words: Word[] = [];
  const undrawn: Box[] = [];
  const counts = { all: 0, unmapped: 0 };
  /** The advance and line height of the character before, while its word goes on. */
  let before: Box | undefined;
  for (let at = 0, end = pdfium.FPDFText_CountChars(text); at < end; at++) {
    const code = Math.min(pdfium.FPDFText_GetUnicode(text, at) >>> 0, 0x10ffff);
    // PDFium gives a control code for a hyphen that ends a line.
    const character = pdfium.FPDFText_IsHyphen(text, at) === 1 ? "-" : String.fromCodePoint(code);
    if (/\s/.test(character)) {
      before = undefined;
      continue;
    }
    pdfium.FPDFText_GetLooseCharBox(text, at, scratch);
    const loose = [...new Float32Array(pdfium.heap(), scratch, 4)] as Box;
    // It answers with the left, right, bottom and top.
    pdfium.FPDFText_GetCharBox(text, at, scratch, scratch + 16, scratch + 8, scratch + 24);
    const tight = [...new Float64Array(pdfium.heap(), scratch, 4)] as Box;
    const [left, bottom, right, top] = tight;
    const isUndrawn = top - bottom < (right - left) / 100 && /\p{L}/u.test(character);
    // Those letters are about square.
    if (isUndrawn) tight[3] = bottom + 0.8 * (right - left);
    const [slot, ink] = [loose, tight].map((box) => hullOf(quadOf(toPixels, box)));
    const box = areaOf(ink) > 0 ? ink : slot;
    if (isUndrawn) undrawn.push(box);
    if (!before || areApart(before, slot)) words.push({ text: "", box });
    if (words.length > LIMITS.words) throw tooMuchText();
    const word = words[words.length - 1];
    const unmapped = UNMAPPED.test(character) || pdfium.FPDFText_HasUnicodeMapError(text, at) === 1;
    word.text += unmapped ? "\ufffd" : character === "\u00ad" ? "-" : character;
    word.box = union(word.box, box);
    if (unmapped) word.confidence = 0;
    counts.all++;
    counts.unmapped += Number(unmapped);
    before = slot;
  }
  pdfium.FPDFText_ClosePage(text);
  return { words: counts.unmapped > MOST_UNMAPPED * counts.all ? [] : words, undrawn };
}

/** Holds whichever way the text runs. */
function areApart(a: Box, b: Box): boolean {
  const gap = Math.max(b[0] - a[2], a[0] - b[2], b[1] - a[3], a[1] - b[3]);
  return gap > WORD_GAP * Math.max(a[2] - a[0], a[3] - a[1], b[2] - b[0], b[3] - b[1]);
}

function tooMuchText(): Problem {
  const detail = `The page has more than ${LIMITS.words} words. Split it into smaller pages.`;
  return new Problem("table_too_large", detail);
}

/**
 * Leaves out what a reader cannot see: words that are white on white, covered or cropped away.
 * Undrawn letters are sketched into the bitmap first, so that their cells are found.
 */
export function visibleWords({ words, undrawn }: PdfText, page: Page): Word[] {
  let budget = MOST_WORD_AREA * page.bitmap.pixels.length;
  const isBlank = (box: Box): boolean => {
    if (budget < 0 || !box.every(Number.isFinite)) return true;
    // A dash fills its own box, so its edge lies just outside.
    const { pixels } = crop(page.bitmap, inBitmap(page, box, 1));
    budget -= pixels.length;
    return pixels.every((grey) => Math.abs(grey - pixels[0]) < LEAST_CONTRAST);
  };
  for (const box of undrawn.filter(isBlank))
    if (budget >= 0) sketch(page.bitmap, inBitmap(page, box));
  const visible = words.filter(({ box }) => !isBlank(box));
  return budget < 0 ? [] : visible;
}

/** Draws 田, unless the box is off the page or blacked out. */
function sketch({ width, height, pixels }: Bitmap, box: Box): void {
  const [left, top, right, bottom] = box.map((at, side) => Math.round(at) + (side < 2 ? 1 : -2));
  const paper = pixels[top * width + left];
  if (left < 0 || top < 0 || right >= width || bottom >= height || paper === 0) return;
  const isStroke = (at: number, first: number, last: number): boolean =>
    at === first || at === last || at === (first + last) >> 1;
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++)
      if (isStroke(x, left, right) || isStroke(y, top, bottom))
        pixels[y * width + x] = paper < 128 ? 255 : 0;
  }
}
