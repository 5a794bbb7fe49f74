// Position Accuracy, from the Geometry-Aware Pointer paper: the share of non-empty cells that get
// exactly their own words.
import type { Box } from "../../src/image/bitmap.ts";
import type { Table } from "../../src/table.ts";
import type { Word } from "../../src/text/word.ts";
import type { Example } from "./sets.ts";

export interface Placement {
  cells: number;
  /** Cells that are right, by the pointer and by giving each word to the cell that it overlaps most. */
  byPointer: number;
  byOverlap: number;
  /** How far on the grid each misplaced word landed. It is known only where the grid is right. */
  distances: number[];
}

function overlap(a: Box, b: Box): number {
  const along = (axis: number): number =>
    Math.max(0, Math.min(a[axis + 2], b[axis + 2]) - Math.max(a[axis], b[axis]));
  return along(0) * along(1);
}

/** The index of the box that overlaps `word` most, or -1. */
function mostOverlapped(word: Word, boxes: (Box | null | undefined)[]): number {
  const areas = boxes.map((box) => (box ? overlap(word.box, box) : 0));
  const largest = Math.max(...areas);
  return largest > 0 ? areas.indexOf(largest) : -1;
}

/** The words that lie in a labelled cell's text, each with its index as its text. */
export function numberedWords({ words = [], cells = [] }: Example): (Word & { owner: number })[] {
  return words
    .map((word) => ({
      ...word,
      owner: mostOverlapped(
        word,
        cells.map((cell) => cell.box),
      ),
    }))
    .filter(({ owner }) => owner >= 0)
    .map((word, index) => ({ ...word, text: String(index) }));
}

/** `table` was extracted with the example's numbered words. */
export function scorePlacement(
  example: Example,
  table: Table | undefined,
  gridIsRight: boolean,
): Placement {
  const words = numberedWords(example);
  const found = table?.cells ?? [];
  const pointed = words.map(({ text }) =>
    found.findIndex((cell) => cell.text?.split(" ").includes(text)),
  );
  const overlapped = words.map((word) =>
    mostOverlapped(
      word,
      found.map((cell) => cell.box),
    ),
  );
  const owned = [...Map.groupBy(words.keys(), (index) => words[index].owner).values()];
  const rightCells = (chosen: number[]): number =>
    owned.filter(
      (own) =>
        chosen[own[0]] >= 0 &&
        chosen.every((cell, index) => (cell === chosen[own[0]]) === own.includes(index)),
    ).length;
  const distances = words.flatMap(({ owner }, index) => {
    const [truth, cell] = [example.cells?.[owner], found[pointed[index]]];
    return gridIsRight && truth && cell
      ? [Math.abs(truth.row - cell.row) + Math.abs(truth.col - cell.col)]
      : [];
  });
  return {
    cells: owned.length,
    byPointer: rightCells(pointed),
    byOverlap: rightCells(overlapped),
    distances: distances.filter((distance) => distance > 0),
  };
}

export function placementRow(all: Placement[]): Record<string, number> {
  const total = (name: "cells" | "byPointer" | "byOverlap"): number =>
    all.reduce((sum, one) => sum + one[name], 0);
  const percent = (count: number): number => Number(((100 * count) / total("cells")).toFixed(2));
  const distances = all.flatMap((one) => one.distances);
  return {
    "Position Accuracy": percent(total("byPointer")),
    "by largest overlap": percent(total("byOverlap")),
    "off by 1": distances.filter((distance) => distance === 1).length,
    "by 2": distances.filter((distance) => distance === 2).length,
    "by more": distances.filter((distance) => distance > 2).length,
  };
}
