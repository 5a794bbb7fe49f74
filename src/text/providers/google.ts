import { base64 } from "@scure/base";
import * as z from "zod/mini";
import { hullOf, type Point } from "../../image/geometry.ts";
import type { Word } from "../word.ts";
import { type Provider, parseReply, postJson } from "./provider.ts";

// Protobuf's JSON leaves out zeros and empty lists.
const list = <T extends z.ZodMiniType>(item: T): z.ZodMiniDefault<z.ZodMiniArray<T>> =>
  z._default(z.array(item), []);
const coordinate = z._default(z.number(), 0);
const word = z.object({
  boundingBox: z.object({
    vertices: z.array(z.object({ x: coordinate, y: coordinate })).check(z.minLength(1)),
  }),
  confidence: z.optional(z.number()),
  symbols: list(
    z.object({
      text: z._default(z.string(), ""),
      property: z.optional(
        z.object({ detectedBreak: z.optional(z.object({ type: z.optional(z.string()) })) }),
      ),
    }),
  ),
});
const pages = list(
  z.object({ blocks: list(z.object({ paragraphs: list(z.object({ words: list(word) })) })) }),
);
const replySchema = z.object({
  responses: z.tuple([z.object({ fullTextAnnotation: z.optional(z.object({ pages })) })]),
});
const errorSchema = z.object({
  responses: z.tuple([z.object({ error: z.object({ code: coordinate }) })]),
});

/** From google.rpc.Code: exhausted, then internal and unavailable. Any other code is a refusal. */
const STATUS_BY_CODE: Record<number, number> = { 8: 429, 13: 500, 14: 503 };

/** Google Cloud Vision's DOCUMENT_TEXT_DETECTION. */
export const google: Provider = {
  defaultUrl: "https://vision.googleapis.com/v1/images:annotate",
  // The JSON body may have 10 MB.
  needs: { maxBytes: 7_000_000 },
  request: (png, url, key) =>
    postJson(
      url,
      {
        requests: [
          {
            image: { content: base64.encode(png) },
            features: [{ type: "DOCUMENT_TEXT_DETECTION" }],
          },
        ],
      },
      { "x-goog-api-key": key },
    ),
  statusOf(status, reply) {
    const code = errorSchema.safeParse(reply).data?.responses[0].error.code;
    return code === undefined ? status : (STATUS_BY_CODE[code] ?? 400);
  },
  words(reply) {
    const blocks = parseReply(replySchema, reply).responses[0].fullTextAnnotation?.pages.flatMap(
      (page) => page.blocks,
    );
    return (blocks ?? [])
      .flatMap((block) => block.paragraphs)
      .flatMap(({ words }) => joinUnbroken(words));
  },
};

/** Punctuation is often a word of its own, so `1`, `,` and `204` are joined unless a break follows. */
function joinUnbroken(words: z.infer<typeof word>[]): Word[] {
  const breakAfter = (own: (typeof words)[number]): string | undefined =>
    own.symbols.at(-1)?.property?.detectedBreak?.type;
  const groups: (typeof words)[] = [];
  for (const [index, own] of words.entries()) {
    if (index === 0 || breakAfter(words[index - 1])) groups.push([]);
    groups[groups.length - 1].push(own);
  }
  return groups.map((group) => {
    const letters = group.flatMap(({ symbols }) => symbols.map(({ text }) => text));
    const known = group.flatMap(({ confidence }) => confidence ?? []);
    return {
      // A hyphen at the end of a line is reported as a break, not as a symbol.
      text: letters.join("") + (breakAfter(group[group.length - 1]) === "HYPHEN" ? "-" : ""),
      box: hullOf(
        group.flatMap(({ boundingBox }) => boundingBox.vertices.map(({ x, y }): Point => [x, y])),
      ),
      confidence: known.length > 0 ? Math.min(...known) : null,
    };
  });
}
