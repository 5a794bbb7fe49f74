import { labelsOf } from "../structure/grid.ts";
import { tokensOf } from "../structure/sequence.ts";
import type { Table } from "../table.ts";

/** PIX-TAB's PAPP + OTSL sequence, with lines in the upload's pixels. A tilted line is given by one of its points. */
export function toOtsl({ cells, headerRows }: Table): string {
  const [xs, ys]: number[][] = [[], []];
  for (const { row, col, rowSpan, colSpan, quad } of cells) {
    [xs[col], ys[row], xs[col + colSpan], ys[row + rowSpan]] = [...quad[0], ...quad[2]];
  }
  const tokens = tokensOf({ xs, ys, labels: labelsOf(cells), headerRows }).map((token) => {
    if ("at" in token) return `<${token.kind[0]}${String(token.at).padStart(3, "0")}>`;
    return token.kind === "end" ? "</table>" : token.kind;
  });
  return `${tokens.join("")}\n`;
}
