// Tables that the corpus lacks: experiment results, ledgers and glossaries, from a small vocabulary.
import { type Random, times } from "./random.ts";
import type { Content, Sheet } from "./sheet.ts";

const WORDS =
  `method model dataset accuracy precision recall score time size error mean total average
baseline training test value rate number type level group class input output layer batch speed memory
loss weight sample region north south period balance payment order price amount account transfer
description category result setting random linear large small base full energy length depth range
ratio count source target task quality cost gain parameters configuration performance of the and with
for in per to without from by each all under`.split(/\s+/);
const SYMBOLS = "n k p N T d m x R M L α β λ σ ε θ Δ F1 R² # % t₀ x₁ AP μ".split(" ");
const UNITS = "(%) (s) (ms) ↑ ↓ (M) (GB) [m] (kg) (n) (dB) (°C)".split(" ");

type Maker = () => string;

export function phrase(random: Random, fewest: number, most: number): string {
  const text = times(random.integer(fewest, most), () => random.pick(WORDS)).join(" ");
  return text[0].toUpperCase() + text.slice(1);
}

function acronym(random: Random): string {
  const letters = times(random.integer(2, 5), () => String.fromCharCode(random.integer(65, 90)));
  const suffixes = ["", "", "", "Net", `-${random.integer(1, 70)}B`, `${random.integer(1, 100)}`];
  return letters.join("") + random.pick(suffixes);
}

function nameMaker(random: Random): Maker {
  return random.pick<Maker>([
    () => acronym(random),
    () => acronym(random) + (random.chance(0.7) ? ` [${random.integer(1, 60)}]` : " (ours)"),
    () => `${acronym(random)} ${random.pick(["+", "w/o", "w/"])} ${random.pick(WORDS)}`,
    () => `${phrase(random, 1, 1)} et al. (${random.integer(1995, 2026)})`,
    () => phrase(random, 1, 1),
    () => phrase(random, 1, 2),
    () => phrase(random, 1, 4),
    () => (random.chance(0.5) ? acronym(random) : phrase(random, 1, 3)),
    () => random.pick(SYMBOLS),
    () => `${random.pick(SYMBOLS)} = ${random.integer(1, 50)}`,
    () => String(random.integer(1, 12)),
    () => String(random.integer(1980, 2030)),
  ]);
}

function valueMaker(random: Random): Maker {
  const size = 10 ** random.integer(0, 3);
  const digits = random.integer(size > 1 ? 0 : 2, size > 10 ? 2 : 4);
  const spread = random.pick([1.5, 5, 300]);
  const number = (): string => random.logBetween(size / spread, size).toFixed(digits);
  const small = (): string => random.between(0, size / 10).toFixed(digits);
  const plusMinus = random.pick([" ± ", "±"]);
  const marks = random.pick([
    ["✓", "✗"],
    ["✓", ""],
    ["x", "", ""],
    ["Yes", "No"],
    ["+", "-", "++"],
  ]);
  const unit = random.pick(["%", "%", " %", "M", "K", "×", " ms", " GB"]);
  const makers = {
    number,
    grouped: () => Math.round(random.logBetween(size, size * 9000)).toLocaleString("en-US"),
    spaced: () => `${random.integer(1, 999)} ${random.integer(100, 999)}`,
    deviation: () => number() + plusMinus + small(),
    bracket: () => `${number()} (${small()})`,
    pair: () => `${number()} / ${number()}`,
    interval: () => `[${small()}, ${number()}]`,
    signed: () => random.pick(["+", "−", ""]) + number(),
    power: () => `${random.between(1, 9).toFixed(2)} × 10⁻${random.pick([..."²³⁴⁵"])}`,
    unit: () => number() + unit,
    digit: () => String(random.integer(0, 9)),
    mark: () => random.pick(marks),
    date: () => `${random.integer(10, 28)}/0${random.integer(1, 9)}/20${random.integer(10, 29)}`,
    name: nameMaker(random),
    prose: () => phrase(random, 2, 14),
  };
  // biome-ignore format: a table
  return makers[random.weighted<keyof typeof makers>({
    number: 16, grouped: 2, spaced: 0.5, deviation: 3, bracket: 1.5, pair: 0.6, interval: 0.6, signed: 1,
    power: 0.7, unit: 2.5, digit: 2, mark: 2, date: 0.5, name: 3, prose: 1.5,
  })];
}

/** Splits `total` into consecutive groups, equal or not. */
function partition(random: Random, total: number, largest: number): number[] {
  const even = random.chance(0.6) ? random.integer(2, largest) : 0;
  const sizes: number[] = [];
  for (let left = total; left > 0; left -= sizes[sizes.length - 1]) {
    sizes.push(Math.min(left, even || random.integer(1, largest)));
  }
  return random.chance(0.5) ? sizes : sizes.reverse();
}

function inventHeader(random: Random, stubs: number, values: number): Content[][] {
  const levels =
    values < 2 ? 1 : Number(random.weighted({ 1: 6, 2: 3.6, 3: values > 3 ? 0.7 : 0 }));
  const rows: Content[][] = times(levels, () => []);
  const title = (maker: Maker): Content => ({
    text: maker() + (random.chance(0.15) ? ` ${random.pick(UNITS)}` : ""),
  });
  const addColumn = (from: number, content: Content): void => {
    for (const row of rows.slice(from)) row.push(content);
  };
  const series = random.pick(["Q", "T", "S", "Day ", "Week ", "Run ", "20", "#", "k="]);
  let count = series === "20" ? 14 : 0;
  const leaves = {
    names: nameMaker(random),
    words: () => phrase(random, 1, 2),
    series: () => `${series}${++count}`,
  };
  const leaf = leaves[random.weighted({ names: 4, words: 5, series: 1.3 })];
  const addGroup = (level: number, width: number): void => {
    if (level === levels - 1 || width === 1) {
      for (let col = 0; col < width; col++) addColumn(level, title(leaf));
      return;
    }
    const maker = random.chance(0.5) ? nameMaker(random) : () => phrase(random, 1, 3);
    const whole = random.chance(0.2) || width === 2;
    for (const size of whole ? [width] : partition(random, width, level < levels - 2 ? 6 : 4)) {
      if (size > 1) rows[level].push(...new Array<Content>(size).fill(title(maker)));
      addGroup(size > 1 ? level + 1 : level, size);
    }
  };
  for (let col = 0; col < stubs; col++) {
    addColumn(0, { text: col === 0 && random.chance(0.2) ? "" : phrase(random, 1, 2) });
  }
  addGroup(0, values);
  // A heading may stand over columns that have none of their own.
  return levels > 1 && random.chance(0.1) ? rows.slice(0, -1) : rows;
}

export function inventSheet(random: Random, rows: number, cols: number): Sheet {
  const grouped = cols > 2 && rows > 2 && random.chance(0.33);
  const stubs = Math.min(cols, grouped ? (cols > 4 && random.chance(0.2) ? 3 : 2) : 1);
  const shared = random.chance(0.5) ? valueMaker(random) : null;
  const makers = times(cols, (col) =>
    col < stubs ? nameMaker(random) : shared && random.chance(0.9) ? shared : valueMaker(random),
  );
  const gaps = random.chance(0.25) ? random.logBetween(0.03, 0.5) : 0;
  const gap = random.pick(["", "", "-", "–", "—", "N/A"]);
  const body: Content[][] = times(rows, () =>
    makers.map((make, col) => ({ text: col >= stubs && random.chance(gaps) ? gap : make() })),
  );

  if (grouped) {
    // The columns from `sharedFrom` on describe the whole group.
    const sharedFrom = random.chance(0.25) ? random.integer(3, Math.max(3, cols - 1)) : cols;
    const merged = times(
      cols,
      (col) => col === 0 || col >= sharedFrom || (col > 1 && random.chance(0.08)),
    );
    let top = 0;
    for (const size of partition(random, rows, random.pick([2, 3, 6, 6, 12]))) {
      for (const row of body.slice(top, top + size)) {
        for (let col = 0; col < cols; col++) if (merged[col]) row[col] = body[top][col];
      }
      if (stubs === 3 && size % 2 === 0 && size > 2) {
        for (let row = top; row < top + size; row += 2) body[row + 1][1] = body[row][1];
      }
      top += size;
    }
  } else if (cols > 1 && rows > 3 && random.chance(0.2)) {
    for (let row = random.pick([0, 0, 2]); row < body.length - 1; row += random.integer(3, 7)) {
      body[row] = times(cols, (col) => ({ text: col === 0 ? phrase(random, 1, 5) : "" }));
    }
  } else if (cols > 2 && random.chance(0.15)) {
    // A value shared by neighbouring columns, or a summary label over the first ones.
    for (const row of random.sample(body, random.integer(1, 3))) {
      const from = random.integer(0, cols - 2);
      row.fill(row[from], from, from === 1 && random.chance(0.6) ? cols : from + 2);
    }
  } else if (cols > 2 && rows > 2 && random.chance(0.18)) {
    // A value shared by neighbouring rows.
    const col = random.integer(1, cols - 1);
    for (let top = 0, size = 0; top < rows; top += size) {
      size = random.pick([1, 1, 2, 2, 3, 3, 4, 5, rows]);
      for (const row of body.slice(top, top + size)) row[col] = body[top][col];
    }
  } else if (cols > 1 && rows > 3 && random.chance(0.08)) {
    // Estimates, each with its standard error in a row of its own.
    for (let row = 1; row < rows - random.pick([0, 2]); row += 2) {
      body[row] = body[row - 1].map(({ text }, col) => ({
        text: col > 0 && text !== "" ? `(${random.between(0, 3).toFixed(3)})` : "",
      }));
    }
  } else if (cols > 2 && random.chance(0.08)) {
    // A list set in columns ends part of the way along its last row.
    for (const cell of body[rows - 1].slice(random.integer(1, cols - 1))) cell.text = "";
  }
  if (cols > 2 && rows > 2 && !grouped && random.chance(0.04)) {
    // A summary of the whole table, in one wide cell beside its label.
    const summary = { text: makers[cols - 1]() };
    body.push(times(cols, (col) => (col === 0 ? { text: phrase(random, 1, 2) } : summary)));
  }
  const header = inventHeader(random, stubs, cols - stubs);
  return { slots: [...header, ...body], headerRows: header.length };
}
