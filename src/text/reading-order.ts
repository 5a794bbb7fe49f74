import type { Word } from "./word.ts";

export const middleOf = ({ box }: Word): number => (box[1] + box[3]) / 2;
export const heightOf = ({ box }: Word): number => Math.max(1, box[3] - box[1]);

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;

export function inReadingOrder(words: Word[]): Word[] {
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
    .filter((text) => text !== "")
    .join("\n")
    .replace(UNSPACED, "")
    .replaceAll("\n", " ");
}
