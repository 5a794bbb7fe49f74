import type { Cell, Table } from "./table.ts";

/** The page whose pixels a cell's box is in. Only the cells of a joined table name their own. */
export const cellPage = (cell: Cell & { page?: number }, table: Table): number =>
  cell.page ?? table.page;
