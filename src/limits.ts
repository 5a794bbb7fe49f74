/** What one request may hold. docs/api.md states these; the memory of an isolate sets them. */
export const LIMITS = {
  bodyBytes: 20 * 2 ** 20,
  /** Memory for decoding a file, which sets its pixel limit. */
  decodingBytes: 100_000_000,
  /** These are decoded at a reduced size, in little memory. */
  baselineJpegPixels: 64_000_000,
  side: 30_000,
  /** Pixels of the grey bitmap that a larger image is reduced to, and that text is read from. */
  workingPixels: 6_000_000,
  /** Pixels and longest side of a table once it is scaled to the model's type size. */
  modelPixels: 6_000_000,
  modelSide: 5000,
  slots: 10_000,
  columns: 100,
  words: 40_000,
  /** The area of all their boxes at the model's type size, which bounds the work of placing them. */
  wordPixels: 20_000_000,
  ocrReplyBytes: 8 * 2 ** 20,
} as const;
