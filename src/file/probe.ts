// Refuses, before any decoder takes memory, an image that is not whole or is too large.
import { imageSize } from "image-size";
import type { Size } from "../image/bitmap.ts";
import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";
import { damaged, type FileFormat, requireFormat } from "./format.ts";
import { pixelLimit, scanJpeg } from "./pixel-limit.ts";
import { type TiffFrame, tiffPages } from "./tiff.ts";
import { webpChunk, webpOrientation } from "./webp.ts";

export { formatOf } from "./format.ts";

export type ImageFormat = Exclude<FileFormat, "pdf">;

/** What an image's header says. The size is as stored, before any turning. */
export interface Header extends Size {
  format: ImageFormat;
  /** EXIF's 1 to 8. */
  orientation?: number;
  /** A pixel's height over its width, which is about 2 in a fax. */
  pixelAspect?: number;
  frame?: TiffFrame;
}

/** The header of an image, or of a TIFF's first page. */
export function probe(bytes: Uint8Array): Header {
  const format = requireFormat(bytes);
  if (format === "pdf") throw new Problem("unsupported_file", "The file is a PDF. Send an image.");
  if (format === "tiff") return checkSize(bytes, tiffPages(bytes)[0]);
  let size: ReturnType<typeof imageSize>;
  try {
    size = imageSize(bytes);
  } catch (error) {
    throw damaged(format, error);
  }
  if (format === "webp" && webpChunk(bytes, "ANIM"))
    throw new Problem("unsupported_file", "The WebP is an animation. Send one frame of it.");
  const { width, height } = size;
  const orientation = format === "webp" ? webpOrientation(bytes) : size.orientation;
  const header = checkSize(bytes, { format, width, height, orientation });
  if (format === "jpeg" && !scanJpeg(bytes).ended) throw damaged(format);
  return header;
}

export function checkSize(bytes: Uint8Array, header: Header): Header {
  const { format, width, height } = header;
  if (!(width * height > 0)) throw damaged(format);
  const limit = pixelLimit(bytes, header);
  if (width * height <= limit && Math.max(width, height) <= LIMITS.side) return header;
  const cure = limit < LIMITS.streamedPixels ? ", or save it as a baseline JPEG" : "";
  throw new Problem(
    "too_many_pixels",
    `The image is ${width} × ${height} pixels; the limit for this file is ${Math.floor(limit / 1e5) / 10} megapixels and ${LIMITS.side} pixels a side. Scale it down${cure}.`,
  );
}
