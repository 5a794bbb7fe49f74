import type { Grid } from "./grid.ts";
import type { RegionGrid } from "./regions.ts";

/** γ in PIX-TAB. */
const LEAST_SHARE = 0.7;
/** Pixels by which two findings of one rule can differ. */
const SAME_LINE = 5;

/**
 * Hybrid selection. The paper's rule alone also prefers a region grid that has lost rows, so the
 * regions must tile the table too, and have every line that the model saw.
 */
export function regionsWin({ grid, tiled }: RegionGrid, model: Grid | null): boolean {
  if (!tiled || grid.xs.length < 3 || grid.ys.length < 3) return false;
  if (model === null) return true;
  return (
    JSON.stringify(grid.labels) !== JSON.stringify(model.labels) &&
    (["xs", "ys"] as const).every(
      (axis) =>
        grid[axis].length - 1 > LEAST_SHARE * (model[axis].length - 1) &&
        model[axis].every((line) => grid[axis].some((own) => Math.abs(own - line) <= SAME_LINE)),
    )
  );
}
