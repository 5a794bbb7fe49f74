import {
  ColorSpace,
  type IMagickImage,
  MagickFormat,
  MagickImage,
  MagickReadSettings,
} from "@imagemagick/magick-wasm";
import { greyFromRgba } from "../image/bitmap.ts";
import { bandsOf, type Page, type Part, pageOf } from "./page.ts";
import { jpegEighths } from "./pixel-limit.ts";
import type { Header } from "./probe.ts";
import { tiffBands } from "./tiff.ts";

/** ImageMagick has a hundred coders, and only ours may run. */
export const POLICY = `<policymap>
  <policy domain="delegate" rights="none" pattern="*"/>
  <policy domain="coder" rights="none" pattern="*"/>
  <policy domain="coder" rights="read" pattern="{JPEG,GIF,BMP,TIFF}"/>
  <policy domain="resource" name="disk" value="0"/>
</policymap>`;

/** `path` names these very bytes in ImageMagick's own file system. */
export function readImage(path: string, bytes: Uint8Array, header: Header): Page {
  const { format, width, height, frame } = header;
  const settings = new MagickReadSettings({ frameIndex: frame?.index ?? 0, frameCount: 1 });
  const eighths = format === "jpeg" ? jpegEighths(bytes, header) : 8;
  if (eighths < 8) {
    const size = [width, height].map((side) => Math.floor((side * eighths) / 8));
    settings.setDefine(MagickFormat.Jpeg, "size", size.join("x"));
  }
  const image = MagickImage.create();
  const read = (): void => {
    image.read(`${format}:${path}`, settings);
    if (image.colorSpace === ColorSpace.CMYK) image.colorSpace = ColorSpace.sRGB;
  };
  if (!frame) read();
  function* parts(backdrop: number): Generator<Part> {
    if (!frame) return yield* bands(image, 0, backdrop);
    for (const top of tiffBands(bytes, height, frame)) {
      read();
      yield* bands(image, top, backdrop);
    }
  }
  const decoded = frame ? header : image;
  const page = pageOf(header, { width: decoded.width, height: decoded.height, parts });
  image.dispose();
  return page;
}

function* bands(image: IMagickImage, above: number, backdrop: number): Generator<Part> {
  for (const [top, rows] of bandsOf(image)) {
    const rgba = image.getPixels((pixels) => pixels.toByteArray(0, top, image.width, rows, "RGBA"));
    if (!rgba) throw new Error("ImageMagick gave no pixels");
    yield { bitmap: greyFromRgba(rgba, image.width, rows, backdrop), left: 0, top: above + top };
  }
}
