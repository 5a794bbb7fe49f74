/** Each code is stable and is listed in docs/api.md. */
export const PROBLEMS = {
  bad_request: { status: 400, title: "Malformed request" },
  bad_option: { status: 400, title: "Bad option" },
  bad_words: { status: 400, title: "Unreadable words" },
  empty_file: { status: 400, title: "No file" },
  unauthorized: { status: 401, title: "Missing or wrong key" },
  challenge_failed: { status: 401, title: "Challenge not passed" },
  request_timeout: { status: 408, title: "Upload stalled" },
  not_found: { status: 404, title: "No such route" },
  no_such_table: { status: 404, title: "No such table" },
  body_too_large: { status: 413, title: "Request too large" },
  too_many_pixels: { status: 413, title: "Image too large" },
  too_many_pages: { status: 413, title: "Too many pages" },
  table_too_large: { status: 413, title: "Table too large" },
  unsupported_file: { status: 415, title: "Not a supported image or PDF" },
  damaged_file: { status: 422, title: "Damaged file" },
  locked_file: { status: 422, title: "Locked PDF" },
  rate_limited: { status: 429, title: "Too many requests" },
  internal: { status: 500, title: "Internal error" },
  ocr_failed: { status: 502, title: "OCR failed" },
  not_configured: { status: 503, title: "Deployment not configured" },
  busy: { status: 503, title: "Too busy" },
  ocr_timeout: { status: 504, title: "OCR timed out" },
} as const;

export type ProblemCode = keyof typeof PROBLEMS;

type Facts = Partial<Record<"page" | "pageCount" | "maxPages", number>>;

/** A failure that is safe to show to the caller. Its message names the cause and the cure. */
export class Problem extends Error {
  readonly code: ProblemCode;
  /** Further members of the answer, such as the page at fault. */
  readonly facts: Facts;

  constructor(code: ProblemCode, detail: string, options?: ErrorOptions & { facts?: Facts }) {
    super(detail, options);
    this.name = "Problem";
    this.code = code;
    this.facts = options?.facts ?? {};
  }
}
