// Tree-edit-distance similarity (Zhong et al., 2020) of `table > tr > td` trees of plain text.
import { distance } from "fastest-levenshtein";
import { Parser } from "htmlparser2";

export interface TreeCell {
  rowSpan: number;
  colSpan: number;
  text: string;
}

export type Tree = TreeCell[][];

/** Drops `thead`, `tbody` and inline tags, and collapses white space. */
export function treeOf(html: string): Tree {
  const rows: Tree = [];
  let cell: TreeCell | null = null;
  new Parser({
    onopentag(tag, { rowspan = "1", colspan = "1" }) {
      if (tag === "tr") rows.push([]);
      if (tag !== "td" && tag !== "th") return;
      cell = { rowSpan: Number(rowspan), colSpan: Number(colspan), text: "" };
      rows.at(-1)?.push(cell);
    },
    ontext(text) {
      if (cell) cell.text += text;
    },
    onclosetag(tag) {
      if (tag === "td" || tag === "th") cell = null;
    },
  }).end(html);
  return rows.map((row) =>
    row.map((own) => ({ ...own, text: own.text.replace(/\s+/g, " ").trim() })),
  );
}

/** In post-order, without the root. A row is a null cell, and `first` is a node's leftmost leaf. */
function flatten(tree: Tree): { cell: TreeCell | null; first: number }[] {
  const nodes: { cell: TreeCell | null; first: number }[] = [];
  for (const row of tree) {
    const first = nodes.length;
    for (const cell of row) nodes.push({ cell, first: nodes.length });
    nodes.push({ cell: null, first });
  }
  return nodes;
}

/** From 0 to 1. The denominator counts the nodes below `table`, as the authors' scorer does. */
export function teds(a: Tree, b: Tree, withText: boolean): number {
  const rename = (from: TreeCell | null, to: TreeCell | null): number => {
    if (from === null || to === null) return from === to ? 0 : 1;
    if (from.rowSpan !== to.rowSpan || from.colSpan !== to.colSpan) return 1;
    if (!withText || from.text === to.text) return 0;
    return distance(from.text, to.text) / Math.max(from.text.length, to.text.length);
  };
  const [left, right] = [flatten(a), flatten(b)];
  // Zhang and Shasha's forest distance. In trees this shallow, the children of a node are leaves.
  const forests = (rows: [number, number], cols: [number, number]): number => {
    const [height, width] = [rows[1] - rows[0], cols[1] - cols[0]];
    if (height === 0 || width === 0) return height + width;
    const costs = new Float64Array((height + 1) * (width + 1));
    const at = (i: number, j: number): number => i * (width + 1) + j;
    for (let i = 0; i <= height; i++) {
      for (let j = 0; j <= width; j++) {
        if (i === 0 || j === 0) {
          costs[at(i, j)] = i + j;
          continue;
        }
        const [x, y] = [rows[0] + i - 1, cols[0] + j - 1];
        const [from, to] = [left[x], right[y]];
        const children = forests([from.first, x], [to.first, y]);
        const matched =
          costs[at(from.first - rows[0], to.first - cols[0])] +
          children +
          rename(from.cell, to.cell);
        costs[at(i, j)] = Math.min(costs[at(i - 1, j)] + 1, costs[at(i, j - 1)] + 1, matched);
      }
    }
    return costs[at(height, width)];
  };
  return 1 - forests([0, left.length], [0, right.length]) / Math.max(left.length, right.length, 1);
}
