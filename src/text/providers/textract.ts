import { base64 } from "@scure/base";
import { AwsClient } from "aws4fetch";
import * as z from "zod/mini";
import { Problem } from "../../problem.ts";
import { type Provider, parseReply } from "./provider.ts";

const replySchema = z.object({ Blocks: z.array(z.looseObject({ BlockType: z.string() })) });
const wordSchema = z.object({
  Text: z.string(),
  Confidence: z.number(),
  // In shares of the image's sides.
  Geometry: z.object({
    BoundingBox: z.object({
      Left: z.number(),
      Top: z.number(),
      Width: z.number(),
      Height: z.number(),
    }),
  }),
});
const errorSchema = z.object({ __type: z.string() });

/** AWS Textract's DetectDocumentText. The address names the region. */
export const textract: Provider = {
  needs: { minGlyph: 15, maxSide: 10_000, maxBytes: 5_000_000 },
  request(png, url, key) {
    const [accessKeyId, secretAccessKey, sessionToken] = key.split(":");
    if (!secretAccessKey) {
      throw new Problem(
        "not_configured",
        "For Textract, set OCR_KEY to <access key id>:<secret access key>.",
      );
    }
    return new AwsClient({ accessKeyId, secretAccessKey, sessionToken, service: "textract" }).sign(
      url,
      {
        method: "POST",
        body: JSON.stringify({ Document: { Bytes: base64.encode(png) } }),
        headers: {
          "Content-Type": "application/x-amz-json-1.1",
          "X-Amz-Target": "Textract.DetectDocumentText",
        },
      },
    );
  },
  // Throttling comes as a 400 or a 500, and is told by its name.
  statusOf: (status, reply) =>
    /ProvisionedThroughputExceeded|Throttling/.test(errorSchema.safeParse(reply).data?.__type ?? "")
      ? 429
      : status,
  words: (reply, { width, height }) =>
    parseReply(replySchema, reply)
      .Blocks.filter((block) => block.BlockType === "WORD")
      .map((block) => {
        const { Text, Confidence, Geometry } = parseReply(wordSchema, block);
        const { Left, Top, Width, Height } = Geometry.BoundingBox;
        return {
          text: Text,
          box: [Left * width, Top * height, (Left + Width) * width, (Top + Height) * height],
          confidence: Confidence / 100,
        };
      }),
};
