// The raster Worker's work: any file's pages, by the library for its format.
import { damaged, latin1, requireFormat } from "./format.ts";
import { type Instance, inInstance, type Library } from "./instances.ts";
import type { Decoder, Document, Files, Page } from "./page.ts";
import { readPng } from "./png.ts";
import { checkSize, type Header } from "./probe.ts";
import { tiffPages } from "./tiff.ts";

export interface ImageReader extends Instance {
  read(bytes: Uint8Array, header: Header): Page;
}

export interface PdfFile {
  bytes: Uint8Array;
  password?: string;
}

/** Keeps the last file open, and opens another or the same again when it must. */
export interface PdfReader extends Instance {
  pageCount(file: PdfFile): number;
  page(file: PdfFile, number: number): Page;
}

export interface Libraries {
  magick: Library<ImageReader>;
  heif: Library<ImageReader>;
  leptonica: Library<ImageReader>;
  pdfium: Library<PdfReader>;
}

/** It has no WASM, but takes its turn as a library so that a grown one is dropped first. */
const png: Library<ImageReader> = async () => ({
  memory: new WebAssembly.Memory({ initial: 0, maximum: 0 }),
  read: readPng,
});

export function rasterFiles({ magick, heif, leptonica, pdfium }: Libraries): Files {
  const readers = {
    png,
    jpeg: magick,
    webp: leptonica,
    gif: magick,
    bmp: magick,
    tiff: magick,
    heic: heif,
  };
  const decode: Decoder = (file, header) =>
    inInstance({
      library: header.frame?.isBilevelStrip ? leptonica : readers[header.format],
      file,
      format: header.format,
      work: (reader) => reader.read(file, header),
    });

  function openTiff(bytes: Uint8Array): Document {
    const headers = tiffPages(bytes);
    return {
      pageCount: headers.length,
      page: async (number) => decode(bytes, checkSize(bytes, headers[number - 1])),
      close() {},
    };
  }

  async function openPdf(file: PdfFile): Promise<Document> {
    if (isCutShort(file.bytes)) throw damaged("pdf");
    const read = <Result>(work: (reader: PdfReader) => Result): Promise<Result> =>
      inInstance({ library: pdfium, file: file.bytes, format: "pdf", work });
    return {
      pageCount: await read((reader) => reader.pageCount(file)),
      page: (number) => read((reader) => reader.page(file, number)),
      close() {
        // The reader remembers its last file, and must not keep the bytes alive.
        Object.assign(file, { bytes: new Uint8Array(), password: undefined });
      },
    };
  }

  return {
    decode,
    open: async (bytes, password) =>
      requireFormat(bytes) === "pdf" ? openPdf({ bytes, password }) : openTiff(bytes),
  };
}

const [PERCENT, LETTER_E] = [0x25, 0x65];

/** PDFium would mend a cut file, and show what is missing as blank pages. */
function isCutShort(pdf: Uint8Array): boolean {
  // Padding or a server's own output may follow the end marker, but no PDF object does.
  for (let at = pdf.length - 3; at >= 0; at--) {
    if (pdf[at] !== PERCENT && pdf[at] !== LETTER_E) continue;
    const word = latin1(pdf.subarray(at, at + 6));
    if (word.startsWith("%%EOF")) return false;
    if (word === "endobj") return true;
  }
  return true;
}
