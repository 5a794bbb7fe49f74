// A TIFF's directories: its pages are counted, sized and cut into bands without a decoder.
import { damaged, latin1 } from "./format.ts";
import type { Header } from "./probe.ts";

// biome-ignore format: tag numbers of TIFF 6.0
const TAG = {
  kind: 254, width: 256, height: 257, bits: 258, compression: 259, photometric: 262, stripStarts: 273,
  orientation: 274, samples: 277, stripRows: 278, stripLengths: 279, xResolution: 282,
  yResolution: 283, planar: 284, tileWidth: 322, tileRows: 323, tileStarts: 324, tileLengths: 325,
};
/** Types of value. The one between them is a 32-bit LONG. */
const [SHORT, RATIONAL] = [3, 5];
const ENTRY_BYTES = 12;
/** Bits of `kind` that mark a thumbnail and a transparency mask. */
const NOT_A_PAGE = 0b101;
/** No scanner's pixels are longer than this, so a larger ratio is a wrong tag. */
const MAX_PIXEL_ASPECT = 4.2;

/** Pixels that ImageMagick gets at a time, where the file's strips or tiles allow. */
const BAND_PIXELS = 2_000_000;

/** A tag's first value, and where in the file its entry has the value or a pointer to it. */
type Tags = Partial<Record<number, { value: number; type: number; at: number }>> & {
  directory: number;
};

export interface TiffFrame {
  /** Among all the file's images, thumbnails included. */
  index: number;
  /** Where its directory starts, and where in that its orientation is. */
  directory: number;
  orientationAt?: number;
  /** Black and white in one strip, as faxes and many scans are. */
  isBilevelStrip: boolean;
  bandRows: number;
  /** Of a band, while it is decoded. */
  bytesPerPixel: number;
  /** Places in the file to overwrite for a band. */
  height: { at: number; isShort: boolean };
  /** Pointers to the lists of strips or tiles, and the bytes that a band takes up in each. */
  lists: { at: number; bandBytes: number }[];
}

/** Never empty. */
export function tiffPages(bytes: Uint8Array): Header[] {
  let directories: Tags[];
  try {
    directories = directoriesOf(bytes);
  } catch (error) {
    throw damaged("tiff", error);
  }
  const pages = directories.flatMap((tags, frame) =>
    (tags[TAG.kind]?.value ?? 0) & NOT_A_PAGE ? [] : [headerOf(tags, frame)],
  );
  if (pages.length === 0) throw damaged("tiff");
  return pages;
}

function headerOf(tags: Tags, index: number): Header {
  const value = (name: keyof typeof TAG, otherwise: number): number =>
    tags[TAG[name]]?.value ?? otherwise;
  const [width, height] = [value("width", 0), value("height", 0)];
  const [bits, samples] = [value("bits", 1), value("samples", 1)];
  const blockRows = Math.max(1, value("tileRows", value("stripRows", height)));
  const rowsOfBlocks = Math.max(1, Math.floor(BAND_PIXELS / width / blockRows));
  const blocks = rowsOfBlocks * Math.ceil(width / value("tileWidth", width));
  const lists = [TAG.stripStarts, TAG.stripLengths, TAG.tileStarts, TAG.tileLengths].flatMap(
    (tag) => tags[tag] ?? [],
  );
  const isPlain = value("photometric", 0) <= 2 && samples % 2 === 1;
  const isBilevelStrip =
    isPlain && bits * samples === 1 && blockRows >= height && !tags[TAG.tileWidth];
  // ImageMagick holds a compressed strip at four bytes a pixel, and colour twice over.
  const plainBytes = value("compression", 1) === 1 ? samples + 1 : samples === 1 ? 6 : 12;
  const bytesPerPixel = isBilevelStrip ? 1 / 4 : isPlain ? plainBytes : 12;
  const aspect = value("xResolution", 1) / value("yResolution", 1);
  return {
    format: "tiff",
    width,
    height,
    orientation: value("orientation", 1),
    pixelAspect: Math.max(aspect, 1 / aspect) <= MAX_PIXEL_ASPECT ? aspect : 1,
    frame: {
      index,
      directory: tags.directory,
      orientationAt: tags[TAG.orientation]?.at,
      isBilevelStrip,
      // Channels that are stored one after another have no bands.
      bandRows: value("planar", 1) === 1 ? Math.min(height, rowsOfBlocks * blockRows) : height,
      bytesPerPixel,
      height: { at: tags[TAG.height]?.at ?? 0, isShort: tags[TAG.height]?.type === SHORT },
      lists: lists.map(({ at, type }) => ({ at, bandBytes: blocks * (type === SHORT ? 2 : 4) })),
    },
  };
}

/**
 * Yields each band's first row while the page's directory describes that band alone, so that
 * ImageMagick never holds the whole page. The bytes are as they were when the loop ends.
 */
export function* tiffBands(bytes: Uint8Array, height: number, frame: TiffFrame): Generator<number> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const littleEndian = isLittleEndian(bytes);
  const pointers = frame.lists.map(({ at }) => view.getUint32(at, littleEndian));
  const describe = (band: number, rows: number): void => {
    view[frame.height.isShort ? "setUint16" : "setUint32"](frame.height.at, rows, littleEndian);
    for (const [list, { at, bandBytes }] of frame.lists.entries())
      view.setUint32(at, pointers[list] + band * bandBytes, littleEndian);
  };
  try {
    for (let top = 0; top < height; top += frame.bandRows) {
      describe(top / frame.bandRows, Math.min(frame.bandRows, height - top));
      yield top;
    }
  } finally {
    describe(0, height);
  }
}

/** For a decoder that reads only a file's first page, and would turn it a second time. */
export function putFirst(bytes: Uint8Array, { directory, orientationAt }: TiffFrame): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  view.setUint32(4, directory, isLittleEndian(bytes));
  if (orientationAt) view.setUint16(orientationAt, 1, isLittleEndian(bytes));
}

/** EXIF is a TIFF without a picture. Browsers ignore one that is broken. */
export function exifOrientation(exif: Uint8Array): number | undefined {
  try {
    const [tags] = directoriesOf(exif.subarray(latin1(exif.subarray(0, 4)) === "Exif" ? 6 : 0));
    return tags[TAG.orientation]?.value;
  } catch {
    return undefined;
  }
}

const isLittleEndian = (bytes: Uint8Array): boolean => bytes[0] === 0x49;

/** A `RangeError` means that the file is cut short. */
function directoriesOf(bytes: Uint8Array): Tags[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const littleEndian = isLittleEndian(bytes);
  const short = (at: number): number => view.getUint16(at, littleEndian);
  const long = (at: number): number => view.getUint32(at, littleEndian);
  const wanted = new Set(Object.values(TAG));
  const directories: Tags[] = [];
  let unread = bytes.length;
  for (let at = long(4); at !== 0; at = long(at)) {
    const end = at + 2 + ENTRY_BYTES * short(at);
    // Directories that hold more than the file does overlap or run in a circle.
    unread -= end + 4 - at;
    if (unread < 0 || directories.length > 0xffff) throw new RangeError("endless directories");
    const tags: Tags = { directory: at };
    for (at += 2; at < end; at += ENTRY_BYTES) {
      const [tag, type, count] = [short(at), short(at + 2), long(at + 4)];
      if (!wanted.has(tag) || type < SHORT || type > RATIONAL) continue;
      const first = type === RATIONAL || count > (type === SHORT ? 2 : 1) ? long(at + 8) : at + 8;
      const whole = type === SHORT ? short(first) : long(first);
      tags[tag] = { value: type === RATIONAL ? whole / long(first + 4) : whole, type, at: at + 8 };
    }
    directories.push(tags);
  }
  return directories;
}
