/** What one request may hold. The docs state these; the memory of an isolate sets them. */
export const LIMITS = {
  bodyBytes: 20 * 2 ** 20,
  /** The raster Worker's memory for a file, its decoder and its page. It sets the pixel limits. */
  decodingBytes: 100_000_000,
  /** For a file that is never whole in memory, whose limit is set by time. */
  streamedPixels: 64_000_000,
  side: 30_000,
  /** Pixels of the grey bitmap that a larger image is reduced to, and that text is read from. */
  workingPixels: 6_000_000,
  /** Pixels and longest side of a table once it is scaled to the model's type size. */
  modelPixels: 6_000_000,
  modelSide: 5000,
  /**
   * Five seconds each of wrangler.toml's `cpu_ms`. A scanned page is also one call to the OCR
   * Worker, of the 32 Worker calls that a request may make.
   */
  pages: 24,
  /** Cells and listed words of all pages together, which stay in memory until the answer is sent. */
  answerItems: 30_000,
  slots: 10_000,
  columns: 100,
  words: 40_000,
  /** The area of all their boxes at the model's type size, which bounds the work of placing them. */
  wordPixels: 20_000_000,
  /** These bound the search for a receipt's sums: words on a page, lines in all, and characters in one. */
  receiptWords: 3000,
  receiptLines: 2000,
  receiptLineLength: 500,
  ocrReplyBytes: 8 * 2 ** 20,
} as const;
