import { distance } from "fastest-levenshtein";
import type { Word } from "../../src/text/word.ts";
import { mostOverlapped } from "./placement.ts";
import type { Scores } from "./score.ts";

/**
 * Character error on a page: edits over the true length, without case or spaces, which labels do
 * not keep. Labels and readers cut a printed line into different pieces, so each piece is joined
 * to the one that it overlaps most, and each such group is compared as one text. What is read where nothing is labelled counts as inserted.
 */
export function characterError(truth: Word[], read: Word[]): Scores {
  const all = [...truth, ...read];
  const parent = all.map((_, index) => index);
  const root = (index: number): number => (parent[index] === index ? index : root(parent[index]));
  for (const [index, word] of all.entries()) {
    const [others, offset] = index < truth.length ? [read, truth.length] : [truth, 0];
    const other = mostOverlapped(
      word,
      others.map(({ box }) => box),
    );
    if (other >= 0) parent[root(index)] = root(offset + other);
  }
  const textOf = (pieces: number[]): string =>
    pieces
      .map((index) => all[index])
      .sort((a, b) => a.box[0] - b.box[0])
      .map(({ text }) => text)
      .join("")
      .replace(/\s/g, "")
      .toUpperCase();
  let [edits, length] = [0, 0];
  for (const group of Map.groupBy(all.keys(), root).values()) {
    const wanted = textOf(group.filter((index) => index < truth.length));
    edits += distance(wanted, textOf(group.filter((index) => index >= truth.length)));
    length += wanted.length;
  }
  return { "character error": [edits, length] };
}
