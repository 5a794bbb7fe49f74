// A PDF's pages through PDFium: their pixels, and their own words where those can be trusted.
import type { WrappedPdfiumModule } from "@embedpdf/pdfium";
import { type Bitmap, blankBitmap, type Size } from "../image/bitmap.ts";
import { inverse, type Transform } from "../image/geometry.ts";
import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";
import { type Page, workingSize } from "./page.ts";
import { textOf, visibleWords } from "./pdf-words.ts";
import { shareInWords } from "./print.ts";
import type { PdfFile, PdfReader } from "./raster.ts";

/** PDFium, with a few bytes of its memory for functions to answer in. */
export interface Pdfium extends WrappedPdfiumModule {
  scratch: number;
  heap(): ArrayBuffer;
}

/** 144 dpi. */
const PIXELS_PER_POINT = 2;
/** The scale for OCR of a page with no scan to set it, such as one whose text is drawn as outlines. */
const OUTLINE_SCALE = 1.5;
/** With less of a page's print in its words, they are only a stamp or a header on a scan. */
const LEAST_PRINT_IN_WORDS = 0.25;
/**
 * PDFium holds a picture of under 60 MB whole while it draws it, and reads a larger one row by row.
 * So a colour picture of this size leaves room only for a small page.
 */
const CROWDING = { fromPixels: 13_000_000, toPixels: 20_000_000, pagePixels: 2_000_000 };

// Values from PDFium's headers.
const ERROR = { password: 4, security: 5 };
const [GREY_BITMAP, WHITE, WITH_ANNOTATIONS, FLATTENED] = [1, 0xffffffff, 1, 1];

/** Nothing is freed after an error, because the whole instance is then dropped. */
export function pdfReader(
  library: WrappedPdfiumModule,
  memory: WebAssembly.Memory,
  load: (file: PdfFile) => number,
): PdfReader {
  const scratch = library.pdfium.wasmExports.malloc(32);
  const pdfium: Pdfium = { ...library, scratch, heap: () => memory.buffer };
  let open: { file: PdfFile; handle: number } | undefined;

  function documentOf(file: PdfFile): number {
    if (open?.file === file) return open.handle;
    if (open) pdfium.FPDF_CloseDocument(open.handle);
    open = { file, handle: load(file) };
    if (!open.handle) throw refusal(pdfium.FPDF_GetLastError(), file);
    return open.handle;
  }

  return {
    memory,
    pageCount(file) {
      const count = pdfium.FPDF_GetPageCount(documentOf(file));
      if (count < 1) throw new Error("The PDF has no pages");
      return count;
    },
    page(file, number) {
      const handle = loadFlat(pdfium, documentOf(file), number - 1);
      const page = readPage(pdfium, handle);
      pdfium.FPDF_ClosePage(handle);
      return page;
    },
  };
}

function refusal(code: number, { password }: PdfFile): Error {
  if (code === ERROR.security) {
    const detail = "The PDF is locked by a certificate or by DRM. Save an unlocked copy.";
    return new Problem("locked_file", detail);
  }
  if (code !== ERROR.password) return new Error(`PDFium failed with code ${code}`);
  const cause = password ? "The password does not open this PDF" : "The PDF is locked";
  return new Problem("locked_file", `${cause}. Send its password as "password" in the body.`);
}

/** Makes form fields and annotations part of the page, so that their text is among its words. */
function loadFlat(pdfium: Pdfium, document: number, index: number): number {
  const load = (): number => {
    const page = pdfium.FPDF_LoadPage(document, index);
    if (!page) throw new Error("PDFium could not load the page");
    return page;
  };
  const page = load();
  if (pdfium.FPDFPage_GetAnnotCount(page) === 0) return page;
  // Some programs fill a field in and leave it to the viewer to draw, which this does.
  const info = pdfium.PDFiumExt_OpenFormFillInfo();
  const form = pdfium.PDFiumExt_InitFormFillEnvironment(document, info);
  pdfium.FORM_OnAfterLoadPage(page, form);
  pdfium.FORM_OnBeforeClosePage(page, form);
  pdfium.PDFiumExt_ExitFormFillEnvironment(form);
  pdfium.PDFiumExt_CloseFormFillInfo(info);
  // Flattening takes a page that inherits its size for US Letter.
  pdfium.FPDF_GetPageBoundingBox(page, pdfium.scratch);
  const [left, top, right, bottom] = new Float32Array(pdfium.heap(), pdfium.scratch, 4);
  pdfium.FPDFPage_SetMediaBox(page, left, bottom, right, top);
  pdfium.FPDFPage_SetCropBox(page, left, bottom, right, top);
  if (pdfium.FPDFPage_Flatten(page, 0) !== FLATTENED) return page;
  pdfium.FPDF_ClosePage(page);
  return load();
}

function readPage(pdfium: Pdfium, page: number): Page {
  const [width, height] = [pdfium.FPDF_GetPageWidthF(page), pdfium.FPDF_GetPageHeightF(page)].map(
    (points) => Math.max(1, Math.round(points * PIXELS_PER_POINT)),
  );
  if (!(Math.max(width, height) <= LIMITS.side)) {
    throw new Problem(
      "too_many_pixels",
      `The page is ${width} × ${height} pixels at 144 dpi; the limit is ${LIMITS.side} a side. Print it to a smaller page.`,
    );
  }
  const own = textOf(pdfium, page, toPixels(pdfium, page, { width, height }));
  if (own.words.length > 0) {
    const plain = { width, height, bitmap: render(pdfium, page, workingSize(width, height)) };
    const read = { ...plain, words: visibleWords(own, plain) };
    if (shareInWords(read, [0, 0, width, height]) >= LEAST_PRINT_IN_WORDS) return read;
  }
  const scale = scanScale(pdfium, page, width * height);
  return {
    width,
    height,
    bitmap: render(pdfium, page, workingSize(width * scale, height * scale)),
  };
}

/** From PDF coordinates to the page as it is shown, with its rotation and its crop box. */
function toPixels(pdfium: Pdfium, page: number, { width, height }: Size): Transform {
  const { scratch } = pdfium;
  const pointAt = (x: number, y: number): number[] => {
    pdfium.FPDF_DeviceToPage(page, 0, 0, width, height, 0, x, y, scratch, scratch + 8);
    return [...new Float64Array(pdfium.heap(), scratch, 2)];
  };
  const [origin, right, down] = [pointAt(0, 0), pointAt(width, 0), pointAt(0, height)];
  const rows = origin.flatMap((at, axis) => [
    (right[axis] - at) / width,
    (down[axis] - at) / height,
    at,
  ]);
  return inverse([...rows, 0, 0, 1]);
}

/** The scale over 144 dpi that keeps all the detail of the page's largest picture. */
function scanScale(pdfium: Pdfium, page: number, pagePixels: number): number {
  const { scratch } = pdfium;
  // A picture on less than a tenth of the page is no scan.
  let largest = { area: pagePixels / 10, pixels: 0, object: 0 };
  for (let at = pdfium.FPDFPage_CountObjects(page) - 1; at >= 0; at--) {
    const object = pdfium.FPDFPage_GetObject(page, at);
    if (!pdfium.FPDFImageObj_GetImagePixelSize(object, scratch, scratch + 4)) continue;
    const [columns, rows] = new Uint32Array(pdfium.heap(), scratch, 2);
    pdfium.FPDFPageObj_GetMatrix(object, scratch);
    const [a, b, c, d] = new Float32Array(pdfium.heap(), scratch, 4);
    const area = Math.abs(a * d - b * c) * PIXELS_PER_POINT ** 2;
    if (area > largest.area) largest = { area, pixels: columns * rows, object };
  }
  const { area, pixels, object } = largest;
  if (!object) return OUTLINE_SCALE;
  if (pixels > CROWDING.fromPixels && pixels < CROWDING.toPixels) {
    pdfium.FPDFImageObj_GetImageMetadata(object, page, scratch);
    const bitsPerPixel = new Uint32Array(pdfium.heap(), scratch)[4];
    if (bitsPerPixel > 8) return Math.sqrt(CROWDING.pagePixels / pagePixels);
  }
  return Math.max(1, Math.sqrt(pixels / area));
}

function render(pdfium: Pdfium, page: number, { width, height }: Size): Bitmap {
  const target = pdfium.FPDFBitmap_CreateEx(width, height, GREY_BITMAP, 0, 0);
  if (!target) throw new Error("PDFium has no memory for the page");
  pdfium.FPDFBitmap_FillRect(target, 0, 0, width, height, WHITE);
  pdfium.FPDF_RenderPageBitmap(target, page, 0, 0, width, height, 0, WITH_ANNOTATIONS);
  const [start, stride] = [
    pdfium.FPDFBitmap_GetBuffer(target),
    pdfium.FPDFBitmap_GetStride(target),
  ];
  const bitmap = blankBitmap(width, height);
  for (let y = 0; y < height; y++)
    bitmap.pixels.set(new Uint8Array(pdfium.heap(), start + y * stride, width), y * width);
  pdfium.FPDFBitmap_Destroy(target);
  return bitmap;
}
