import * as z from "zod/mini";
import { hullOf } from "../../image/geometry.ts";
import { type Provider, parseReply } from "./provider.ts";

const word = z.object({
  text: z.string(),
  boundingPolygon: z.array(z.object({ x: z.number(), y: z.number() })).check(z.minLength(1)),
  confidence: z.number(),
});
const replySchema = z.object({
  readResult: z.object({
    blocks: z.array(z.object({ lines: z.array(z.object({ words: z.array(word) })) })),
  }),
});

/** Azure AI Vision's Image Analysis 4.0. The address is the resource's endpoint. */
export const azure: Provider = {
  needs: { minSide: 51, maxSide: 15_999, maxBytes: 20_000_000 },
  request: (png, url, key) =>
    new Request(
      `${url.replace(/\/$/, "")}/computervision/imageanalysis:analyze?api-version=2024-02-01&features=read`,
      {
        method: "POST",
        body: png,
        headers: { "Content-Type": "application/octet-stream", "Ocp-Apim-Subscription-Key": key },
      },
    ),
  words: (reply) =>
    parseReply(replySchema, reply)
      .readResult.blocks.flatMap(({ lines }) => lines.flatMap(({ words }) => words))
      .map(({ text, boundingPolygon, confidence }) => ({
        text,
        box: hullOf(boundingPolygon.map(({ x, y }) => [x, y])),
        confidence,
      })),
};
