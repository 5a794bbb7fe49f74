import { crc32, deflateSync } from "node:zlib";
import sharp from "sharp";
import { expect, test } from "vitest";
import { Random } from "../../scripts/synth/random.ts";
import { readPng } from "../../src/file/png.ts";
import { probe } from "../../src/file/probe.ts";
import { greyFromRgba } from "../../src/image/bitmap.ts";

const random = new Random(1);
const noise = (length) => Buffer.from(Array.from({ length }, () => random.integer(0, 255)));
const word = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

/** Random rows under random filters. Some rows are all 0, which is the transparent colour. */
function randomPng(width, height, colourType, samples, depth, interlace, keyed) {
  const passes = interlace ? ["0088", "4088", "0448", "2044", "0224", "1022", "0112"] : ["0011"];
  const rows = passes.flatMap((pass) => {
    const [left, top, across, down] = [...pass].map(Number);
    const bytes = Math.ceil((Math.ceil((width - left) / across) * samples * depth) / 8);
    return Array.from({ length: bytes > 0 ? Math.ceil((height - top) / down) : 0 }, (_, row) =>
      row % 4 === 1 ? Buffer.alloc(1 + bytes) : Buffer.of(random.integer(0, 4), ...noise(bytes)),
    );
  });
  const indexed = colourType === 3;
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.of(...word(width), ...word(height), depth, colourType, 0, 0, interlace)),
    ...(indexed ? [chunk("PLTE", noise(3 << depth))] : []),
    ...(keyed
      ? [chunk("tRNS", indexed ? noise(1 << (depth - 1)) : Buffer.alloc(2 * samples))]
      : []),
    chunk("IDAT", deflateSync(Buffer.concat(rows))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

test.each([
  ["grey", 0, 1, [1, 2, 4, 8, 16]],
  ["RGB", 2, 3, [8, 16]],
  ["palette", 3, 1, [1, 2, 4, 8]],
  ["grey and alpha", 4, 2, [8, 16]],
  ["RGBA", 6, 4, [8, 16]],
])("every kind of %s PNG reads as libvips reads it", async (_, colourType, samples, depths) => {
  for (const depth of depths) {
    for (let variant = 0; variant < 8; variant++) {
      const [width, height] = variant & 1 ? [37, 21] : [3, 2];
      const keyed = variant & 4 && colourType < 4;
      const file = randomPng(width, height, colourType, samples, depth, (variant >> 1) & 1, keyed);
      const { pixels } = readPng(file, probe(file)).bitmap;
      const rgba = await sharp(file).toColourspace("srgb").ensureAlpha().raw().toBuffer();
      // Light print is put over black.
      const errors = [255, 0].map((backdrop) =>
        Math.max(
          ...greyFromRgba(rgba, width, height, backdrop).pixels.map((grey, at) =>
            Math.abs(grey - pixels[at]),
          ),
        ),
      );
      expect(Math.min(...errors), `depth ${depth}, variant ${variant}`).toBeLessThanOrEqual(2);
    }
  }
});
