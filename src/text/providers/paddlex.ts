import { base64 } from "@scure/base";
import * as z from "zod/mini";
import { boxSchema } from "../word.ts";
import { bearer, type Provider, parseReply, postJson } from "./provider.ts";

const lines = z
  .object({
    rec_texts: z.array(z.string()),
    rec_scores: z.array(z.number()),
    rec_boxes: z.array(boxSchema),
  })
  .check(
    z.refine(
      (own) => own.rec_boxes.length === own.rec_texts.length,
      "expected a box for each text",
    ),
  );
const replySchema = z.object({
  result: z.object({ ocrResults: z.tuple([z.object({ prunedResult: lines })]) }),
});

/** PaddleOCR 3 and PaddleX serving, at `/ocr`. */
export const paddlex: Provider = {
  needs: { maxSide: 4000 },
  request: (png, url, key) =>
    postJson(
      url,
      // Both preprocessing steps are on by default, and the boxes would refer to their output.
      {
        file: base64.encode(png),
        fileType: 1,
        useDocOrientationClassify: false,
        useDocUnwarping: false,
        visualize: false,
      },
      bearer(key),
    ),
  words(reply) {
    const { rec_texts, rec_scores, rec_boxes } = parseReply(replySchema, reply).result.ocrResults[0]
      .prunedResult;
    return rec_texts.map((text, line) => ({
      text,
      box: rec_boxes[line],
      confidence: rec_scores[line],
    }));
  },
};
