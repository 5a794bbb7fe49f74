// What each kind of image costs to decode. `scripts/bench/memory.ts limits` tries each at its limit.
import { LIMITS } from "../limits.ts";
import { latin1 } from "./format.ts";
import type { Header, ImageFormat } from "./probe.ts";
import { webpChunk } from "./webp.ts";

interface Cost {
  bytesPerPixel: number;
  /** Whether the decoder copies the whole file into its own memory. */
  copiesFile?: boolean;
  /** Bytes that do not grow with the picture. */
  fixed?: number;
}

/** A decoder's own data and stack. */
const DECODER_BYTES = 7_000_000;
/** The rows on their way out of it. */
const BAND_BYTES = 2_000_000;

/** What is left for a decoder beside the file and the finished page. */
export const decoderBytes = (file: Uint8Array): number =>
  LIMITS.decodingBytes - LIMITS.workingPixels - BAND_BYTES - file.length;

export function pixelLimit(bytes: Uint8Array, header: Header): number {
  const { bytesPerPixel, copiesFile, fixed = 0 } = COSTS[header.format](bytes, header);
  const free = decoderBytes(bytes) - DECODER_BYTES - fixed - (copiesFile ? bytes.length : 0);
  return Math.max(0, Math.min(LIMITS.streamedPixels, free / bytesPerPixel));
}

const PNG_INTERLACE = 28;
const BMP_BITS = 28;
/** The fewest pixels that a JPEG is reduced to for want of memory. */
const LEAST_JPEG_PIXELS = 1_750_000;

const COSTS: Record<ImageFormat, (bytes: Uint8Array, header: Header) => Cost> = {
  png: (bytes) => ({ bytesPerPixel: bytes[PNG_INTERLACE] ? 1 : 0 }),
  jpeg(bytes) {
    const { coefficientBytes, channels } = scanJpeg(bytes);
    return { bytesPerPixel: coefficientBytes, fixed: channels * LEAST_JPEG_PIXELS };
  },
  // Lossless coding, which transparency uses too, needs a second picture of its own.
  webp: (bytes) => ({
    bytesPerPixel: webpChunk(bytes, "VP8L") ? 8 : webpChunk(bytes, "ALPH") ? 9 : 4,
    copiesFile: true,
  }),
  gif: () => ({ bytesPerPixel: 5.3 }),
  bmp: (bytes) => ({ bytesPerPixel: (bytes[BMP_BITS] <= 8 ? 4.9 : 6) + bytes[BMP_BITS] / 8 }),
  tiff: (_, { frame, height }) => ({
    bytesPerPixel: frame ? (frame.bytesPerPixel * frame.bandRows) / height : 0,
    copiesFile: frame?.bandRows === height,
  }),
  heic: (bytes) => ({
    bytesPerPixel: latin1(bytes.subarray(0, 20_000)).includes("grid") ? 0 : 5,
    copiesFile: true,
  }),
};

/** libjpeg scales by eighths as it decodes, so that a large photo is never whole in memory. */
export function jpegEighths(bytes: Uint8Array, { width, height }: Header): number {
  const { coefficientBytes, channels } = scanJpeg(bytes);
  const free = decoderBytes(bytes) - DECODER_BYTES - coefficientBytes * width * height;
  const pixels = Math.min(LIMITS.workingPixels, free / channels);
  return Math.min(8, Math.floor(8 * Math.sqrt(pixels / (width * height))));
}

interface JpegScan {
  /** For each pixel. A progressive file's coefficients are all held until its last scan. */
  coefficientBytes: number;
  /** Bytes for each decoded pixel. CMYK is held again as RGB. */
  channels: number;
  /** Decoders fill in the rest of a cut JPEG with grey, which would silently lose rows. */
  ended: boolean;
}

const [FIRST_FRAME, PROGRESSIVE_FRAME, START_OF_SCAN, END_OF_IMAGE] = [0xc0, 0xc2, 0xda, 0xd9];

export function scanJpeg(bytes: Uint8Array): JpegScan {
  let frame = { coefficientBytes: 0, channels: 3 };
  let scanned = false;
  for (let at = bytes.indexOf(0xff, 2); at >= 0; at = bytes.indexOf(0xff, at + 1)) {
    const marker = bytes[at + 1];
    if (marker === END_OF_IMAGE) return { ...frame, ended: scanned };
    // Stuffed bytes, padding and restart markers carry no length.
    if (marker < FIRST_FRAME || marker === 0xff || (marker >= 0xd0 && marker <= 0xd8)) continue;
    if (marker <= PROGRESSIVE_FRAME) {
      const blocks = Array.from({ length: bytes[at + 9] }, (_, component) => {
        const factors = bytes[at + 11 + 3 * component];
        return (factors >> 4) * (factors & 15);
      });
      const samples = blocks.reduce((sum, own) => sum + own, 0) / Math.max(1, ...blocks);
      frame = {
        coefficientBytes: marker === PROGRESSIVE_FRAME ? 2 * samples : 0,
        channels: blocks.length === 4 ? 7 : 3,
      };
    }
    scanned ||= marker === START_OF_SCAN;
    // Skipping each segment skips the thumbnail inside EXIF, which has an end of its own.
    at += 1 + ((bytes[at + 2] << 8) | bytes[at + 3]);
  }
  return { ...frame, ended: false };
}
