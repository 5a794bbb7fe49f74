import { type Random, times } from "./random.ts";
import { isSection, type Sheet } from "./sheet.ts";
import type { Style } from "./style.ts";

/** Where rules run. Line `i` lies before row or column `i`. */
export interface Rules {
  /** `[row line][column]` */
  across: boolean[][];
  /** `[row line]`: its rules stop short at each gutter. */
  trimmed: boolean[];
  /** `[column line]`, except through merged cells. */
  down: boolean[];
  /** `[row]`: a section or a group of rows begins here. */
  startsGroup: boolean[];
}

export function planRules(random: Random, sheet: Sheet, style: Style): Rules {
  const { slots, headerRows } = sheet;
  const [rows, cols] = [slots.length, slots[0].length];
  const hasGroups = slots.some((row, at) => at > headerRows && row[0] === slots[at - 1][0]);
  const hasSections = slots.slice(headerRows).some(isSection);
  const summary = random.chance(0.5);
  const breaks = random.pick([0, 0.15, 0.3]);
  const period = random.pick([0, 0, 0, 2, 2, 3]);
  const startsGroup = times(rows, (row) => {
    if (row <= headerRows || slots[row][0] === slots[row - 1][0]) return false;
    if (hasSections) return isSection(slots[row]) && !isSection(slots[row - 1]);
    if (period && !hasGroups) return (row - headerRows) % period === 0;
    return hasGroups || (summary && row === rows - 1) || random.chance(breaks);
  });
  const underSections = random.chance(style.family === "latex" ? 0.6 : 0.3);
  const withinGroups = hasGroups && random.chance(0.15);
  const isTotal = (row: number): boolean =>
    row > headerRows &&
    row < rows &&
    !isSection(slots[row]) &&
    (/^(total|net|balance|gross)/i.test(slots[row][0].text) || (summary && row === rows - 1));
  const openTop = style.openTop && style.colRules !== "all";
  const notes = slots.filter((row) => row[0].isNote).length;
  const end = style.outerRules && random.chance(0.7) ? rows - notes : rows;
  const accounting = style.rowRules === "totals";
  const fromSecond = accounting && cols > 1 && random.chance(0.85);

  const across = times(rows + 1, (line) =>
    times(cols, (col) => {
      const [above, below] = [slots[line - 1], slots[line]];
      if (above && below && above[col] === below[col]) return false;
      if (line > end) return false;
      if (line === 0 || (line === end && !accounting))
        return style.outerRules && (line > 0 || !openTop);
      if (style.rowRules === "all" || above[col].isTitle) return true;
      if (accounting) {
        if (col === 0 && fromSecond) return false;
        if (line <= headerRows) return above[col].text !== "" && !above[col].italic;
        return isTotal(line) || (isTotal(line - 1) && (line === rows || startsGroup[line]));
      }
      if (line < headerRows) {
        const heading = above[col] === above[col - 1] || above[col] === above[col + 1];
        if (style.groupRules === "full") return true;
        return style.groupRules !== "none" && heading && above[col].text !== "";
      }
      if (line === headerRows) return style.rowRules !== "none";
      if (style.rowRules !== "groups") return false;
      return startsGroup[line] || withinGroups || (underSections && isSection(above));
    }),
  );
  const trimmed = times(rows + 1, (line) =>
    accounting
      ? line > 0
      : line > 0 &&
        line < headerRows &&
        style.groupRules === "trimmed" &&
        style.colRules === "none",
  );
  // Between the column groups of one header row, or without groups at a regular or no interval.
  const level = slots[random.integer(0, Math.max(0, headerRows - 2))];
  const grouped = new Set(level).size < cols;
  const [interval, afterStub] = [random.pick([0, 0, 2, 3]), random.chance(0.75)];
  const boxed = style.colRules === "some" && !style.flushEdges && random.chance(0.3);
  const down = times(cols + 1, (line) => {
    if (style.colRules === "all") return true;
    if (style.colRules === "none") return false;
    if (line === 0 || line === cols) return boxed;
    if (style.colRules === "some") {
      if (line === 1 && !afterStub) return false;
      if (grouped) return level[line] !== level[line - 1];
      return interval ? line % interval === 1 : line === 1 || random.chance(0.35);
    }
    return style.colRules === "inner" || line === 1;
  });
  return { across, trimmed, down, startsGroup };
}
