import { formatOf } from "../file/probe.ts";
import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";
import { parseWords } from "../text/caller-words.ts";
import type { Word } from "../text/word.ts";
import { type Field, type Options, parseOptions } from "./options.ts";
import { TOKEN_FIELD } from "./turnstile.ts";

export interface Upload {
  file: Uint8Array;
  /** As a form gives it. Anything may be in it. */
  fileName: string | undefined;
  words: Word[] | null;
  options: Options;
  /** Turnstile's. */
  token: unknown;
}

const NOT_OPTIONS = ["file", "words", TOKEN_FIELD];
// A few megabytes of `[{},{},…]` parse into hundreds, so what a parser would build is counted first.
const MAX_FIELDS = 100;
const MAX_MARKS = 15 * LIMITS.words;
const MAX_CHARACTERS = 25 * LIMITS.words;
/** Each starts a value of JSON, a field of TSV or a tag of hOCR. */
const MARKS = /[[{,\t<]/g;
/** Each starts a word of hOCR or a row of TSV, which has rows for lines and blocks too. */
const [HOCR_WORDS, TSV_ROWS] = [/ocrx_word/g, /[\r\n]+/g];

export async function parseUpload(
  request: Request,
  body: Uint8Array<ArrayBuffer>,
): Promise<Upload> {
  const fields = await fieldsOf(body, request.headers.get("Content-Type") ?? "");
  if (fields.length > MAX_FIELDS) throw tooManyFields();
  const [file, words, token] = NOT_OPTIONS.map((wanted) => {
    const values = fields.filter(([name]) => name === wanted);
    if (values.length > 1)
      throw new Problem("bad_request", `The request has more than one "${wanted}". Send one.`);
    return values[0]?.[1];
  });
  const others = fields.filter(([name]) => !NOT_OPTIONS.includes(name));
  return {
    options: parseOptions(new URL(request.url).searchParams, others),
    file: await bytesOf(file),
    fileName: file instanceof File ? file.name : undefined,
    words: wordsOf(words instanceof Blob ? await words.text() : words),
    token,
  };
}

/**
 * The content outranks the header: curl calls both an image and JSON a form. A body that is parsed
 * is emptied as soon as it is copied, since an isolate has no room for many copies.
 */
async function fieldsOf(body: Uint8Array<ArrayBuffer>, contentType: string): Promise<Field[]> {
  if (body.length === 0 || formatOf(body) !== null) return [["file", body]];
  if (/^multipart\/form-data/i.test(contentType)) {
    if (boundariesIn(body) > MAX_FIELDS) throw tooManyFields();
    const form = new Response(body, { headers: { "Content-Type": contentType } });
    body.buffer.transfer(0);
    return [...(await form.formData().catch(() => malformed("multipart form data")))];
  }
  const start = new TextDecoder().decode(body.subarray(0, 64));
  if (/^application\/json/i.test(contentType) || /^\s*\{\s*"/.test(start)) {
    const text = new TextDecoder().decode(body);
    body.buffer.transfer(0);
    const json = parseJson(text);
    if (typeof json !== "object" || json === null || Array.isArray(json))
      malformed('JSON with a "file" key');
    return Object.entries(json);
  }
  return [["file", body]];
}

function boundariesIn(body: Uint8Array): number {
  const [lineFeed, dash] = [10, 45];
  let count = 0;
  for (let at = body.indexOf(lineFeed); at >= 0; at = body.indexOf(lineFeed, at + 1)) {
    if (body[at + 1] === dash && body[at + 2] === dash) count++;
  }
  return count;
}

function parseJson(text: string): unknown {
  checkCount(text, MARKS, MAX_MARKS);
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function checkCount(text: string, pattern: RegExp, limit: number): void {
  let count = 0;
  for (const _ of text.matchAll(pattern)) if (++count > limit) throw tooManyWords();
}

function wordsOf(given: unknown): Word[] | null {
  // A form sends an empty part for a file that was not chosen.
  if (given == null || given === "") return null;
  const list = typeof given === "string" ? parseJson(given) : given;
  if (typeof given === "string" && list === undefined)
    checkCount(given, /^\s*</.test(given) ? HOCR_WORDS : TSV_ROWS, 2 * LIMITS.words);
  if (Array.isArray(list) && list.length > LIMITS.words) throw tooManyWords();
  const words = parseWords(Array.isArray(list) ? list : given);
  if (words.reduce((sum, { text }) => sum + text.length, 0) > MAX_CHARACTERS) throw tooManyWords();
  return words;
}

function tooManyWords(): Problem {
  return new Problem(
    "body_too_large",
    `The request holds more than ${LIMITS.words} words or ${MAX_CHARACTERS} characters of them. Send fewer.`,
  );
}

function tooManyFields(): Problem {
  return new Problem(
    "bad_request",
    `The request has more than ${MAX_FIELDS} fields. Send only the file, its words and options.`,
  );
}

function malformed(kind: string): never {
  throw new Problem(
    "bad_request",
    `The body is not valid ${kind}. Check how the request is built.`,
  );
}

async function bytesOf(file: unknown): Promise<Uint8Array> {
  if (file instanceof Uint8Array) return file;
  if (file instanceof Blob) return file.bytes();
  if (typeof file !== "string") {
    throw new Problem("empty_file", 'The request has no "file". Send the image under that name.');
  }
  try {
    return Uint8Array.fromBase64(file.replace(/^data:[^,]*;base64,/i, ""));
  } catch {
    throw new Problem(
      "bad_request",
      '"file" must be the image itself, as a file, base64 or a data: URL. Addresses are not fetched.',
    );
  }
}
