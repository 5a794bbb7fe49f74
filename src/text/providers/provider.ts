import type * as z from "zod/mini";
import type { Size } from "../../image/bitmap.ts";
import { validate } from "../../validate.ts";
import type { Word } from "../word.ts";

/** One OCR service's dialect. */
export interface Provider {
  defaultUrl?: string;
  /** What the service asks of an image, in pixels and bytes. */
  needs?: { minGlyph?: number; minSide?: number; maxSide?: number; maxBytes?: number };
  request(png: Uint8Array<ArrayBuffer>, url: string, key: string): Request | Promise<Request>;
  /** The HTTP status that a reply stands for, where the service sends another. */
  statusOf?(status: number, reply: unknown): number;
  /** In pixels of the image that was sent. */
  words(reply: unknown, image: Size): Word[];
}

export function parseReply<T>(schema: z.ZodMiniType<T>, reply: unknown): T {
  return validate(schema, reply, "ocr_failed", "The OCR service's reply");
}

export function postJson(
  url: string | URL,
  body: unknown,
  headers: Record<string, string>,
): Request {
  return new Request(url, {
    method: "POST",
    body: JSON.stringify(body),
    headers: { "Content-Type": "application/json", ...headers },
  });
}

export const bearer = (key: string): Record<string, string> =>
  key ? { Authorization: `Bearer ${key}` } : {};
