import { PhotonImage } from "@cf-wasm/photon";
import { greyFromRgba } from "../image/bitmap.ts";
import { type Decoder, pageOf } from "./page.ts";

/** Photon takes about 11 bytes a pixel and never gives them back. */
const MAX_PIXELS = 1_300_000;
const MAX_BYTES = 2 ** 21;
/** A bad file makes Photon panic, which leaks all that it held. After this many it is left alone. */
const MAX_PANICS = 2;

let panics = 0;

/** Decodes small PNG and JPEG files in place, which is quickest, and passes the rest on. */
export function withPhoton(general: Decoder): Decoder {
  return async (bytes, header) => {
    const { format, width, height } = header;
    const small = width * height <= MAX_PIXELS && bytes.length <= MAX_BYTES;
    const common = format === "png" || format === "jpeg";
    if (!common || !small || panics >= MAX_PANICS) return general(bytes, header);
    let image: PhotonImage;
    try {
      image = PhotonImage.new_from_byteslice(bytes);
    } catch {
      panics++;
      return general(bytes, header);
    }
    const rgba = image.get_raw_pixels();
    image.free();
    return pageOf(header, {
      width,
      height,
      parts: (backdrop) => [
        { bitmap: greyFromRgba(rgba, width, height, backdrop), left: 0, top: 0 },
      ],
    });
  };
}
