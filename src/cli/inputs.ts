import { readdirSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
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

export const isFolder = (path: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** A file that is missing stays in the list, to fail in its turn. */
export function inputsOf(paths: string[]): Input[] {
  return [...new Set(paths)].flatMap((path) => {
    if (path === STANDARD_STREAM) return { path, name: "stdin" };
    if (!isFolder(path)) return { path, name: basename(path) };
    const names = namesIn(path, "").sort(new Intl.Collator("en", { numeric: true }).compare);
    if (names.length === 0) throw new Error(`The folder ${path} holds no image or PDF.`);
    return names.map((name) => ({ path: join(path, name), name }));
  });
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
