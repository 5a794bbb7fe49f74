// Reads a HEIC through libheif's C interface, one tile at a time and only its brightness.
import type { MainModule as Heif } from "libheif-js/libheif-wasm/libheif.js";
import { blankBitmap, type Size } from "../image/bitmap.ts";
import { bandsOf, type Page, type Part, pageOf } from "./page.ts";

// Values and offsets from libheif's headers.
const AS_STORED = 99;
const CHANNEL = { luma: 0, green: 4, alpha: 6 };
const OPTION = { to8Bits: 20, strict: 21 };
/** Room for a `heif_error`, and after it for the largest result, a `heif_image_tiling`. */
const [ERROR_BYTES, RESULT_BYTES] = [16, 80];

/** Frees nothing when it throws, because the whole instance is then dropped. */
export function readHeic(heif: Heif, bytes: Uint8Array): Page {
  const status = heif._malloc(ERROR_BYTES + RESULT_BYTES + bytes.length);
  if (!status) throw new Error("libheif has no memory for the file");
  const result = status + ERROR_BYTES;
  const results = (): Uint32Array => {
    const code = heif.HEAPU32[status / 4];
    if (code !== 0) throw new Error(`libheif failed with code ${code}`);
    return heif.HEAPU32.slice(result / 4, (result + RESULT_BYTES) / 4);
  };
  const file = result + RESULT_BYTES;
  heif.HEAPU8.set(bytes, file);
  const context = heif._heif_context_alloc();
  heif._heif_context_read_from_memory_without_copy(status, context, file, bytes.length, 0);
  results();
  heif._heif_context_get_primary_image_handle(status, context, result);
  const [handle] = results();
  // Sizes and tiles are those of the upright picture: libheif turns and mirrors it.
  heif._heif_image_handle_get_image_tiling(status, handle, 1, result);
  const [, columns, rows, tileWidth, tileHeight, , , topOffset, leftOffset] = results();
  const width = heif._heif_image_handle_get_width(handle);
  const height = heif._heif_image_handle_get_height(handle);
  const options = heif._heif_decoding_options_alloc();
  heif.HEAPU8[options + OPTION.to8Bits] = 1;
  heif.HEAPU8[options + OPTION.strict] = 1;

  const stored =
    heif._heif_image_handle_get_ispe_width(handle) *
    heif._heif_image_handle_get_ispe_height(handle);
  // A cropped picture is decoded whole, because its tiles do not say where the crop lies.
  const inTiles = columns * rows > 1 && stored === width * height;
  // A turn moves the tiles' padding to the top or left. libheif's offsets say where, but not how much.
  const left = inTiles && leftOffset ? width - columns * tileWidth : 0;
  const top = inTiles && topOffset ? height - rows * tileHeight : 0;

  function* parts(backdrop: number): Generator<Part> {
    for (let tile = 0; tile < (inTiles ? columns * rows : 1); tile++) {
      const [column, row] = [tile % columns, Math.floor(tile / columns)];
      const request = [status, handle, result, AS_STORED, AS_STORED, options] as const;
      if (inTiles) heif._heif_image_handle_decode_image_tile(...request, column, row);
      else heif._heif_decode_image(...request);
      const [image] = results();
      const corner = [left + column * tileWidth, top + row * tileHeight];
      yield* bandsIn(planesOf(heif, image, result), corner, { width, height }, backdrop);
      heif._heif_image_release(image);
    }
  }

  const page = pageOf({ width, height }, { width, height, parts });
  heif._heif_decoding_options_free(options);
  heif._heif_image_handle_release(handle);
  heif._heif_context_free(context);
  heif._free(status);
  return page;
}

interface Plane extends Size {
  row(y: number): Uint8Array;
}

function planesOf(heif: Heif, image: number, scratch: number): { grey: Plane; alpha?: Plane } {
  const [luma, green, alpha] = Object.values(CHANNEL).map((channel): Plane | undefined => {
    const start = heif._heif_image_get_plane_readonly2(image, channel, scratch);
    const stride = heif.HEAPU32[scratch / 4];
    if (!start) return undefined;
    return {
      width: heif._heif_image_get_width(image, channel),
      height: heif._heif_image_get_height(image, channel),
      row: (y) => heif.HEAPU8.subarray(start + y * stride, start + (y + 1) * stride),
    };
  });
  const grey = luma ?? green;
  if (!grey) throw new Error("libheif gave no pixels");
  return { grey, alpha };
}

/** What of a tile lies inside the picture. */
function* bandsIn(
  { grey, alpha }: ReturnType<typeof planesOf>,
  [x, y]: number[],
  picture: Size,
  backdrop: number,
): Generator<Part> {
  const [left, top] = [Math.max(0, x), Math.max(0, y)];
  const width = Math.min(picture.width, x + grey.width) - left;
  const height = Math.min(picture.height, y + grey.height) - top;
  if (width <= 0) return;
  for (const [from, rows] of bandsOf({ width, height })) {
    const bitmap = blankBitmap(width, rows);
    for (let row = 0; row < rows; row++) {
      const [tones, opacities] = [grey, alpha].map((plane) =>
        plane?.row(top - y + from + row).subarray(left - x, left - x + width),
      ) as [Uint8Array, Uint8Array?];
      const flat = opacities
        ? tones.map((tone, at) => backdrop + ((tone - backdrop) * opacities[at]) / 255)
        : tones;
      bitmap.pixels.set(flat, row * width);
    }
    yield { bitmap, left, top: top + from };
  }
}
