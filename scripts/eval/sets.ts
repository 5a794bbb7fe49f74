import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Box } from "../../src/image/bitmap.ts";
import type { Span } from "../../src/structure/grid.ts";
import type { Word } from "../../src/text/word.ts";

/** A line of a set's `labels.jsonl`; docs/accuracy.md describes the format. */
interface Label {
  id: string;
  image: string;
  html?: string;
  cells?: (Span & { text: string | null; box?: Box | null; cellBox?: Box | null })[];
  /** Of a page or a receipt. */
  tables?: { box: Box; html?: string }[];
  items?: { name: string; amount: string }[];
  total?: string | null;
  words?: (Word & { label?: string })[];
  structureOnly?: boolean;
}

export interface Example extends Label {
  set: string;
  path: string;
  file: Buffer<ArrayBuffer>;
}

/** Every `every`-th image of each folder. */
export function readSets(folders: string[], every = 1): Example[] {
  return folders.flatMap((folder) =>
    readFileSync(join(folder, "labels.jsonl"), "utf8")
      .trim()
      .split("\n")
      .filter((_, index) => index % every === 0)
      .map((line) => {
        const label: Label = JSON.parse(line);
        const path = join(folder, label.image);
        return { ...label, set: basename(resolve(folder)), path, file: readFileSync(path) };
      }),
  );
}
