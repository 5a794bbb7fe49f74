import { encode } from "fast-png";
import { type Bitmap, blankBitmap, paste } from "../../image/bitmap.ts";
import { scaling } from "../../image/geometry.ts";
import { rescale } from "../../image/resize.ts";
import { glyphHeight } from "../../image/type-size.ts";
import { LIMITS } from "../../limits.ts";
import { Problem } from "../../problem.ts";
import { mapWords, type Reader, wordsSchema } from "../word.ts";
import { azure } from "./azure.ts";
import { google } from "./google.ts";
import { native } from "./native.ts";
import { paddlex } from "./paddlex.ts";
import { type Provider, parseReply } from "./provider.ts";
import { send } from "./send.ts";
import { textract } from "./textract.ts";

export const PROVIDERS = { native, paddlex, google, azure, textract };
export type ProviderName = keyof typeof PROVIDERS;

export interface Endpoint {
  provider: ProviderName;
  url: string | undefined;
  key: string;
  timeoutMs: number;
}

export function remoteReader(endpoint: Endpoint): Reader {
  const provider = PROVIDERS[endpoint.provider];
  const url = endpoint.url ?? provider.defaultUrl;
  if (!url)
    throw new Problem(
      "not_configured",
      `Set OCR_URL to the address of the ${endpoint.provider} service.`,
    );
  return {
    // The address stays out of answers, because it may hold a secret.
    name: endpoint.provider,
    version: `${endpoint.provider} ${url}`,
    async read(bitmap) {
      // Our own upright bitmap, unlike the upload, leaves no doubt about what the boxes refer to.
      const { png, scaled, sent } = prepare(bitmap, provider.needs);
      const reply = await send(
        provider,
        () => provider.request(png, url, endpoint.key),
        endpoint.timeoutMs,
      );
      return mapWords(
        parseReply(wordsSchema, provider.words(reply, sent)),
        scaling(scaled, bitmap),
      );
    },
  };
}

/** Scales the image, and pads it at the right and the bottom, until the service will take it. */
function prepare(
  bitmap: Bitmap,
  needs: Provider["needs"] = {},
): { png: Uint8Array<ArrayBuffer>; scaled: Bitmap; sent: Bitmap } {
  const { minGlyph, minSide = 1, maxSide = Infinity, maxBytes = Infinity } = needs;
  let scale = Math.min(
    minGlyph ? Math.max(1, minGlyph / (glyphHeight(bitmap) ?? minGlyph)) : 1,
    maxSide / Math.max(bitmap.width, bitmap.height),
    Math.max(1, Math.sqrt(LIMITS.workingPixels / bitmap.pixels.length)),
  );
  for (; ; scale *= 0.8) {
    const scaled = rescale(bitmap, scale);
    const sent = blankBitmap(
      Math.max(minSide, scaled.width),
      Math.max(minSide, scaled.height),
      255,
    );
    paste(sent, scaled, 0, 0);
    const png = encode({ ...sent, data: sent.pixels, channels: 1 }) as Uint8Array<ArrayBuffer>;
    if (png.length <= maxBytes) return { png, scaled, sent };
  }
}
