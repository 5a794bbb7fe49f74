// Charts, diagrams and pictures, whose lines and labels can look like a table's.
import type { SKRSContext2D } from "@napi-rs/canvas";
import type { Box } from "../../../src/image/bitmap.ts";
import { phrase } from "../invent.ts";
import { grey } from "../paint.ts";
import { type Random, times } from "../random.ts";

type Painter = (random: Random, pen: SKRSContext2D, box: Box, em: number) => void;

export const paintChart: Painter = (random, pen, [x0, y0, x1, y1], em) => {
  const kind = random.weighted({ bars: 4, lines: 3, dots: 1, lying: 2 });
  const hasLegend = random.chance(0.5) && x1 - x0 > 22 * em;
  const [left, right] = [x0 + (kind === "lying" ? 7 : 3) * em, x1 - (hasLegend ? 8 : 0.5) * em];
  const [top, bottom] = [y0 + em, y1 - 1.6 * em];
  const across = Math.max(2, Math.floor((right - left) / em / random.between(2.8, 7)));
  const down = Math.max(2, Math.floor((bottom - top) / em / random.between(1.3, 3)));
  const [pitchX, pitchY] = [(right - left) / across, (bottom - top) / down];
  const [gridRows, gridCols, valued] = [0.6, 0.25, 0.4].map((chance) => random.chance(chance));
  const tones = times(random.integer(1, 3), () => random.integer(0, 200));
  const label = (text: string, x: number, y: number, align: "left" | "center" | "right"): void => {
    pen.fillStyle = "black";
    pen.textAlign = align;
    pen.fillText(text, x, y + 0.3 * em);
  };
  pen.fillStyle = grey(random.chance(0.2) ? random.integer(190, 240) : 255);
  pen.fillRect(left, top, right - left, bottom - top);
  pen.fillStyle = grey(random.integer(0, 200));
  for (let row = gridRows ? 0 : down; row <= down; row++)
    pen.fillRect(left, top + row * pitchY, right - left, 1);
  for (let col = gridCols ? across : 0; col >= 0; col--)
    pen.fillRect(left + col * pitchX, top, 1, bottom - top);
  if (random.chance(0.4)) pen.strokeRect(x0, y0, x1 - x0, y1 - y0);
  for (let row = 0; row < down; row++) {
    const name = kind === "lying" ? phrase(random, 1, 1) : String(10 * (down - row));
    label(name, left - 0.4 * em, top + (row + (kind === "lying" ? 0.5 : 0)) * pitchY, "right");
  }
  for (let col = 0; col < across; col++)
    label(String(2001 + col), left + (col + 0.5) * pitchX, bottom + 0.9 * em, "center");
  for (const [series, tone] of tones.entries()) {
    if (hasLegend) label(`■ ${phrase(random, 1, 1)}`, right + em, top + 1.4 * series * em, "left");
    pen.strokeStyle = grey(tone);
    pen.beginPath();
    let share = random.between(0.1, 0.9);
    for (
      let step = 0;
      step < { lying: down, dots: 40, bars: across, lines: across }[kind];
      step++
    ) {
      share = Math.min(0.9, Math.max(0.05, share + random.between(-0.25, 0.25)));
      const [x, y] = [left + (step + 0.15) * pitchX, bottom - share * (bottom - top)];
      const [wide, high] = [pitchX, pitchY].map((pitch) => (0.7 * pitch) / tones.length);
      pen.fillStyle = grey(tone);
      if (kind === "lines") pen.lineTo(x, y);
      else if (kind === "dots") pen.fillRect(random.between(left, right), y, em / 3, em / 3);
      else if (kind === "bars") pen.fillRect(x + series * wide, y, wide, bottom - y);
      else
        pen.fillRect(
          left,
          top + (step + 0.15) * pitchY + series * high,
          share * (right - left),
          high,
        );
      if (!valued || series > 0 || kind === "dots") continue;
      const value = (100 * share).toFixed(1);
      if (kind !== "lying") label(value, x, y - 0.7 * em, "left");
      else label(value, left + share * (right - left) + 2, top + (step + 0.5) * pitchY, "left");
    }
    pen.stroke();
  }
};

const paintDiagram: Painter = (random, pen, [x0, y0, x1, y1], em) => {
  const [width, height] = [random.between(5, 9) * em, random.between(1.8, 3.5) * em];
  pen.textAlign = "center";
  for (let y = y0; y + height <= y1; y += height + random.between(1, 3) * em) {
    for (
      let x = x0 + random.between(0, width);
      x + width <= x1;
      x += width * random.between(1.2, 2)
    ) {
      pen.strokeRect(x, y, width, height);
      pen.fillText(phrase(random, 1, 1), x + width / 2, y + height / 2 + 0.3 * em);
      pen.fillRect(x + width / 2, y + height, 1, em);
    }
  }
};

/** Also serves as the desk under a photographed page. */
export const paintPicture: Painter = (random, pen, [x0, y0, x1, y1], em) => {
  const [tone, spread] = [random.integer(15, 200), random.logBetween(6, 110)];
  pen.save();
  pen.beginPath();
  pen.rect(x0, y0, x1 - x0, y1 - y0);
  pen.clip();
  pen.fillStyle = grey(tone);
  pen.fill();
  // Long thin shapes that all lie one way are the grain of wood.
  const grain = random.chance(0.3) ? random.between(0, Math.PI) : null;
  for (let shape = random.integer(3, 50); shape > 0; shape--) {
    pen.fillStyle = grey(Math.round(tone + random.between(-spread, spread)));
    pen.beginPath();
    const long = random.logBetween(0.5, 14) * em;
    const radii = grain === null ? [long, long * random.between(0.2, 1)] : [8 * long, long / 20];
    const [x, y] = [random.between(x0, x1), random.between(y0, y1)];
    pen.ellipse(x, y, radii[0], radii[1], grain ?? random.between(0, 3), 0, 7);
    pen.fill();
  }
  pen.restore();
};

const FIGURES = { chart: paintChart, diagram: paintDiagram, picture: paintPicture };

export const paintFigure: Painter = (random, pen, box, em) => {
  pen.save();
  FIGURES[random.weighted({ chart: 6, diagram: 1.5, picture: 2 })](random, pen, box, em);
  pen.restore();
};
