import type { Grid, Label } from "./grid.ts";
import type { RegionGrid } from "./regions.ts";

/** γ in PIX-TAB. */
const LEAST_SHARE = 0.7;
/** Below this the model is lost, and regions that have nearly all its rows and columns are believed. */
const [LOST, NEARLY_ALL] = [0.35, 0.9];
/** Pixels by which two findings of one rule can differ. */
const SAME_LINE = 5;

/** Of a lost model's cells, the share that regions with the same lines must keep. */
const ALMOST_SAME = 0.98;

const countCells = ({ labels }: Grid): number =>
  labels.flat().filter((label) => label === "C").length;

/**
 * Hybrid selection. The paper's rule alone also prefers a region grid that has lost rows, or that a
 * tall glyph or the margin has added a line to. So the regions must also tile the same area, have
 * every line of the model's, and add only lines that are drawn across most of the table.
 */
export function regionsWin(
  { grid, tiled }: RegionGrid,
  model: Grid | null,
  modelConfidence: number,
): boolean {
  if (!tiled || grid.xs.length < 3 || grid.ys.length < 3) return false;
  if (model === null) return true;
  const share = (axis: "xs" | "ys"): number => (grid[axis].length - 1) / (model[axis].length - 1);
  const shares = [share("xs"), share("ys")];
  const [ownCells, modelCells] = [grid, model].map(countCells);
  if (modelConfidence < LOST && Math.min(...shares) > NEARLY_ALL) {
    if (shares.some((own) => own !== 1)) return true;
    // A rule that the regions cannot see merges cells all along it; a few merges are real.
    if (ownCells < modelCells && ownCells > ALMOST_SAME * modelCells) return true;
  }
  const isMostly = (labels: Label[], starts: string): boolean =>
    labels.filter((label) => starts.includes(label)).length > LEAST_SHARE * labels.length;
  const isDrawn = {
    xs: (line: number) =>
      isMostly(
        grid.labels.map((row) => row[line]),
        "CU",
      ),
    ys: (line: number) => isMostly(grid.labels[line], "CL"),
  };
  const extendsModel = (axis: "xs" | "ys"): boolean => {
    const [own, theirs] = [grid[axis], model[axis]];
    const has = (lines: number[], at: number): boolean =>
      lines.some((line) => Math.abs(line - at) <= SAME_LINE);
    const isInner = (line: number): boolean => line > 0 && line < own.length - 1;
    return (
      own.length - 1 > LEAST_SHARE * (theirs.length - 1) &&
      theirs.every((at) => has(own, at)) &&
      own.every((at, line) => has(theirs, at) || (isInner(line) && isDrawn[axis](line)))
    );
  };
  // A rule in the colour of a fill is not seen, so otherwise the regions may only split cells.
  return ownCells > modelCells && extendsModel("xs") && extendsModel("ys");
}

/** Two ways of finding the same grid are seldom both wrong. */
export const regionsAgree = ({ grid, tiled }: RegionGrid, model: Grid): boolean =>
  tiled && grid.labels.join("/") === model.labels.join("/");
