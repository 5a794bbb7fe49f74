import wasm from "@imagemagick/magick-wasm/magick.wasm";
import { loadMagick } from "../file/magick.ts";
import type { Page } from "../file/page.ts";
import type { Header } from "../file/probe.ts";
import type { RasterService } from "../file/service.ts";
import { once } from "../once.ts";
import { Problem } from "../problem.ts";
import { PrivateWorker } from "./private.ts";

const magick = once(() => loadMagick(wasm));

export default class Raster extends PrivateWorker implements RasterService {
  async decode(bytes: Uint8Array, header: Header): Promise<Page | null> {
    const decode = await magick();
    return decode(bytes, header).catch((error: unknown) =>
      error instanceof Problem ? null : Promise.reject(error),
    );
  }
}
