// The text that surrounds tables, and that must not be taken for one.
import type { SKRSContext2D } from "@napi-rs/canvas";
import { phrase } from "../invent.ts";
import { type Random, times } from "../random.ts";
import type { Content } from "../sheet.ts";
import type { Style } from "../style.ts";
import { cssFont, measurer, wrap } from "../type.ts";

/** A column being filled from the top. `y` is where the next block starts. */
export interface Flow {
  random: Random;
  pen: SKRSContext2D;
  style: Style;
  left: number;
  width: number;
  y: number;
  bottom: number;
  justified: boolean;
  /** Turns Latin words into the page's script. */
  spell: (text: string) => string;
}

interface Setting extends Partial<Content> {
  /** 0 is flush left, and 1 flush right. */
  place?: number;
  /** Ems, of the first line and of the others. */
  indents?: [number, number];
}

export function setText(flow: Flow, text: string, setting: Setting = {}): void {
  const { pen, style } = flow;
  const { place = 0, scale = 1 } = setting;
  const [first, rest] = (setting.indents ?? [0, 0]).map((ems) => ems * style.size);
  const measure = measurer(style, setting);
  const lines = wrap(flow.spell(text), flow.width - first, rest - first, measure);
  const pitch = style.size * style.lineHeight * scale;
  pen.font = cssFont(style, setting);
  for (const [index, line] of lines.entries()) {
    if (flow.y + pitch > flow.bottom) break;
    const indent = index === 0 ? first : rest;
    const slack = flow.width - indent - measure(line);
    const spread =
      flow.justified && place === 0 && index < lines.length - 1 && slack < flow.width / 3;
    pen.wordSpacing = `${spread ? slack / Math.max(1, line.split(" ").length - 1) : 0}px`;
    pen.fillText(line, flow.left + indent + place * slack, flow.y + 0.8 * style.size * scale);
    flow.y += pitch;
  }
  pen.wordSpacing = "0px";
}

export function sentences(random: Random, count: number): string {
  const figure = (): string =>
    random.pick([
      `$${random.between(1, 900).toFixed(1)} million`,
      `${random.integer(1, 99)}%`,
      `${random.integer(1980, 2030)},`,
      `[${random.integer(1, 40)}]`,
      `(${phrase(random, 1, 2)}, ${random.integer(1990, 2026)})`,
    ]);
  const clause = (): string => (random.chance(0.5) ? figure() : `${phrase(random, 1, 2)},`);
  return times(
    count,
    () => `${phrase(random, 2, 10)} ${clause()} ${phrase(random, 1, 9).toLowerCase()}.`,
  ).join(" ");
}

export function setHeading(flow: Flow): void {
  const { random } = flow;
  const title =
    random.pick(["", "", `${random.integer(1, 9)}.${random.integer(1, 9)}  `]) +
    phrase(random, 1, 6);
  setText(flow, random.chance(0.25) ? title.toUpperCase() : title, {
    bold: random.chance(0.8),
    italic: random.chance(0.15),
    scale: random.chance(0.5) ? 1 : random.logBetween(1, 2.2),
    place: random.chance(0.25) ? 0.5 : 0,
  });
}

export function setList(flow: Flow): void {
  const { random, style } = flow;
  const marker = random.pick<(index: number) => string>([
    () => "•",
    () => "–",
    (index) => `${index + 1}.`,
    (index) => `[${index + 11}]`,
    (index) => `(${String.fromCharCode(97 + index)})`,
  ]);
  const [inset, hang] = [random.between(0, 2), random.between(1.8, 3)];
  const [long, gap] = [random.chance(0.6), random.pick([0, 0.3, 0.8]) * style.size];
  for (let index = 0, count = random.integer(2, 8); index < count; index++) {
    const top = flow.y;
    setText(flow, marker(index), { indents: [inset, inset] });
    flow.y = top;
    const text = long ? sentences(random, random.integer(1, 2)) : phrase(random, 2, 8);
    setText(flow, text, { indents: [inset + hang, inset + hang] });
    flow.y += gap;
  }
}

/** Short lines, as of an address or of a receipt's head. */
export function setLines(flow: Flow, place: number, count: number): void {
  const { random } = flow;
  for (let line = 0; line < count; line++) {
    const text = random.pick([
      phrase(random, 1, 4),
      phrase(random, 1, 3).toUpperCase(),
      `${random.integer(1, 999)} ${phrase(random, 1, 3)}`,
      `${phrase(random, 1, 2)}: ${random.integer(10, 99999)}`,
      `${random.integer(10, 28)}/0${random.integer(1, 9)}/2026 ${random.integer(10, 23)}:15`,
    ]);
    setText(flow, text, { place });
  }
}

/** Two addresses side by side, as on an invoice. */
export function setAddresses(flow: Flow): void {
  const { random, width, left } = flow;
  const halves = [0, random.pick([0, 1])].map((place, side) => {
    const half = { ...flow, left: left + side * 0.55 * width, width: 0.45 * width };
    half.y += side * random.between(0, 2) * flow.style.size;
    setLines(half, place, random.integer(2, 5));
    return half.y;
  });
  flow.y = Math.max(...halves);
}

export function setFormulas(flow: Flow): void {
  const { random } = flow;
  const term = (): string => random.pick(["αx₁", "∑ w(t)", "f(x, y)", "λ²", "β / n", "‖A‖", "θ"]);
  for (let line = random.integer(1, 3); line > 0; line--) {
    const top = flow.y;
    setText(flow, `${term()} = ${times(random.integer(1, 4), term).join(" + ")}`, {
      italic: true,
      place: 0.5,
    });
    flow.y = top;
    setText(flow, `(${random.integer(1, 30)})`, { place: 1 });
    flow.y += 0.5 * flow.style.size;
  }
}
