// The PAPP + OTSL sequence and its grammar: the top line, every column line, then for each row its
// bottom line and a label for each slot, as in <r020><c010><c030><c050><r040>CC</table>.
import type { Grid, Label } from "./grid.ts";

export type Token = { kind: "row" | "col"; at: number } | { kind: Label } | { kind: "end" };

/** A sequence so far. Prefixes are never changed, so a rejected draft is simply dropped. */
export interface Prefix {
  /** Null at the start. */
  token: Token | null;
  xs: number[];
  ys: number[];
  /** The labels of the finished rows before the current one, and of the current one. */
  earlierRows: Label[][];
  currentRow: Label[];
}

export const START: Prefix = { token: null, xs: [], ys: [], earlierRows: [], currentRow: [] };

export function append(prefix: Prefix, token: Token): Prefix {
  const { xs, ys, earlierRows, currentRow } = prefix;
  switch (token.kind) {
    case "end":
      return { ...prefix, token };
    case "col":
      return { token, xs: [...xs, token.at], ys, earlierRows, currentRow };
    case "row": {
      const finished = ys.length > 1 ? [...earlierRows, currentRow] : earlierRows;
      return { token, xs, ys: [...ys, token.at], earlierRows: finished, currentRow: [] };
    }
    default:
      return { token, xs, ys, earlierRows, currentRow: [...currentRow, token.kind] };
  }
}

/** What the grammar wants next. After "columns" comes a column line or, when there are no more, a row line. */
export function expects({ xs, ys, currentRow }: Prefix): "row" | "columns" | "label" {
  if (ys.length === 1) return "columns";
  return ys.length > 1 && currentRow.length < xs.length - 1 ? "label" : "row";
}

export function labelAbove({ earlierRows, currentRow }: Prefix): Label | undefined {
  return earlierRows.at(-1)?.[currentRow.length];
}

/** The labels that keep every cell a rectangle. */
export function allowedLabels(prefix: Prefix): Label[] {
  const [left, above] = [prefix.currentRow.at(-1), labelAbove(prefix)];
  if ((left === "U" || left === "X") && (above === "L" || above === "X")) return ["X"];
  const allowed: Label[] = ["C"];
  if (left === "C" || left === "L") allowed.push("L");
  if (above === "C" || above === "U") allowed.push("U");
  return allowed;
}

/** Whether the grammar lets `token` follow. */
export function allows(prefix: Prefix, token: Token): boolean {
  const wanted = expects(prefix);
  switch (token.kind) {
    case "end":
      return wanted !== "label";
    case "col":
      return wanted === "columns" && token.at > (prefix.xs.at(-1) ?? -1);
    case "row":
      return (
        (wanted === "row" || (wanted === "columns" && prefix.xs.length > 1)) &&
        token.at > (prefix.ys.at(-1) ?? -1)
      );
    default:
      return wanted === "label" && allowedLabels(prefix).includes(token.kind);
  }
}

export function sameToken(a: Token, b: Token): boolean {
  return a.kind === b.kind && (!("at" in a) || ("at" in b && a.at === b.at));
}

/** The grid of a finished sequence, or null if it ended before its first row. */
export function gridOf({ xs, ys, earlierRows, currentRow }: Prefix): Grid | null {
  return ys.length < 2 ? null : { xs, ys, labels: [...earlierRows, currentRow], headerRows: 0 };
}

export function tokensOf({ xs, ys, labels }: Grid): Token[] {
  return [
    { kind: "row", at: ys[0] },
    ...xs.map((at): Token => ({ kind: "col", at })),
    ...labels.flatMap((row, index): Token[] => [
      { kind: "row", at: ys[index + 1] },
      ...row.map((kind) => ({ kind })),
    ]),
    { kind: "end" },
  ];
}

/** What the decoder is fed on the way to a grid: the start, and all that each token but the end makes. */
export function prefixesOf(grid: Grid): Prefix[] {
  const prefixes = [START];
  for (const token of tokensOf(grid).slice(0, -1))
    prefixes.push(append(prefixes[prefixes.length - 1], token));
  return prefixes;
}
