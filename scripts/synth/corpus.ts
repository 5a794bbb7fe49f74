import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { type Random, times } from "./random.ts";
import { type Content, isTiled, type Sheet } from "./sheet.ts";

const DOMAINS = ["scientific", "financial", "wiki", "statistical"] as const;
export type Domain = (typeof DOMAINS)[number];
/** Real tables as JSON lines, parsed when drawn, and the names of real products. */
export type Corpus = Record<Domain | "products", string[]>;

interface StoredTable {
  headerRows: number;
  rows: (Content & { rowSpan?: number; colSpan?: number })[][];
}

export function loadCorpus(folder: string): Corpus {
  const lines = (name: string): string[] =>
    gunzipSync(readFileSync(join(folder, name)))
      .toString()
      .trim()
      .split("\n");
  const tables = DOMAINS.map((domain) => [domain, lines(`${domain}.jsonl.gz`)]);
  return { ...Object.fromEntries(tables), products: lines("products.txt.gz") };
}

/** A real table, cut down to at most this many body rows and columns. */
export function drawExcerpt(random: Random, tables: string[], rows: number, cols: number): Sheet {
  // Wrapped text is what the model finds hardest, and few of the corpus's tables have much.
  const wordy = random.chance(0.2);
  for (;;) {
    const table = random.pick(tables);
    if (wordy && (table.match(/"text":"[^"]{45}/g)?.length ?? 0) < 4) continue;
    const sheet = toSheet(JSON.parse(table));
    // Most tables that the corpus gives no header have an unmarked one.
    if (!isTiled(sheet) || sheet.headerRows < 1 || sheet.headerRows > 4) continue;
    const { slots, headerRows } = sheet;
    const start = random.chance(0.5)
      ? headerRows
      : random.integer(headerRows, Math.max(headerRows, slots.length - rows));
    const kept = [...slots.slice(0, headerRows), ...slots.slice(start, start + rows)];
    const skipped = random.chance(0.6) ? 0 : random.integer(0, Math.max(0, slots[0].length - cols));
    return {
      slots: kept.map((row) => [row[0], ...row.slice(1 + skipped, cols + skipped)]),
      headerRows,
    };
  }
}

function toSheet({ rows, headerRows }: StoredTable): Sheet {
  const slots: Content[][] = times(rows.length, () => []);
  for (const [row, cells] of rows.entries()) {
    let col = 0;
    for (const { rowSpan = 1, colSpan = 1, text, bold = false, indent = 0 } of cells) {
      while (slots[row][col]) col++;
      const content = { text: text.replace(/\s+/g, " ").slice(0, 220).trim(), bold, indent };
      for (const covered of slots.slice(row, row + rowSpan)) {
        for (let across = 0; across < colSpan; across++) covered[col + across] = content;
      }
    }
  }
  const cols = Math.max(0, ...slots.map((row) => row.length));
  return { slots: slots.map((row) => times(cols, (col) => row[col] ?? { text: "" })), headerRows };
}
