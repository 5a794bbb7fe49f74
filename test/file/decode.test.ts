import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { Random } from "../../scripts/synth/random.ts";
import { probe } from "../../src/file/probe.ts";
import { Problem } from "../../src/problem.ts";
import { magick, nodeRuntime } from "../../wasm/node.ts";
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
  ["ImageMagick", await magick()],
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

  test.each(["jpeg", "png", "webp"])("applies every EXIF orientation of a %s", async (format) => {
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
  });

  test("ignores what a phone appends to a JPEG", async () => {
    const bytes = Buffer.concat([
      await sharp(clean).jpeg({ quality: 95 }).toBuffer(),
      Buffer.alloc(999, 0xff),
    ]);
    expect(meanError(await decode(bytes))).toBeLessThan(3);
  });

  test.each(["jpeg", "png", "webp"])(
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
    for (const format of ["jpeg", "png", "webp"]) {
      const whole = await sharp(clean).toFormat(format).toBuffer();
      for (let round = 0; round < 40; round++) {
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

test("too many pixels are refused from the header", async () => {
  const large = (format, options?) =>
    picture({ width: 1, height: 1, pixels: new Uint8Array(1) })
      .resize(6000, 3200)
      .toFormat(format, options)
      .toBuffer();
  for (const bytes of [
    await large("png"),
    await large("webp", { effort: 0 }),
    await large("jpeg", { progressive: true }),
  ]) {
    expect(() => probe(bytes)).toThrow(/6000 × 3200 pixels; the limit .* 1\d(\.\d)? megapixels/);
  }
  expect(probe(await large("jpeg"))).toMatchObject({ width: 6000, height: 3200 });
});
