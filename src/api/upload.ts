import { formatOf } from "../file/probe.ts";
import { Problem } from "../problem.ts";
import { parseWords } from "../text/caller-words.ts";
import type { Word } from "../text/word.ts";
import { type Field, type Options, parseOptions } from "./options.ts";

export interface Upload {
  file: Uint8Array;
  words: Word[] | null;
  options: Options;
}

export async function readUpload(request: Request): Promise<Upload> {
  const fields = await fieldsOf(await request.bytes(), request.headers.get("Content-Type") ?? "");
  const [file, words] = ["file", "words"].map((wanted) => {
    const values = fields.filter(([name]) => name === wanted);
    if (values.length > 1)
      throw new Problem("bad_request", `The request has more than one "${wanted}". Send one.`);
    return values[0]?.[1];
  });
  const others = fields.filter(([name]) => name !== "file" && name !== "words");
  const options = parseOptions(new URL(request.url).searchParams, others);
  // A form sends an empty part for a file that was not chosen.
  const given = words instanceof Blob ? await words.text() : words;
  return {
    file: await bytesOf(file),
    words: given == null || given === "" ? null : parseWords(given),
    options,
  };
}

async function fieldsOf(body: Uint8Array, contentType: string): Promise<Field[]> {
  // An image is an image whatever the header says: curl calls it a form.
  if (body.length > 0 && formatOf(body) === null) {
    if (/^multipart\/form-data/i.test(contentType)) {
      const form = new Response(body, { headers: { "Content-Type": contentType } }).formData();
      return [...(await form.catch(() => malformed("multipart form data")))];
    }
    if (
      /^application\/json/i.test(contentType) ||
      /^\s*\{\s*"/.test(new TextDecoder().decode(body.subarray(0, 64)))
    ) {
      const json: unknown = await new Response(body).json().catch(() => malformed("JSON"));
      return Object.entries(json ?? {});
    }
  }
  return [["file", body]];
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
