import { createCanvas, type SKRSContext2D } from "@napi-rs/canvas";
import { type Bitmap, type Box, greyFromRgba } from "../../src/image/bitmap.ts";
import { unionOf } from "../../src/image/geometry.ts";
import { phrase } from "./invent.ts";
import { ASCENT, type Layout, type SetCell } from "./layout.ts";
import { type Random, times } from "./random.ts";
import type { Rules } from "./rules.ts";
import { isSection, type Sheet } from "./sheet.ts";
import type { Style } from "./style.ts";
import { cssFont, sizeOf } from "./type.ts";

export interface Typeset {
  sheet: Sheet;
  style: Style;
  rules: Rules;
  layout: Layout;
}

/** The crop around a table, in pixels. */
export interface Frame {
  left: number;
  top: number;
  right: number;
  bottom: number;
  /** Radians. */
  tilt: number;
  /** Whether cut-off text shows in the margins: a caption, a note, and a column to one side. */
  slivers: [above: boolean, below: boolean, beside?: boolean];
}

export const grey = (tone: number): string => `rgb(${tone},${tone},${tone})`;

export function paint(random: Random, table: Typeset, frame: Frame): Bitmap {
  const { xs, ys } = table.layout;
  const [tableWidth, tableHeight] = [xs[xs.length - 1], ys[ys.length - 1]];
  const width = Math.ceil(frame.left + tableWidth + frame.right);
  const height = Math.ceil(frame.top + tableHeight + frame.bottom);
  const canvas = createCanvas(width, height);
  const pen = canvas.getContext("2d");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  pen.fontKerning = "none";
  pen.translate(frame.left + tableWidth / 2, frame.top + tableHeight / 2);
  pen.rotate(frame.tilt);
  pen.translate(-tableWidth / 2, -tableHeight / 2);
  const fills = paintFills(random, pen, table);
  paintRules(random, pen, table, frame);
  paintText(random, pen, table, fills);
  paintSlivers(random, pen, table, frame);
  return greyFromRgba(canvas.data(), width, height);
}

function paintFills(random: Random, pen: SKRSContext2D, table: Typeset): Map<SetCell, number> {
  const { sheet, style, layout } = table;
  const { xs, ys, spacers } = layout;
  const fills = new Map<SetCell, number>();
  const fill = (tone: number, x0: number, y0: number, x1: number, y1: number): void => {
    pen.fillStyle = grey(tone);
    // The overlap hides the seam that anti-aliasing leaves between neighbours.
    pen.fillRect(x0, y0, x1 - x0 + 0.7, y1 - y0);
  };
  // A blank spacer takes its turn in the stripes like a row.
  let turn = random.integer(0, 1);
  const striped = times(sheet.slots.length, (row) => {
    if (style.stripeFill === null || (row < sheet.headerRows && !style.stripedHeader)) return false;
    if (spacers[row] > 0.6 * style.size && turn++ % 2 === 0) {
      fill(style.stripeFill, 0, ys[row], xs[xs.length - 1], ys[row] + spacers[row]);
    }
    return turn++ % 2 === 0;
  });
  const wholeRows = random.chance(0.6);
  const litRows = striped.map(() => wholeRows && random.chance(style.highlightChance));
  const colFills = xs.map((_, col) =>
    col > 0 && random.chance(style.shadedColumns) ? random.integer(185, 245) : null,
  );
  const highlight = random.integer(195, 240);
  for (const cell of layout.cells) {
    const { row, col, rowSpan, colSpan } = cell;
    const lit = rowSpan === 1 && (wholeRows ? litRows[row] : random.chance(style.highlightChance));
    const tone =
      row < sheet.headerRows
        ? (style.headerFill ?? (striped[row] && rowSpan === 1 ? style.stripeFill : style.bodyFill))
        : ((isSection(sheet.slots[row]) ? style.sectionFill : null) ??
          (col === 0 ? style.stubFill : colFills[col]) ??
          (lit ? highlight : null) ??
          (striped[row] ? style.stripeFill : style.bodyFill));
    if (tone === null) continue;
    fills.set(cell, tone);
    const top = ys[row] + (style.bodyFill === null ? spacers[row] : 0);
    fill(tone, xs[col], top, xs[col + colSpan], ys[row + rowSpan]);
  }
  return fills;
}

function paintRules(random: Random, pen: SKRSContext2D, table: Typeset, frame: Frame): void {
  const { sheet, style, rules, layout } = table;
  const { xs, ys, insides } = layout;
  const { slots, headerRows } = sheet;
  const [rows, cols, em] = [slots.length, slots[0].length, style.size];
  // Screens and most PDF renderers snap rules to whole pixels.
  const snapped = frame.tilt === 0 && random.chance(0.6);
  const bar = (x: number, y: number, width: number, height: number): void => {
    if (!snapped) {
      pen.fillRect(x, y, width, height);
      return;
    }
    const [left, top] = [Math.round(x + frame.left), Math.round(y + frame.top)];
    const [right, bottom] = [
      Math.round(x + width + frame.left),
      Math.round(y + height + frame.top),
    ];
    pen.fillRect(
      left - frame.left,
      top - frame.top,
      Math.max(1, right - left),
      Math.max(1, bottom - top),
    );
  };
  const trim = random.between(0.15, 0.5) * em;
  const doubled = [0, headerRows, rows].filter(() => style.doubleRules && random.chance(0.6));
  if (style.rowRules === "totals" && random.chance(0.7)) doubled.push(rows);
  for (let line = 0; line <= rows; line++) {
    const major = line === 0 || line === rows || line === headerRows;
    const thickness = (line === 0 || line === rows ? style.heavyRuleWidth : style.ruleWidth) * em;
    const y = ys[line] - thickness / 2;
    pen.fillStyle = grey(major ? style.ruleTone : style.innerRuleTone);
    for (let col = 0; col < cols; col++) {
      if (!rules.across[line][col]) continue;
      const first = col;
      const joined = (): boolean =>
        !rules.trimmed[line] || slots[line - 1][col + 1] === slots[line - 1][col];
      while (rules.across[line][col + 1] && joined()) col++;
      const left = rules.trimmed[line] ? Math.min(insides[first][0], xs[first] + trim) : xs[first];
      const right = rules.trimmed[line]
        ? Math.max(insides[col][1], xs[col + 1] - trim)
        : xs[col + 1];
      if (style.dottedRules && !major) {
        for (let x = left; x < right; x += 0.4 * em) bar(x, y, 0.2 * em, thickness);
      } else bar(left, y, right - left, thickness);
      if (doubled.includes(line))
        bar(left, y + (line === 0 ? -0.2 : 0.18) * em, right - left, thickness);
    }
  }
  // Booktabs' padding leaves gaps in vertical rules.
  const gap = (line: number): number =>
    style.family === "latex" && rules.across[line].includes(true)
      ? style.rulePadding * em * 0.8
      : 0;
  for (let line = 0; line <= cols; line++) {
    if (!rules.down[line]) continue;
    const outer = line === 0 || line === cols;
    const thickness = (outer ? style.heavyRuleWidth : style.ruleWidth) * em;
    const twice = style.doubleRules && style.gutter > 0.9 && random.chance(0.2);
    pen.fillStyle = grey(outer ? style.ruleTone : style.innerRuleTone);
    for (let row = 0; row < rows; row++) {
      if (slots[row][line - 1] === slots[row][line]) continue;
      const [top, bottom] = [ys[row] + gap(row), ys[row + 1] - gap(row + 1) + 0.4];
      for (const shift of twice ? [-0.1 * em, 0.1 * em] : [0]) {
        bar(xs[line] - thickness / 2 + shift, top, thickness, bottom - top);
      }
    }
  }
}

function paintText(
  random: Random,
  pen: SKRSContext2D,
  table: Typeset,
  fills: Map<SetCell, number>,
): void {
  const { sheet, style, layout } = table;
  const em = style.size;
  for (const cell of layout.cells) {
    pen.font = cssFont(style, cell.content);
    pen.fillStyle = grey((fills.get(cell) ?? 255) < 140 ? 255 : style.textTone);
    if (cell.content.isDrawing) {
      paintDrawing(random, pen, unionOf(cell.runs.map(({ box }) => box)), em);
      continue;
    }
    for (const { text, box } of cell.runs) {
      const baseline = box[1] + ASCENT * sizeOf(style, cell.content);
      pen.fillText(text, box[0], baseline);
      if (cell.content.underline)
        pen.fillRect(box[0], baseline + 0.1 * em, box[2] - box[0], 0.07 * em);
    }
    const last = cell.runs.at(-1)?.box;
    const labelsValues = cell.row >= sheet.headerRows && !isSection(sheet.slots[cell.row]);
    if (style.leaders && last && cell.col === 0 && cell.colSpan === 1 && labelsValues) {
      const pitch = em * (0.2 + style.gutter / 6);
      for (let x = layout.insides[0][1] - pitch; x > last[2] + 0.2 * em; x -= pitch) {
        pen.fillRect(x, last[1] + (ASCENT - 0.12) * em, 0.11 * em, 0.11 * em);
      }
    }
  }
}

/** A walk of bonds at multiples of 30°, with a letter at some of its corners. */
function paintDrawing(random: Random, pen: SKRSContext2D, [x0, y0, x1, y1]: Box, em: number): void {
  pen.strokeStyle = pen.fillStyle;
  pen.lineWidth = 0.07 * em;
  pen.beginPath();
  let [x, y] = [(x0 + x1) / 2, (y0 + y1) / 2];
  pen.moveTo(x, y);
  for (
    let bonds = (random.between(0.3, 0.8) * (x1 - x0) * (y1 - y0)) / em ** 2;
    bonds > 0;
    bonds--
  ) {
    const [angle, length] = [(random.integer(0, 11) * Math.PI) / 6, random.between(1, 2.5) * em];
    x = Math.max(x0, Math.min(x1 - em, x + length * Math.cos(angle)));
    y = Math.max(y0 + ASCENT * em, Math.min(y1, y + length * Math.sin(angle)));
    if (random.chance(0.25)) {
      pen.fillText(random.pick(["O", "N", "OH", "Cl"]), x, y);
      pen.moveTo(x, y);
    } else pen.lineTo(x, y);
  }
  pen.stroke();
}

function paintSlivers(random: Random, pen: SKRSContext2D, table: Typeset, frame: Frame): void {
  const { style, layout } = table;
  const em = style.size;
  const [width, height] = [layout.xs[layout.xs.length - 1], layout.ys[layout.ys.length - 1]];
  pen.font = cssFont(style, { bold: random.chance(0.2) });
  pen.fillStyle = grey(style.textTone);
  const line = (baseline: number): void => {
    const x = random.chance(0.7) ? random.between(-2, 0.5) * em : random.between(0, width / 3);
    const start = random.pick(["", "", `Table ${random.integer(1, 9)}. `, "* ", "(a) "]);
    pen.fillText(start + phrase(random, 3, 24), x, baseline);
  };
  // A whole line of text is only told from a row by the rule between them.
  const most =
    table.rules.across[0][0] && style.family !== "latex" && random.chance(0.4) ? 1.1 : 0.5;
  if (frame.slivers[0]) {
    line(Math.min(-0.45 * em, -frame.top + random.between(-0.1, most) * em));
  }
  if (frame.slivers[1]) {
    const shown = random.between(0.1, most) * em;
    line(height + Math.max(0.35 * em, frame.bottom - shown) + ASCENT * em);
  }
  if (frame.slivers[2]) {
    const [left, shown] = [random.chance(0.5), random.between(0.15, 0.6) * em];
    pen.textAlign = left ? "right" : "left";
    const x = left
      ? Math.min(-0.7 * em, shown - frame.left)
      : width + Math.max(0.7 * em, frame.right - shown);
    for (let y = random.between(-em, 0); y < height + em; y += 1.25 * em) {
      pen.fillText(phrase(random, 1, 2), x, y);
    }
  }
}
