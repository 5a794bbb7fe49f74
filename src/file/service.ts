// The API Worker's side of the raster Worker.
import { LIMITS } from "../limits.ts";
import { Problem, type ProblemCode } from "../problem.ts";
import { hasPages, requireFormat } from "./format.ts";
import type { Files, Page } from "./page.ts";
import { withPhoton } from "./photon.ts";
import { type Header, probe } from "./probe.ts";

/** A `Problem` would lose its class on the way between Workers, so it travels as data. */
export type Outcome<T> = { value: T } | { code: ProblemCode; detail: string };

/** It holds the file, and its calls are all part of the one Worker call that opened it. */
export interface RemotePages extends Disposable {
  page(number: number): Promise<Outcome<Page>>;
}

export interface RasterService {
  decode(bytes: Uint8Array, header: Header): Promise<Outcome<Page>>;
  open(
    bytes: Uint8Array,
    password?: string,
  ): Promise<Outcome<{ pageCount: number; pages: RemotePages }>>;
}

async function settled<T>(call: Promise<Outcome<T>>): Promise<T> {
  const outcome = await call;
  if ("value" in outcome) return outcome.value;
  throw new Problem(outcome.code, outcome.detail);
}

export function filesThrough(raster: RasterService): Files {
  return {
    decode: withPhoton((bytes, header) => settled(raster.decode(bytes, header))),
    async open(bytes, password) {
      const { pageCount, pages } = await settled(raster.open(bytes, password));
      return {
        pageCount,
        page: (number) => settled(pages.page(number)),
        close: () => pages[Symbol.dispose](),
      };
    },
  };
}

/** The most pixels that a file's work holds at once. A bad header is refused here. */
export function workingPixelsOf(file: Uint8Array): number {
  if (hasPages(requireFormat(file))) return LIMITS.workingPixels;
  const { width, height } = probe(file);
  return Math.min(width * height, LIMITS.workingPixels);
}
