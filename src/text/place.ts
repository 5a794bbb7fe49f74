import { areaOf, type Bitmap } from "../image/bitmap.ts";
import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";
import { boxOf, CellIndex } from "../structure/cell-index.ts";
import type { Network } from "../structure/network.ts";
import type { Structure } from "../structure/recognise.ts";
import { pointAtCells } from "./pointer.ts";
import { splitAtLines } from "./split.ts";
import type { Word } from "./word.ts";

/**
 * The words of each cell, in reading order. Every word whose middle is inside the table gets a
 * cell. Boxes are in the pixels of `ink`, the model's input.
 */
export async function placeWords(
  network: Network,
  structure: Structure,
  ink: Bitmap,
  words: Word[],
): Promise<Word[][]> {
  if (words.reduce((sum, { box }) => sum + areaOf(box), 0) > LIMITS.wordPixels) {
    throw new Problem(
      "bad_words",
      "The words' boxes cover the image many times over. Send one box for each word or line.",
    );
  }
  const { grid } = structure;
  const index = new CellIndex(grid);
  const [left, top, right, bottom] = boxOf(grid, {
    row: 0,
    col: 0,
    rowSpan: grid.ys.length - 1,
    colSpan: grid.xs.length - 1,
  });
  const pieces = words
    .map((word) => ({ ...word, text: word.text.replace(/\s+/g, " ").trim() }))
    .filter((word) => {
      const [x0, , x1] = word.box;
      return (
        word.text !== "" &&
        x1 > left &&
        x0 < right &&
        middleOf(word) >= top &&
        middleOf(word) <= bottom
      );
    })
    .flatMap((word) => {
      const crossed = index
        .cellsIn([word.box[0], middleOf(word), word.box[2], middleOf(word)])
        .slice(1);
      return splitAtLines(
        word,
        crossed.map((cell) => grid.xs[index.spans[cell].col]),
        ink,
      );
    });
  const owners = await pointAtCells(
    network,
    structure,
    index,
    pieces.map((word) => word.box),
  );
  const cells = index.spans.map((): Word[] => []);
  for (const [at, word] of pieces.entries()) cells[owners[at]].push(word);
  return cells.map(inReadingOrder);
}

const middleOf = ({ box }: Word): number => (box[1] + box[3]) / 2;
const heightOf = ({ box }: Word): number => Math.max(1, box[3] - box[1]);

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;

function inReadingOrder(words: Word[]): Word[] {
  // Tall boxes found the lines, so that commas and superscripts join one and start none.
  const lines: Word[][] = [];
  for (const word of words.toSorted((a, b) => heightOf(b) - heightOf(a))) {
    const distance = ([first]: Word[]): number =>
      Math.abs(middleOf(first) - middleOf(word)) / heightOf(first);
    const line = lines.find((own) => distance(own) <= 0.55);
    if (line) line.push(word);
    else lines.push([word]);
  }
  return lines
    .sort(([a], [b]) => middleOf(a) - middleOf(b))
    .flatMap((line) => {
      const backwards =
        line.filter((word) => RIGHT_TO_LEFT.test(word.text)).length >= line.length / 2;
      return line.sort((a, b) => (a.box[0] - b.box[0]) * (backwards ? -1 : 1));
    });
}

/** Scripts that put no spaces between words. Some services return each of their characters as a word. */
const UNSPACED =
  /(?<=[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}])\n(?=[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}])/gu;

export function joinWords(words: Word[]): string {
  return words
    .map(({ text }) => text)
    .join("\n")
    .replace(UNSPACED, "")
    .replaceAll("\n", " ");
}
