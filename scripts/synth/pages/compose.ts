import { phrase } from "../invent.ts";
import { grey } from "../paint.ts";
import type { Random } from "../random.ts";
import {
  fill,
  finish,
  type Paper,
  placeTable,
  type Scene,
  startPaper,
  type TableSource,
} from "./paper.ts";
import { type Flow, sentences, setAddresses, setHeading, setLines, setText } from "./prose.ts";

/** A running head, or the bars of a window. */
function placeHead(flow: Flow): void {
  const { random, pen, style } = flow;
  const [top, em] = [flow.y, style.size];
  if (random.chance(0.25)) {
    const tone = random.pick([random.integer(10, 110), random.integer(190, 240)]);
    pen.fillStyle = grey(tone);
    pen.fillRect(0, 0, pen.canvas.width, top + 1.8 * em);
    pen.fillStyle = tone < 150 ? "white" : "black";
  }
  for (const place of random.sample([0, 0.25, 0.5, 0.75, 1], random.pick([1, 2, 2, 5]))) {
    flow.y = top;
    setText(flow, phrase(random, 1, 2), { place, scale: 0.9 });
  }
  pen.fillStyle = "black";
  if (random.chance(0.5))
    pen.fillRect(flow.left, flow.y + 0.2 * em, flow.width, random.between(0.7, 2));
  flow.y += random.between(1, 3) * em;
}

/** One long table under its title, with little else. */
function setStatement(paper: Paper): void {
  const { flow } = paper;
  const { random, style } = flow;
  for (let titles = random.integer(1, 2); titles > 0; titles--) setHeading(flow);
  flow.y += random.between(0.5, 4) * style.size;
  const source: TableSource = (page, width, height) => paper.source(page, width, height, true);
  placeTable({ ...paper, source }, flow, random.chance(0.4));
  flow.y += random.between(0, 1.5) * style.size;
  if (random.chance(0.6)) setText(flow, sentences(random, 1), { scale: 0.9 });
}

export function composePage(random: Random, source: TableSource): Scene {
  const family = random.weighted({
    latex: 2,
    journal: 2,
    accounts: 4,
    office: 3,
    screen: 1.5,
    report: 2,
  });
  // Parts of pages teach as much as whole ones, and cost less.
  const paper = startPaper(
    random,
    family,
    [random.between(36, 72), random.logBetween(18, 85)],
    source,
  );
  const { flow } = paper;
  const em = flow.style.size;
  if (random.chance(0.55)) placeHead(flow);
  if (random.chance(0.4)) {
    setText({ ...flow, y: flow.bottom - 2.2 * em }, String(random.integer(1, 200)), {
      place: random.pick([0, 0.5, 1]),
    });
    flow.bottom -= random.between(3, 8) * em;
  }
  // The last page of a chapter ends early.
  if (random.chance(0.15)) flow.bottom *= random.between(0.4, 0.8);
  if (random.chance(0.25)) {
    setStatement(paper);
    return finish(paper);
  }
  const tableShare = random.pick([0, 2, 4, 4, 8, 20]);
  const count =
    flow.width < 44 * em ? 1 : random.pick([1, 1, 1, 2, 2, flow.width > 56 * em ? 3 : 1]);
  if (count > 1 && random.chance(0.3)) {
    placeTable(paper, flow, true);
    flow.y += 1.5 * em;
  }
  const gutter = random.between(1.2, 2.5) * em;
  const width = (flow.width - gutter * (count - 1)) / count;
  for (let column = 0; column < count; column++)
    fill(paper, { ...flow, left: flow.left + column * (width + gutter), width }, tableShare);
  return finish(paper);
}

export function composeReceipt(random: Random, source: TableSource): Scene {
  const paper = startPaper(
    random,
    "till",
    [random.between(19, 30), random.between(24, 55)],
    source,
  );
  const { flow } = paper;
  const divider = random.pick(["", "", "-", "=", "*"]).repeat(flow.width / flow.style.size / 0.62);
  const pause = (): void => {
    setText(flow, random.chance(0.7) ? divider : "");
    flow.y += random.between(0, 1.2) * flow.style.size;
  };
  setText(flow, phrase(random, 1, 2).toUpperCase(), {
    bold: true,
    scale: random.between(1, 2.2),
    place: 0.5,
  });
  setLines(flow, 0.5, random.integer(1, 4));
  pause();
  if (random.chance(0.4)) setAddresses(flow);
  else setLines(flow, 0, random.integer(0, 3));
  pause();
  placeTable(paper, flow, false);
  pause();
  setLines(flow, random.pick([0, 0.5, 0.5]), random.integer(1, 6));
  const { pen, left, width, y, style } = flow;
  for (let x = left + 0.2 * width; x < left + 0.8 * width && divider; x += random.between(3, 6))
    pen.fillRect(x, y + style.size, random.between(1, 3), 3 * style.size);
  return finish(paper);
}
