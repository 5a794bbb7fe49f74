import {
  ColorSpace,
  ConfigurationFiles,
  type IMagickImage,
  ImageMagick,
  initializeImageMagick,
  MagickFormat,
  MagickReadSettings,
} from "@imagemagick/magick-wasm";
import { type Bitmap, blankBitmap, greyFromRgba, paste } from "../image/bitmap.ts";
import { resize } from "../image/resize.ts";
import { LIMITS } from "../limits.ts";
import { type Decoder, pageOf } from "./page.ts";
import { damaged } from "./probe.ts";

const FORMATS = { png: MagickFormat.Png, jpeg: MagickFormat.Jpeg, webp: MagickFormat.WebP };
/** Pixels copied out of WASM at a time. */
const BAND_PIXELS = 250_000;

/** ImageMagick has a hundred coders, and only ours may run. */
const POLICY = `<policymap>
  <policy domain="delegate" rights="none" pattern="*"/>
  <policy domain="coder" rights="none" pattern="*"/>
  <policy domain="coder" rights="read" pattern="{PNG,JPEG,WEBP}"/>
  <policy domain="resource" name="disk" value="0"/>
</policymap>`;

export async function loadMagick(wasm: WebAssembly.Module): Promise<Decoder> {
  const configuration = ConfigurationFiles.default;
  configuration.policy.data = POLICY;
  await initializeImageMagick(wasm, configuration);
  return async (bytes, header) => {
    const settings = new MagickReadSettings({
      format: FORMATS[header.format],
      frameIndex: 0,
      frameCount: 1,
    });
    // libjpeg scales by eighths as it decodes, so that a large photo is never whole in memory.
    const eighths = Math.floor(
      8 * Math.sqrt(LIMITS.workingPixels / (header.width * header.height)),
    );
    if (header.format === "jpeg" && eighths < 8) {
      const [width, height] = [header.width, header.height].map((side) =>
        Math.floor((side * eighths) / 8),
      );
      settings.setDefine(MagickFormat.Jpeg, "size", `${width}x${height}`);
    }
    try {
      return ImageMagick.read(bytes, settings, (image) => {
        if (image.colorSpace === ColorSpace.CMYK) image.colorSpace = ColorSpace.sRGB;
        const orientation = header.orientation ?? image.orientation;
        return pageOf({ ...header, orientation }, (backdrop) => flatten(image, backdrop));
      });
    } catch (error) {
      throw damaged(header.format, error);
    }
  };
}

/** Grey at the working size, band by band, so that no second copy of a large picture is made. */
function flatten(image: IMagickImage, backdrop: number): Bitmap {
  const { width, height } = image;
  const scale = Math.min(1, Math.sqrt(LIMITS.workingPixels / (width * height)));
  const bitmap = blankBitmap(Math.ceil(scale * width), Math.ceil(scale * height));
  const band = Math.ceil(BAND_PIXELS / bitmap.width);
  image.getPixels((pixels) => {
    for (let top = 0; top < bitmap.height; top += band) {
      const rows = Math.min(band, bitmap.height - top);
      const [from, to] = [top, top + rows].map((y) => Math.round((y * height) / bitmap.height));
      const rgba = pixels.toByteArray(0, from, width, to - from, "RGBA");
      if (!rgba) throw new Error("ImageMagick gave no pixels");
      paste(
        bitmap,
        resize(greyFromRgba(rgba, width, to - from, backdrop), bitmap.width, rows),
        0,
        top,
      );
    }
  });
  return bitmap;
}
