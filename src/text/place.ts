import { areaOf, type Bitmap } from "../image/bitmap.ts";
import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";
import { boxOf, CellIndex } from "../structure/cell-index.ts";
import type { Network } from "../structure/network.ts";
import type { Structure } from "../structure/recognise.ts";
import { pointAtCells } from "./pointer.ts";
import { inReadingOrder, middleOf } from "./reading-order.ts";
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
      return x1 > left && x0 < right && middleOf(word) >= top && middleOf(word) <= bottom;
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
