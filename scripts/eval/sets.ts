import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Box } from "../../src/image/bitmap.ts";
import type { Span } from "../../src/structure/grid.ts";
import type { Word } from "../../src/text/word.ts";

/** A line of a set's `labels.jsonl`; docs/accuracy.md describes the format. */
interface Label {
  id: string;
  image: string;
  html: string;
  cells?: (Span & { text: string | null; box?: Box | null })[];
  words?: Word[];
  structureOnly?: boolean;
}

export interface Example extends Label {
  file: Buffer<ArrayBuffer>;
}

export interface LabelledSet {
  name: string;
  examples: Example[];
}

/** Reads every `every`-th cropped table of a folder. */
export function readSet(folder: string, every = 1): LabelledSet {
  const labels: Label[] = readFileSync(join(folder, "labels.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  if (labels.some((label) => typeof label.html !== "string")) {
    throw new Error(`${folder} is not a set of cropped tables: a label has no "html".`);
  }
  return {
    name: basename(resolve(folder)),
    examples: labels
      .filter((_, index) => index % every === 0)
      .map((label) => ({ ...label, file: readFileSync(join(folder, label.image)) })),
  };
}
