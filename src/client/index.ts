// `edgetab/client`: calls a deployment, from a browser or from Node.
import { checkFileSize } from "../library/file-size.ts";
import type { ExtractOptions } from "../library/options.ts";
import { PROBLEMS, Problem } from "../problem.ts";
import type { Extraction, Receipt } from "../table.ts";
import { restore, shrink } from "./shrink.ts";

export type { ProblemCode } from "../problem.ts";
export type { Cell, Extraction, Receipt, Table } from "../table.ts";
export { Problem };

export interface ClientOptions extends ExtractOptions {
  /** The deployment, as `https://edgetab.example.com`, with its path if it is mounted under one. */
  url: string | URL;
  /** One of its API keys. Anyone can read a key in a public page. */
  key?: string;
  /** Turnstile's token, where the deployment asks for one. It works once. */
  turnstileToken?: string;
  /** How often to try again, as late as it asks, when the deployment is busy or limits the rate. */
  retries?: number;
  signal?: AbortSignal;
}

/** Finds the tables in an image or a PDF. A refusal is thrown as a `Problem`. */
export function extractTables(file: Blob, options: ClientOptions): Promise<Extraction> {
  return extract("tables", file, options);
}

/** As `extractTables`, and adds `receipt`, which is null when the file is not one. */
export function extractReceipt(
  file: Blob,
  options: ClientOptions,
): Promise<Extraction & { receipt: Receipt | null }> {
  return extract("receipts", file, options);
}

async function extract<Answer extends Extraction>(
  route: "tables" | "receipts",
  file: Blob,
  { url, key, turnstileToken, retries = 0, signal, ...options }: ClientOptions,
): Promise<Answer> {
  // The caller's words are in the pixels of the original.
  const shrunk = options.words ? null : await shrink(file);
  const sent = shrunk?.file ?? file;
  checkFileSize(sent.size);
  const body = new FormData();
  body.set("file", sent, "file");
  const fields = { ...options, "cf-turnstile-response": turnstileToken };
  for (const [name, value] of Object.entries(fields)) {
    if (value != null) body.set(name, Array.isArray(value) ? JSON.stringify(value) : String(value));
  }
  const address = `${String(url).replace(/\/+$/, "")}/v1/${route}`;
  const headers = new Headers(key ? { Authorization: `Bearer ${key}` } : {});
  const answer = await post<Answer>(address, { method: "POST", body, headers, signal }, retries);
  if (shrunk) restore(answer, shrunk.original);
  return answer;
}

const PASSING = ["rate_limited", "busy"];
const LONGEST_WAIT_SECONDS = 60;

async function post<Answer>(address: string, init: RequestInit, retries: number): Promise<Answer> {
  const reply = await fetch(address, init).catch((cause: unknown) => {
    init.signal?.throwIfAborted();
    // A browser hides whether it was the origin that was refused.
    const suspects = "location" in globalThis ? "ALLOWED_ORIGINS" : "the address";
    throw new Error(`${address} could not be reached. Check the connection and ${suspects}.`, {
      cause,
    });
  });
  const json = await reply.json().catch(() => init.signal?.throwIfAborted());
  if (reply.ok && Array.isArray(json?.tables)) return json;
  if (!Object.hasOwn(PROBLEMS, json?.code)) {
    throw new Error(`${address} answered ${reply.status}, but not as edgetab does.`);
  }
  const { type, title, status, code, detail, ...facts } = json;
  if (retries <= 0 || !PASSING.includes(code)) throw new Problem(code, detail, { facts });
  const seconds = Math.min(Number(reply.headers.get("Retry-After")) || 1, LONGEST_WAIT_SECONDS);
  await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  return post(address, init, retries - 1);
}
