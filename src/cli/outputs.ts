// Where results go, and the guard against writing over an input or another result.
import {
  existsSync,
  fstatSync,
  mkdirSync,
  readFileSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import { formatOf } from "../file/format.ts";
import { STANDARD_STREAM } from "./command.ts";
import { type Input, isFolder } from "./inputs.ts";

/** A new path with no extension is a folder too, unless there is only one file to write. */
export function namesFolder(path: string, several: boolean): boolean {
  return /[\\/]$/.test(path) || isFolder(path) || (several && !extname(path) && !statOf(path));
}

/** `scan.png` gives `scan.csv`, but `scan.png.csv` when there is a `scan.pdf` too. */
export function pathsIn(folder: string, inputs: Input[], ending: string): string[] {
  const stems = inputs.map(({ name }) => name.slice(0, name.length - extname(name).length));
  const uses = new Map<string, number>();
  for (const stem of stems) uses.set(stem, (uses.get(stem) ?? 0) + 1);
  return stems.map((stem, index) =>
    join(folder, `${uses.get(stem) === 1 ? stem : inputs[index].name}.${ending}`),
  );
}

function statOf(path: string): Stats | undefined {
  return path === STANDARD_STREAM ? fstatSync(0) : existsSync(path) ? statSync(path) : undefined;
}

/** The same for two names of one file: links, or two cases on a disk that ignores case. */
function identityOf(path: string): string {
  const stats = statOf(path);
  return stats?.isFile() ? `${stats.dev} ${stats.ino}` : resolve(path);
}

/** Written into each overlay, so that a later run may replace it. */
export const OVERLAY_MARK = "edgetab overlay";

/** `edgetab --overlay *.png` names a scan as the output, and so not as an input. */
function isSomeonesPicture(path: string): boolean {
  if (!statOf(path)?.isFile()) return false;
  const bytes = readFileSync(path);
  return formatOf(bytes) !== null && !bytes.includes(OVERLAY_MARK);
}

export class Outputs {
  /** What each file that is spoken for holds, in words. */
  readonly #holds = new Map<string, string>();

  constructor(inputPaths: string[]) {
    for (const path of inputPaths) this.#holds.set(identityOf(path), `the input ${path}`);
  }

  /** Claiming every path before the work starts refuses a bad command while nothing is lost. */
  claim(path: string, content: string): void {
    const held =
      this.#holds.get(identityOf(path)) ??
      (isSomeonesPicture(path) ? "an image or a PDF" : content);
    if (held !== content)
      throw new Error(
        `Writing ${content} to ${path} would overwrite ${held}. Choose another path.`,
      );
    this.#holds.set(identityOf(path), content);
  }

  write(path: string, content: string, body: string | Uint8Array): void {
    this.claim(path, content);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, body);
    // Now that the file exists, its other names can be told.
    this.#holds.set(identityOf(path), content);
  }
}
