// The mix of tables that the model trains on.
import { type Corpus, type Domain, drawExcerpt } from "./corpus.ts";
import { degrade } from "./degrade.ts";
import { editSheet } from "./edit.ts";
import { drawStyle } from "./families.ts";
import { inventSheet } from "./invent.ts";
import type { Frame } from "./paint.ts";
import type { Random } from "./random.ts";
import { type Rendered, render } from "./render.ts";
import { isTiled, type Sheet, withoutBlankLines } from "./sheet.ts";
import type { Family, Style } from "./style.ts";
import { ledgerSheet, tillSheet } from "./trade.ts";

export const FAMILY_SHARES: Record<Family, number> = {
  latex: 27,
  journal: 28,
  accounts: 15,
  office: 15,
  screen: 7,
  report: 10,
  till: 3,
};

type Source = Domain | "invented" | "ledger" | "till";

const SOURCE_SHARES: Record<Family, Partial<Record<Source, number>>> = {
  latex: { invented: 7, scientific: 1.7, wiki: 0.8, statistical: 0.5 },
  journal: { scientific: 7, invented: 1.6, wiki: 0.8, statistical: 0.6 },
  accounts: { financial: 9.3, statistical: 0.7 },
  office: { wiki: 3, statistical: 2, scientific: 2, invented: 2.5, financial: 0.7, ledger: 1 },
  screen: { wiki: 5, invented: 3, financial: 1, statistical: 1, ledger: 3 },
  report: { statistical: 5, financial: 2, scientific: 2, invented: 1, ledger: 0.7 },
  till: { till: 1 },
};

/** One random table as a crop. Without a corpus, all content is invented. */
export function drawTable(random: Random, corpus: Corpus | null): Rendered {
  const style = drawStyle(random, random.weighted(FAMILY_SHARES));
  // Most tables are short: a long one costs more to train on and teaches little more.
  const rows = random.chance(0.16) ? random.between(1, 45) : random.logBetween(2.3, 16);
  const cols = random.chance(0.1) ? random.logBetween(1.5, 22) : random.logBetween(2.5, 10);
  const sheet = drawSheet(random, corpus, style, Math.floor(rows), Math.floor(cols));
  if (sheet === null) return drawTable(random, corpus);
  const table = render(random, sheet, style, drawFrame(random, style.size));
  if (!showsEveryLine(table, style)) return drawTable(random, corpus);
  return { ...table, bitmap: degrade(random, table.bitmap, style.size) };
}

/** Without rules around it, a row or column shows only by text that is its alone. */
function showsEveryLine({ cells, rowBands, colBands }: Rendered, style: Style): boolean {
  const shown = (axis: "row" | "col", lines: number): boolean => {
    const own = cells.filter(
      (cell) => cell[`${axis}Span`] === 1 && (style[`${axis}Rules`] === "all" || cell.text !== ""),
    );
    return new Set(own.map((cell) => cell[axis])).size === lines - 1;
  };
  return shown("row", rowBands.length) && shown("col", colBands.length);
}

/** Content that suits the style, or null where the draw is of no use. */
export function drawSheet(
  random: Random,
  corpus: Corpus | null,
  style: Style,
  rows: number,
  cols: number,
): Sheet | null {
  const source = random.weighted(SOURCE_SHARES[style.family]);
  const products = corpus?.products ?? [];
  if (source === "till") return withoutBlankLines(tillSheet(random, products, rows));
  const content =
    source === "ledger"
      ? ledgerSheet(random, products, rows)
      : source === "invented" || corpus === null
        ? inventSheet(random, rows, cols)
        : drawExcerpt(random, corpus[source], rows, cols + 2);
  const sheet = editSheet(random, content, style);
  return isTiled(sheet) && sheet.slots.length * sheet.slots[0].length <= 420 ? sheet : null;
}

function drawFrame(random: Random, em: number): Frame {
  const usual = random.chance(0.25) ? random.between(0, 0.2) : random.logBetween(0.2, 1.3);
  const margin = (): number => 1 + em * (random.chance(0.1) ? random.logBetween(0.05, 4) : usual);
  return {
    left: margin(),
    top: margin(),
    right: margin(),
    bottom: margin(),
    tilt: random.chance(0.1) ? random.between(-0.01, 0.01) : 0,
    slivers: [random.chance(0.17), random.chance(0.12), random.chance(0.1)],
  };
}
