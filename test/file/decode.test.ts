import { readFileSync } from "node:fs";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { bmp, HEIC } from "../../scripts/bench/files.ts";
import { Random } from "../../scripts/synth/random.ts";
import { probe } from "../../src/file/probe.ts";
import { rasterFiles } from "../../src/file/raster.ts";
import { tiffPages } from "../../src/file/tiff.ts";
import { rescale } from "../../src/image/resize.ts";
import { Problem } from "../../src/problem.ts";
import { LIBRARIES, nodeRuntime } from "../../wasm/node.ts";
import { picture, png, sample } from "../fixtures.ts";

const { bitmap } = sample;
const { width, height } = bitmap;
const clean = await png(bitmap);

function onTransparency(grey) {
  const data = Buffer.from([...bitmap.pixels].flatMap((pixel) => [grey, grey, grey, 255 - pixel]));
  return sharp(data, { raw: { width, height, channels: 4 } });
}

function meanError(page, expected = bitmap.pixels) {
  expect([page.width, page.height, page.bitmap.width, page.bitmap.height]).toEqual([
    width,
    height,
    width,
    height,
  ]);
  return (
    expected.reduce((sum, grey, at) => sum + Math.abs(grey - page.bitmap.pixels[at]), 0) /
    expected.length
  );
}

/** How a camera stores an upright picture under each EXIF orientation: a turn, then a mirror. */
const STORED = {
  2: [0, true],
  3: [180, false],
  4: [180, true],
  5: [90, true],
  6: [270, false],
  7: [270, true],
  8: [90, false],
};

describe.each([
  ["Photon first", nodeRuntime().decode],
  ["the raster Worker's decoders", rasterFiles(LIBRARIES).decode],
])("%s", (_, decoder) => {
  const decode = async (bytes) => decoder(bytes, probe(bytes));

  test.each([
    ["grey PNG", () => sharp(clean).toColourspace("b-w").png()],
    ["palette PNG", () => sharp(clean).png({ palette: true })],
    ["16-bit PNG", () => sharp(clean).toColourspace("rgb16").png()],
    ["interlaced PNG", () => sharp(clean).png({ progressive: true })],
    ["black on a transparent PNG", () => onTransparency(0).png()],
    ["a transparent palette PNG", () => onTransparency(0).png({ palette: true })],
    ["JPEG", () => sharp(clean).jpeg({ quality: 95 })],
    ["grey JPEG", () => sharp(clean).toColourspace("b-w").jpeg({ quality: 95 })],
    ["progressive JPEG", () => sharp(clean).jpeg({ quality: 95, progressive: true })],
    ["CMYK JPEG", () => sharp(clean).toColourspace("cmyk").jpeg({ quality: 95 })],
    ["WebP", () => sharp(clean).webp({ quality: 95 })],
    ["black on a transparent WebP", () => onTransparency(0).webp({ lossless: true })],
    [
      "interlaced 16-bit grey and alpha",
      () => onTransparency(0).toColourspace("grey16").png({ progressive: true }),
    ],
    ["PNG with every filter", () => sharp(clean).png({ adaptiveFiltering: true })],
    ["4-bit PNG", () => sharp(clean).png({ colours: 16, dither: 0 })],
    ["GIF", () => sharp(clean).gif()],
    ["BMP", () => ({ toBuffer: () => bmp(sharp(clean)) })],
    ["LZW TIFF", () => sharp(clean).tiff({ compression: "lzw" })],
    ["JPEG in TIFF", () => sharp(clean).tiff({ quality: 95 })],
    ["black on a transparent TIFF", () => onTransparency(0).tiff({ compression: "deflate" })],
  ])("reads %s as the clean picture", async (_, make) => {
    expect(meanError(await decode(await make().toBuffer()))).toBeLessThan(3);
  });

  test("puts white print on transparency over black", async () => {
    const page = await decode(await onTransparency(255).png().toBuffer());
    expect(
      meanError(
        page,
        bitmap.pixels.map((grey) => 255 - grey),
      ),
    ).toBeLessThan(1);
  });

  test.each(["jpeg", "png", "webp", "tiff"])(
    "applies every EXIF orientation of a %s",
    async (format) => {
      for (const [orientation, [turn, mirror]] of Object.entries(STORED)) {
        const turned = await sharp(clean).rotate(turn).toBuffer();
        const stored = sharp(turned)
          .flop(mirror)
          .withMetadata({ orientation: Number(orientation) });
        const bytes = await stored
          .toFormat(format, format === "png" ? {} : { quality: 95 })
          .toBuffer();
        expect(meanError(await decode(bytes)), `orientation ${orientation}`).toBeLessThan(3);
      }
    },
  );

  test("ignores what a phone appends to a JPEG", async () => {
    const bytes = Buffer.concat([
      await sharp(clean).jpeg({ quality: 95 }).toBuffer(),
      Buffer.alloc(999, 0xff),
    ]);
    expect(meanError(await decode(bytes))).toBeLessThan(3);
  });

  test.each(["jpeg", "png", "webp", "gif", "tiff"])(
    "refuses a cut %s, and then reads a whole one",
    async (format) => {
      const whole = await sharp(clean)
        .toFormat(format, format === "png" ? {} : { quality: 95 })
        .toBuffer();
      for (const length of [14, 40, whole.length >> 1, whole.length - 40]) {
        await expect(decode(whole.subarray(0, length))).rejects.toMatchObject({
          code: "damaged_file",
        });
      }
      expect(meanError(await decode(whole))).toBeLessThan(3);
    },
  );

  test("a file with changed bytes decodes or is refused with a reason", async () => {
    const random = new Random(5);
    for (const format of ["jpeg", "png", "webp", "gif", "tiff"]) {
      const whole = await sharp(clean).toFormat(format).toBuffer();
      for (let round = 0; round < 15; round++) {
        const bytes = Buffer.from(whole);
        bytes[Math.floor(random.logBetween(1, bytes.length))] = random.integer(0, 255);
        const outcome = await decode(bytes).catch((error) => error);
        expect(
          outcome instanceof Problem || outcome.bitmap?.pixels.length > 0,
          String(outcome),
        ).toBe(true);
      }
    }
  });
});

const { decode, open } = rasterFiles(LIBRARIES);

test.each([
  ["strips", {}],
  ["tiles", { tile: true, tileWidth: 256, tileHeight: 128 }],
])("a large TIFF in %s is read in bands, and its bytes are left alone", async (_, options) => {
  const large = picture(rescale(bitmap, 6.5));
  const bytes = await large
    .clone()
    .tiff({ compression: "lzw", ...options })
    .toBuffer();
  const before = Buffer.from(bytes);
  expect(probe(bytes).frame.bandRows).toBeLessThan(3 * height);
  const { pixels } = (await decode(bytes, probe(bytes))).bitmap;
  expect((await large.extractChannel(0).raw().toBuffer()).equals(pixels)).toBe(true);
  expect(bytes.equals(before)).toBe(true);
});

test.each([true, false])(
  "each turned page of a fax in single strips is read, white as 0: %s",
  async (miniswhite) => {
    const pages = [0, 1].map((page) =>
      bitmap.pixels.map((grey) => (grey > 100 + 60 * page ? 255 : 0)),
    );
    const stored = pages.map((pixels) =>
      picture({ width, height, pixels }).rotate(180).png().toBuffer(),
    );
    const bytes = await sharp(await Promise.all(stored), { join: { animated: true } })
      .toColourspace("b-w")
      .tiff({ compression: "ccittfax4", bitdepth: 1, miniswhite })
      .toBuffer();
    for (const { frame } of tiffPages(bytes)) bytes[frame.orientationAt] = 3;
    expect(probe(bytes).frame.isBilevelStrip).toBe(true);
    const document = await open(bytes);
    for (const [at, pixels] of pages.entries())
      expect(meanError(await document.page(at + 1), pixels)).toBe(0);
  },
);

test("a TIFF whose pages run in a circle is damaged", async () => {
  const bytes = await sharp(clean).tiff().toBuffer();
  const directory = bytes.readUInt32LE(4);
  bytes.writeUInt32LE(directory, directory + 2 + 12 * bytes.readUInt16LE(directory));
  await expect(open(bytes)).rejects.toMatchObject({ code: "damaged_file" });
});

test("a cut BMP or HEIC is damaged", async () => {
  for (const whole of [await bmp(sharp(clean)), readFileSync(HEIC)]) {
    const bytes = whole.subarray(0, whole.length - 2000);
    await expect(decode(bytes, probe(bytes))).rejects.toMatchObject({ code: "damaged_file" });
  }
});

test("only our formats are known", async () => {
  const others = [
    await sharp(clean).resize(32).avif({ effort: 0 }).toBuffer(),
    Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'),
    Buffer.from("BMW sales by region, 2026"),
  ];
  for (const bytes of others) expect(() => probe(bytes)).toThrow(/is not a JPEG, PNG/);
});

test("too many pixels are refused from the header", async () => {
  const gif = await sharp(clean).gif().toBuffer();
  gif.writeUInt32LE(6000 + (4000 << 16), 6);
  const jpeg = await sharp(clean)
    .jpeg({ progressive: true, chromaSubsampling: "4:4:4" })
    .toBuffer();
  jpeg.writeUInt32BE(6000 + (4000 << 16), jpeg.indexOf(Buffer.from([0xff, 0xc2])) + 5);
  for (const bytes of [gif, jpeg])
    expect(() => probe(bytes)).toThrow(/6000 × 4000 pixels; the limit .* 1\d.* baseline JPEG/);
  const png = Buffer.from(clean);
  png.writeUInt32BE(9000, 16);
  png.writeUInt32BE(9000, 20);
  expect(() => probe(png)).toThrow(/the limit for this file is 64 megapixels/);
});

test("a header that understates its picture meets the cap on memory, and poisons nothing", async () => {
  const gif = await sharp(clean).gif().toBuffer();
  const lying = Buffer.from(gif);
  const frame = lying.indexOf(Buffer.from([0x2c, 0, 0, 0, 0]));
  lying.writeUInt32LE(9000 + (9000 << 16), frame + 5);
  await expect(decode(lying, probe(lying))).rejects.toThrow(/takes more than 100 MB/);
  expect(meanError(await decode(gif, probe(gif)))).toBeLessThan(1);
});

test("a failed start and a trap each cost one file", async () => {
  const faults = ["start", "trap"];
  let starts = 0;
  const flaky = rasterFiles({
    ...LIBRARIES,
    async magick() {
      const fault = faults[starts++];
      if (fault === "start") throw new Error("no memory");
      const reader = await LIBRARIES.magick();
      const trap = () => {
        throw new WebAssembly.RuntimeError("unreachable");
      };
      return fault === "trap" ? { ...reader, read: trap } : reader;
    },
  });
  const gif = await sharp(clean).gif().toBuffer();
  const outcomes = await Promise.allSettled([1, 2, 3, 4].map(() => flaky.decode(gif, probe(gif))));
  expect(
    outcomes.map(({ reason, value }) => reason?.code ?? reason?.message ?? value.width),
  ).toEqual(["no memory", "damaged_file", width, width]);
  expect(starts).toBe(3);
});
