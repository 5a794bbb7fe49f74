import { imageSize } from "image-size";
import type { Size } from "../image/bitmap.ts";
import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";

export type ImageFormat = "png" | "jpeg" | "webp";

/** What a file's header says. The size is as stored, before any turning. */
export interface Header extends Size {
  format: ImageFormat;
  /** EXIF's 1 to 8. */
  orientation: number | undefined;
}

const latin1 = (bytes: Uint8Array): string => String.fromCharCode(...bytes);

export function formatOf(bytes: Uint8Array): ImageFormat | null {
  const start = latin1(bytes.subarray(0, 12));
  if (start.startsWith("\x89PNG")) return "png";
  if (start.startsWith("\xff\xd8\xff")) return "jpeg";
  return start.startsWith("RIFF") && start.endsWith("WEBP") ? "webp" : null;
}

export function damaged(format: ImageFormat, cause?: unknown): Problem {
  const detail = `The ${format.toUpperCase()} file is cut short or damaged. Save or upload it again.`;
  return new Problem("damaged_file", detail, { cause });
}

/** Refuses, before any decoder takes memory, a file that is not ours, not whole or too large. */
export function probe(bytes: Uint8Array): Header {
  if (bytes.length === 0) {
    throw new Problem("empty_file", "The file is empty. Send a PNG, JPEG or WebP image.");
  }
  const format = formatOf(bytes);
  if (format === null) {
    throw new Problem(
      "unsupported_file",
      "The file is not a PNG, JPEG or WebP image. Convert it to one of those.",
    );
  }
  let size: ReturnType<typeof imageSize>;
  try {
    size = imageSize(bytes);
  } catch (error) {
    throw damaged(format, error);
  }
  const { width, height, orientation } = size;
  const jpeg = format === "jpeg" ? scanJpeg(bytes) : null;
  const limit = pixelLimit(bytes, jpeg?.progressive);
  if (width * height > limit || Math.max(width, height) > LIMITS.side) {
    throw new Problem(
      "too_many_pixels",
      `The image is ${width} × ${height} pixels; the limit for this file is ${Math.floor(limit / 1e5) / 10} megapixels and ${LIMITS.side} pixels a side. Scale it down, or save it as a baseline JPEG.`,
    );
  }
  if (!(width * height > 0) || jpeg?.ended === false) throw damaged(format);
  return { format, width, height, orientation };
}

/** What ImageMagick holds while it decodes, measured in bytes a pixel. */
const DECODING_COST = {
  png: 5.5,
  interlacedPng: 9.6,
  progressiveJpeg: 6.2,
  lossyWebp: 7.6,
  otherWebp: 10.1,
};
/** The file itself is held once in JavaScript and twice in WASM. */
const FILE_COPIES = 3;
const PNG_INTERLACE_BYTE = 28;

function pixelLimit(bytes: Uint8Array, progressiveJpeg: boolean | undefined): number {
  if (progressiveJpeg === false) return LIMITS.baselineJpegPixels;
  const png = bytes[PNG_INTERLACE_BYTE] ? "interlacedPng" : "png";
  const kind = progressiveJpeg
    ? "progressiveJpeg"
    : formatOf(bytes) === "png"
      ? png
      : webpKind(bytes);
  return (LIMITS.decodingBytes - FILE_COPIES * bytes.length) / DECODING_COST[kind];
}

function webpKind(bytes: Uint8Array): "lossyWebp" | "otherWebp" {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (
    let at = 12;
    at + 8 <= bytes.length;
    at += 8 + 2 * Math.ceil(view.getUint32(at + 4, true) / 2)
  ) {
    const chunk = latin1(bytes.subarray(at, at + 4));
    // Transparency comes before the picture.
    if (chunk === "VP8 " || chunk === "ALPH") return chunk === "VP8 " ? "lossyWebp" : "otherWebp";
  }
  return "otherWebp";
}

const [PROGRESSIVE_FRAME, START_OF_SCAN, END_OF_IMAGE] = [0xc2, 0xda, 0xd9];

/** Decoders fill in the rest of a cut JPEG with grey, which would silently lose rows. */
function scanJpeg(bytes: Uint8Array): { progressive: boolean; ended: boolean } {
  let [progressive, scanned] = [false, false];
  for (let at = bytes.indexOf(0xff, 2); at >= 0; at = bytes.indexOf(0xff, at + 1)) {
    const marker = bytes[at + 1];
    if (marker === END_OF_IMAGE) return { progressive, ended: scanned };
    // Stuffed bytes, padding and restart markers carry no length.
    if (marker < 0xc0 || marker === 0xff || (marker >= 0xd0 && marker <= 0xd8)) continue;
    progressive ||= marker === PROGRESSIVE_FRAME;
    scanned ||= marker === START_OF_SCAN;
    // Skipping each segment skips the thumbnail inside EXIF, which has an end of its own.
    at += 1 + ((bytes[at + 2] << 8) | bytes[at + 3]);
  }
  return { progressive, ended: false };
}
