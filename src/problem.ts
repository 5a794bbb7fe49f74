/** Each code is stable and is listed in docs/api.md. */
export const PROBLEMS = {
  bad_request: { status: 400, title: "Malformed request" },
  bad_option: { status: 400, title: "Bad option" },
  bad_words: { status: 400, title: "Unreadable words" },
  empty_file: { status: 400, title: "No file" },
  unauthorized: { status: 401, title: "Missing or wrong key" },
  not_found: { status: 404, title: "No such route" },
  no_such_table: { status: 404, title: "No such table" },
  body_too_large: { status: 413, title: "Request too large" },
  too_many_pixels: { status: 413, title: "Image too large" },
  table_too_large: { status: 413, title: "Table too large" },
  unsupported_file: { status: 415, title: "Not a supported image" },
  damaged_file: { status: 422, title: "Damaged file" },
  internal: { status: 500, title: "Internal error" },
  ocr_failed: { status: 502, title: "OCR failed" },
  not_configured: { status: 503, title: "Deployment not configured" },
  busy: { status: 503, title: "Too busy" },
  ocr_timeout: { status: 504, title: "OCR timed out" },
} as const;

export type ProblemCode = keyof typeof PROBLEMS;

/** A failure that is safe to show to the caller. Its message names the cause and the cure. */
export class Problem extends Error {
  readonly code: ProblemCode;

  constructor(code: ProblemCode, detail: string, options?: ErrorOptions) {
    super(detail, options);
    this.name = "Problem";
    this.code = code;
  }
}
