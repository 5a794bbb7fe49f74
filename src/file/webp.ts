import { latin1 } from "./format.ts";
import { exifOrientation } from "./tiff.ts";

/** The first chunk of that name. */
export function webpChunk(bytes: Uint8Array, name: string): Uint8Array | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 12; at + 8 <= bytes.length; ) {
    const length = view.getUint32(at + 4, true);
    if (latin1(bytes.subarray(at, at + 4)) === name) return bytes.subarray(at + 8, at + 8 + length);
    at += 8 + length + (length % 2);
  }
  return undefined;
}

export function webpOrientation(bytes: Uint8Array): number | undefined {
  const exif = webpChunk(bytes, "EXIF");
  return exif && exifOrientation(exif);
}
