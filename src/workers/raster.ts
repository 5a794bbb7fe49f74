import { RpcTarget } from "cloudflare:workers";
import pdfium from "@embedpdf/pdfium/pdfium.wasm";
import magick from "@imagemagick/magick-wasm/magick.wasm";
import heif from "libheif-js/libheif-wasm/libheif.wasm";
import leptonica from "tesseract.js-core/tesseract-core-simd-lstm.wasm";
import { startHeif } from "../../wasm/heif.ts";
import { hideHost } from "../../wasm/host.workerd.ts";
import { startLeptonica } from "../../wasm/leptonica.ts";
import { startMagick } from "../../wasm/magick.ts";
import { startPdfium } from "../../wasm/pdfium.ts";
import type { Document, Page } from "../file/page.ts";
import type { Header } from "../file/probe.ts";
import { rasterFiles } from "../file/raster.ts";
import type { Outcome, RasterService, RemotePages } from "../file/service.ts";
import { Problem } from "../problem.ts";
import { PrivateWorker } from "./private.ts";

const files = rasterFiles({
  magick: () => startMagick(magick),
  heif: () => hideHost(() => startHeif(heif)),
  leptonica: () => hideHost(() => startLeptonica(leptonica)),
  pdfium: () => startPdfium(pdfium),
});

async function outcomeOf<T>(work: Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await work };
  } catch (error) {
    if (error instanceof Problem) return { code: error.code, detail: error.message };
    throw error;
  }
}

class Pages extends RpcTarget implements RemotePages {
  readonly #document: Document;

  constructor(document: Document) {
    super();
    this.#document = document;
  }

  page(number: number): Promise<Outcome<Page>> {
    return outcomeOf(this.#document.page(number));
  }

  [Symbol.dispose](): void {
    this.#document.close();
  }
}

export default class Raster extends PrivateWorker implements RasterService {
  decode(bytes: Uint8Array, header: Header): Promise<Outcome<Page>> {
    return outcomeOf(files.decode(bytes, header));
  }

  open(bytes: Uint8Array, password?: string): ReturnType<RasterService["open"]> {
    return outcomeOf(
      files
        .open(bytes, password)
        .then((document) => ({ pageCount: document.pageCount, pages: new Pages(document) })),
    );
  }
}
