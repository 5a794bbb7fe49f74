// The API Worker's side of the raster Worker.
import type { Runtime } from "../extract.ts";
import { LIMITS } from "../limits.ts";
import type { Page } from "./page.ts";
import { withPhoton } from "./photon.ts";
import { damaged, type Header, probe } from "./probe.ts";

export interface RasterService {
  /** Null for a damaged file: errors lose their class on the way between Workers. */
  decode(bytes: Uint8Array, header: Header): Promise<Page | null>;
}

export function filesThrough(raster: RasterService): Omit<Runtime, "network"> {
  return {
    decode: withPhoton(
      async (bytes, header) =>
        (await raster.decode(bytes, header)) ?? Promise.reject(damaged(header.format)),
    ),
  };
}

/** The most pixels that a file's work holds at once. A bad header is refused here. */
export function workingPixelsOf(file: Uint8Array): number {
  const { width, height } = probe(file);
  return Math.min(width * height, LIMITS.workingPixels);
}
