// Position Accuracy, from the Geometry-Aware Pointer paper: the share of non-empty cells that get
// exactly their own words.
import { type Box, sharedArea } from "../../src/image/bitmap.ts";
import type { Table } from "../../src/table.ts";
import type { Word } from "../../src/text/word.ts";
import type { Scores, Tally } from "./score.ts";
import type { Example } from "./sets.ts";

/** The index of the box that overlaps `word` most, or -1. */
export function mostOverlapped(word: Word, boxes: (Box | null | undefined)[]): number {
  const areas = boxes.map((box) => (box ? sharedArea(word.box, box) : 0));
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
): Scores {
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
  // How far a word landed from its cell is known only where the grid is right.
  const share = (isOff: (distance: number) => boolean): Tally => [
    distances.filter(isOff).length,
    distances.length,
  ];
  return {
    "Position Accuracy": [rightCells(pointed), owned.length],
    "by largest overlap": [rightCells(overlapped), owned.length],
    "words off by 1": share((distance) => distance === 1),
    "by 2": share((distance) => distance === 2),
    "by more": share((distance) => distance > 2),
  };
}
