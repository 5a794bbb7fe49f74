import { createCanvas } from "@napi-rs/canvas";
import { FALLBACK_FONTS } from "./fonts.ts";
import type { Content } from "./sheet.ts";
import type { Style } from "./style.ts";

const MEASURED_SIZE = 100;
const ruler = createCanvas(1, 1).getContext("2d");
const advances = new Map<string, Map<string, number>>();

export const sizeOf = (style: Style, face: Partial<Content>): number =>
  style.size * (face.scale ?? 1);

export function cssFont(style: Style, face: Partial<Content>, size = sizeOf(style, face)): string {
  const { bold, italic } = face;
  const families = [style.font, ...FALLBACK_FONTS].map((name) => `"${name}"`).join(", ");
  return `${italic ? "italic " : ""}${bold ? "bold " : ""}${size.toFixed(2)}px ${families}`;
}

/** Measures text in pixels from remembered glyph advances, so it must be drawn without kerning. */
export function measurer(style: Style, face: Partial<Content>): (text: string) => number {
  const font = cssFont(style, face, MEASURED_SIZE);
  const known = advances.get(font) ?? new Map<string, number>();
  advances.set(font, known);
  return (text) => {
    let width = 0;
    for (const glyph of text) {
      if (!known.has(glyph)) {
        ruler.font = font;
        known.set(glyph, ruler.measureText(`|${glyph}|`).width - ruler.measureText("||").width);
      }
      width += known.get(glyph) ?? 0;
    }
    return (width * sizeOf(style, face)) / MEASURED_SIZE;
  };
}

/** Greedy line breaking; lines after the first are `hang` narrower. */
export function wrap(
  text: string,
  width: number,
  hang: number,
  measure: (text: string) => number,
): string[] {
  if (text.includes("\n")) {
    return text
      .split("\n")
      .flatMap((part) => (part === "" ? [""] : wrap(part, width - hang, 0, measure)));
  }
  const lines: string[] = [];
  for (const word of text === "" ? [] : text.split(" ")) {
    const last = lines.length - 1;
    const room = width - (last > 0 ? hang : 0) + 0.01;
    if (last >= 0 && measure(`${lines[last]} ${word}`) <= room) lines[last] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}
