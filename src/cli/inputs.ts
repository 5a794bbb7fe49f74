import { existsSync, readdirSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join, resolve, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { STANDARD_STREAM } from "./command.ts";

export interface Input {
  path: string;
  /** What its results are called after: its path within the folder given, or else its last part. */
  name: string;
}

const READABLE = /\.(png|jpe?g|jfif|webp|gif|bmp|hei[cf]|tiff?|pdf)$/i;
/** Hidden files, and the overlays of an earlier run. */
const PASSED_OVER = /^\.|\.grid(-\d+)?\.png$/;

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** A file that is missing stays in the list, to fail in its turn. */
export function inputsOf(paths: string[]): Input[] {
  const listed = paths.flatMap((path) => {
    if (!isFolder(path)) return { path, name: path === STANDARD_STREAM ? "stdin" : basename(path) };
    const names = namesIn(path, "").sort(new Intl.Collator("en", { numeric: true }).compare);
    return names.map((name) => ({ path: join(path, name), name }));
  });
  const inputs = [...new Map(listed.map((input) => [resolve(input.path), input])).values()];
  if (inputs.length === 0) throw new Error(`There is no image or PDF in ${paths.join(" or ")}.`);
  const distinct = new Set(inputs.map(({ name }) => name)).size === inputs.length;
  return distinct ? inputs : namedByFolder(inputs);
}

/** `may/scan.png` and `june/scan.png` keep their paths below the folder that holds them all. */
function namedByFolder(inputs: Input[]): Input[] {
  const parts = inputs.map(({ path }) => resolve(path).split(sep));
  const shared = parts[0].findIndex((part, depth) => parts.some((own) => own[depth] !== part));
  return inputs.map(({ path }, index) => ({ path, name: join(...parts[index].slice(shared)) }));
}

function namesIn(root: string, folder: string): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    if (PASSED_OVER.test(entry.name)) return [];
    const name = join(folder, entry.name);
    return entry.isDirectory() ? namesIn(root, name) : READABLE.test(name) ? name : [];
  });
}

export const readInput = ({ path }: Input): Promise<Buffer<ArrayBuffer>> =>
  path === STANDARD_STREAM ? buffer(process.stdin) : readFile(path);
