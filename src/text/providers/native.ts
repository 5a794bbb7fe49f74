import * as z from "zod/mini";
import { wordsSchema } from "../word.ts";
import { bearer, type Provider, parseReply } from "./provider.ts";

const replySchema = z.object({ words: wordsSchema });

/** Any service that takes an image and answers `{"words": [{"text", "box", "confidence"}]}`. */
export const native: Provider = {
  request: (png, url, key) =>
    new Request(url, {
      method: "POST",
      body: png,
      headers: { "Content-Type": "image/png", ...bearer(key) },
    }),
  words: (reply) => parseReply(replySchema, reply).words,
};
