// The Geometry-Aware Pointer: which cell does each word belong to?
import { areaOf, type Box, sharedArea } from "../image/bitmap.ts";
import { run } from "../session.ts";
import { boxOf, type CellIndex } from "../structure/cell-index.ts";
import { poolBox } from "../structure/feature-map.ts";
import { MAP_CHANNELS, type Network, WIDTH } from "../structure/network.ts";
import type { Structure } from "../structure/recognise.ts";

/** Pixels around a word in which cells are its candidates. */
const REACH = 3;
/** A cell that holds this much of a box is its only candidate. */
const HELD_SHARE = 0.7;
/** Bounds the work that a box over half the table can cause. */
const MAX_CANDIDATES = 12;
const WORDS_PER_RUN = 500;

/** For each box, in the model's pixels, the index of its cell. */
export async function pointAtCells(
  network: Network,
  { grid, states, map }: Structure,
  index: CellIndex,
  boxes: Box[],
): Promise<number[]> {
  const owners: number[] = [];
  while (owners.length < boxes.length) {
    const batch = boxes.slice(owners.length, owners.length + WORDS_PER_RUN);
    const candidates = batch.map((box) => {
      const [x0, y0, x1, y1] = box;
      const near = index.cellsIn([x0 - REACH, y0 - REACH, x1 + REACH, y1 + REACH], MAX_CANDIDATES);
      const holder = near.find(
        (cell) => sharedArea(box, boxOf(grid, index.spans[cell])) > HELD_SHARE * areaOf(box),
      );
      return holder === undefined ? near : [holder];
    });
    const pairs = candidates.reduce((sum, cells) => sum + cells.length, 0);
    const [pooled, cellStates, words, cells] = [MAP_CHANNELS, WIDTH, 4, 4].map(
      (size) => new Float32Array(pairs * size),
    );
    let pair = 0;
    for (const [word, box] of batch.entries()) {
      // A lone candidate wins whatever it scores.
      const features = candidates[word].length > 1 ? poolBox(map, box) : [];
      for (const span of candidates[word].map((cell) => index.spans[cell])) {
        pooled.set(features, pair * MAP_CHANNELS);
        cellStates.set(states[span.row][span.col], pair * WIDTH);
        words.set(box, pair * 4);
        cells.set(boxOf(grid, span), pair++ * 4);
      }
    }
    const { scores } = await run(network.sessions.pointer, {
      pooled: [pooled, pairs, MAP_CHANNELS],
      states: [cellStates, pairs, WIDTH],
      words: [words, pairs, 4],
      cells: [cells, pairs, 4],
    });
    let first = 0;
    for (const options of candidates) {
      const own = scores.subarray(first, first + options.length);
      owners.push(options[own.indexOf(Math.max(...own))] ?? options[0]);
      first += options.length;
    }
  }
  return owners;
}
