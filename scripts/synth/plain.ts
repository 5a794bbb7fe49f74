// Tables with chosen content and looks, the same on every machine: for tests, benchmarks and the sample.
import { fileURLToPath } from "node:url";
import { GlobalFonts } from "@napi-rs/canvas";
import sharp, { type Sharp } from "sharp";
import { toHtml } from "../../src/formats/html.ts";
import type { Bitmap } from "../../src/image/bitmap.ts";
import type { Frame } from "./paint.ts";
import { Random } from "./random.ts";
import { type Rendered, render } from "./render.ts";
import type { Content } from "./sheet.ts";
import type { Style } from "./style.ts";

export const FONT = "Packaged Sans";
// The canvas keeps one file for a registered name, so its bold is synthesised.
GlobalFonts.registerFromPath(
  fileURLToPath(import.meta.resolve("dejavu-fonts-ttf/ttf/DejaVuSansCondensed.ttf")),
  FONT,
);

// biome-ignore format: one line for each group of settings
const PLAIN: Style = {
  family: "journal", font: FONT, size: 18, lineHeight: 1.2, baselineShift: 0, textTone: 0,
  rowPadding: 0.5, headerPadding: 0, rulePadding: 0.1, bodyMargins: [0, 0], tallRowChance: 0, spacer: 0,
  gutter: 1.6, unevenGutters: 0, edgePadding: 0, flushEdges: false, stretch: "none", stretchTo: 0,
  wrapWidth: 16, headerWrapWidth: 16, hangingIndent: 0, indent: 0,
  stubAlign: "left", textAlign: "left", numberAlign: "right", headerAlign: "column",
  groupAlign: "center", sectionAlign: "center", strayAlignChance: 0,
  bodyVertical: "middle", headerVertical: "middle", spanVertical: "middle",
  rowRules: "header", colRules: "none", groupRules: "trimmed", outerRules: true, openTop: false,
  ruleWidth: 0.06, heavyRuleWidth: 0.08, doubleRules: false, dottedRules: false, ruleTone: 0, innerRuleTone: 0,
  bodyFill: null, headerFill: null, sectionFill: null, stripeFill: null, stubFill: null,
  stripedHeader: false, highlightChance: 0, shadedColumns: 0,
  boldHeader: true, sectionFace: "plain", mergeSections: false, mergeGroups: false,
  flushCurrency: false, leaders: false,
};

export const RULED: Partial<Style> = { rowRules: "all", colRules: "all", rulePadding: 0 };

export interface Look extends Partial<Style> {
  headerRows?: number;
  margin?: number;
  slivers?: Frame["slivers"];
}

/** In `rows`, "<" joins a slot to the one on its left and "^" to the one above. */
export function plainTable(rows: string[][], look: Look = {}): Rendered & { html: string } {
  const { headerRows = 1, margin = 10, slivers = [false, false], ...chosen } = look;
  const style = { ...PLAIN, ...chosen };
  const slots: Content[][] = [];
  for (const [row, texts] of rows.entries()) {
    slots.push([]);
    for (const [col, text] of texts.entries()) {
      const joined = text === "<" ? slots[row][col - 1] : text === "^" ? slots[row - 1][col] : null;
      slots[row].push(joined ?? { text, bold: style.boldHeader && row < headerRows });
    }
  }
  const frame = { left: margin, top: margin, right: margin, bottom: margin, tilt: 0, slivers };
  const table = render(new Random(1), { slots, headerRows }, style, frame);
  return { ...table, html: toHtml({ ...table, rows: rows.length }) };
}

export const picture = ({ width, height, pixels }: Bitmap): Sharp =>
  sharp(pixels, { raw: { width, height, channels: 1 } });

export const SAMPLE_ROWS = [
  ["Region", "2025", "<", "2026", "<"],
  ["^", "Units", "Revenue", "Units", "Revenue"],
  ["North", "1,204", "18,560.00", "1,388", "21,904.50"],
  ["South", "986", "14,790.25", "1,012", "15,180.00"],
  ["East", "2,317", "34,755.00", "2,095", "31,425.75"],
  ["West", "743", "11,145.50", "860", "12,900.00"],
  ["Total", "5,250", "79,250.75", "5,355", "81,410.25"],
];

/** A header and numbered rows of figures, of any size. */
export function figureRows(rows: number, cols: number): string[][] {
  const random = new Random(rows * cols);
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => {
      if (row === 0) return col === 0 ? "Item" : `Q${col}`;
      return col === 0 ? `Part ${row}` : random.logBetween(1, 999).toFixed(1);
    }),
  );
}
