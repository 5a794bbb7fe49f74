import { encode } from "fast-png";
import * as z from "zod/mini";
import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";
import { validate } from "../validate.ts";
import { type Reader, wordsSchema } from "./word.ts";

export interface Endpoint {
  url: string;
  key: string | undefined;
  timeoutMs: number;
}

const replySchema = z.object({ words: wordsSchema });

/** Any service that takes an image and answers `{"words": [{"text", "box", "confidence"}]}`. */
export function endpointReader({ url, key, timeoutMs }: Endpoint): Reader {
  return {
    // The address stays out of answers, because it may hold a secret.
    name: "endpoint",
    version: url,
    async read({ width, height, pixels }) {
      // Sending our own upright bitmap leaves no doubt about what the boxes refer to.
      const body = encode({ width, height, data: pixels, channels: 1 }) as Uint8Array<ArrayBuffer>;
      const headers = {
        "Content-Type": "image/png",
        ...(key ? { Authorization: `Bearer ${key}` } : {}),
      };
      const signal = AbortSignal.timeout(timeoutMs);
      try {
        // Following a redirect would hand the image and the key to another host.
        const reply = await fetch(url, {
          method: "POST",
          body,
          headers,
          signal,
          redirect: "manual",
        });
        if (!reply.ok) {
          await reply.body?.cancel();
          throw new Problem(
            "ocr_failed",
            `The OCR endpoint answered ${reply.status}. Check OCR_URL and OCR_KEY, or try again.`,
          );
        }
        return validate(
          replySchema,
          await boundedJson(reply),
          "ocr_failed",
          "The OCR endpoint's reply",
        ).words;
      } catch (error) {
        if (error instanceof Problem) throw error;
        throw signal.aborted
          ? new Problem(
              "ocr_timeout",
              `The OCR endpoint did not answer within ${timeoutMs} ms. Try again.`,
            )
          : new Problem(
              "ocr_failed",
              "The OCR endpoint gave no usable JSON. Check OCR_URL, or try again.",
            );
      }
    },
  };
}

function boundedJson(reply: Response): Promise<unknown> {
  let bytes = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (bytes > LIMITS.ocrReplyBytes) controller.error(new RangeError("Reply too long"));
      else controller.enqueue(chunk);
    },
  });
  return new Response(reply.body?.pipeThrough(bounded)).json();
}
