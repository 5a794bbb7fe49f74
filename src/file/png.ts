// Reads a PNG row by row. Every library at hand holds the whole picture, and ImageMagick holds a
// transparent one twice, which at 12 MP leaves no room for the file.
import { Unzlib } from "fflate";
import { blankBitmap, greyFromRgba, type Size } from "../image/bitmap.ts";
import { latin1 } from "./format.ts";
import { bandsOf, type Page, type Part, pageOf } from "./page.ts";
import type { Header } from "./probe.ts";

/** By colour type: grey, RGB, palette, grey and alpha, RGBA. */
const SAMPLES: Record<number, number> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
const PALETTE = 3;
/** Each pass's first column and row, and its steps across and down. */
// biome-ignore format: a table
const ADAM7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];
/** Compressed bytes given at a time. They can inflate a thousandfold. */
const PUSH_BYTES = 4096;

interface Png extends Size {
  depth: number;
  colourType: number;
  interlaced: boolean;
  /** Red, green and blue for each index. */
  palette?: Uint8Array;
  /** Each index's opacity, or without a palette the one colour that is transparent. */
  transparency?: Uint8Array;
  bytes: Uint8Array;
}

export function readPng(bytes: Uint8Array, header: Header): Page {
  const { width, height } = header;
  const [depth, colourType, , , interlace] = bytes.subarray(24, 29);
  if (!SAMPLES[colourType] || ![1, 2, 4, 8, 16].includes(depth)) throw new Error("No such PNG");
  const png: Png = { width, height, depth, colourType, interlaced: interlace === 1, bytes };
  for (const { type, data, isIntact } of chunksOf(bytes)) {
    if (type === "PLTE") png.palette = data;
    if (type === "tRNS") png.transparency = data;
    // Readers pass over a wrong checksum on an optional chunk, whose name starts in lower case.
    if (type < "a" && !isIntact()) throw new Error(`The ${type} chunk is corrupt`);
  }
  return pageOf(header, { width, height, parts: (backdrop) => partsOf(png, backdrop) });
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/** Throws where the file ends before its last chunk. */
function* chunksOf(
  bytes: Uint8Array,
): Generator<{ type: string; data: Uint8Array; isIntact(): boolean }> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 8, type = ""; type !== "IEND"; ) {
    const [start, end] = [at + 4, at + 8 + view.getUint32(at)];
    const isIntact = (): boolean => {
      let crc = -1;
      for (let own = start; own < end; own++)
        crc = CRC_TABLE[(crc ^ bytes[own]) & 255] ^ (crc >>> 8);
      return ~crc === stated;
    };
    const stated = view.getInt32(end);
    type = latin1(bytes.subarray(start, start + 4));
    yield { type, data: bytes.subarray(start + 4, end), isIntact };
    at = end + 4;
  }
}

function* inflated(bytes: Uint8Array): Generator<Uint8Array> {
  const pieces: Uint8Array[] = [];
  const inflater = new Unzlib((piece) => pieces.push(piece));
  for (const { type, data } of chunksOf(bytes)) {
    for (let at = 0; type === "IDAT" && at < data.length; at += PUSH_BYTES) {
      inflater.push(data.subarray(at, at + PUSH_BYTES));
      yield* pieces.splice(0);
    }
  }
}

/** Returns a function that fills its argument with the next bytes. */
function readerOf(pieces: Iterator<Uint8Array>): (target: Uint8Array) => void {
  let piece: Uint8Array = new Uint8Array();
  return (target) => {
    for (let filled = 0; filled < target.length; ) {
      if (piece.length === 0) piece = pieces.next().value;
      if (!piece) throw new Error("The PNG has too few rows");
      const taken = piece.subarray(0, target.length - filled);
      target.set(taken, filled);
      filled += taken.length;
      piece = piece.subarray(taken.length);
    }
  };
}

function* partsOf(png: Png, backdrop: number): Generator<Part> {
  const { width, height } = png;
  const read = readerOf(inflated(png.bytes));
  if (!png.interlaced) {
    const nextRow = rowReader(png, width, read, backdrop);
    for (const [top, rows] of bandsOf(png)) {
      const bitmap = blankBitmap(width, rows);
      for (let y = 0; y < rows; y++) bitmap.pixels.set(nextRow(), y * width);
      yield { bitmap, left: 0, top };
    }
    return;
  }
  // No row is whole before the last pass.
  const pixels = new Uint8Array(width * height);
  for (const [left, top, across, down] of ADAM7.filter(([left]) => left < width)) {
    const nextRow = rowReader(png, Math.ceil((width - left) / across), read, backdrop);
    for (let y = top; y < height; y += down) {
      const row = nextRow();
      for (let x = 0; x < row.length; x++) pixels[y * width + left + x * across] = row[x];
    }
  }
  for (const [top, rows] of bandsOf(png))
    yield { bitmap: { width, height: rows, pixels: pixels.subarray(top * width) }, left: 0, top };
}

/** Returns a function that gives the next row in grey. */
function rowReader(
  png: Png,
  width: number,
  read: (target: Uint8Array) => void,
  backdrop: number,
): () => Uint8Array {
  const bits = png.depth * SAMPLES[png.colourType];
  // Each starts with the byte that names its filter.
  let [row, above] = [0, 1].map(() => new Uint8Array(1 + Math.ceil((width * bits) / 8)));
  const rgba = new Uint8Array(4 * width);
  // Where a byte holds whole pixels, the greys of all 256 bytes are worked out once.
  const perByte = 8 / bits;
  const everyByte = new Uint8Array(256).map((_, byte) => byte);
  const greys =
    bits <= 8 &&
    greyFromRgba(
      toRgba(png, everyByte, new Uint8Array(4 * 256 * perByte)),
      256 * perByte,
      1,
      backdrop,
    ).pixels;
  const pixels = new Uint8Array(width);
  return () => {
    [row, above] = [above, row];
    read(row);
    unfilter(row[0], row.subarray(1), above.subarray(1), Math.ceil(bits / 8));
    if (!greys) return greyFromRgba(toRgba(png, row.subarray(1), rgba), width, 1, backdrop).pixels;
    const shift = Math.log2(perByte);
    for (let x = 0; x < width; x++)
      pixels[x] = greys[(row[1 + (x >> shift)] << shift) | (x & (perByte - 1))];
    return pixels;
  };
}

/** Filters 1 to 4 predict a byte from the left, from above, from their mean and as Paeth does. */
function unfilter(filter: number, row: Uint8Array, above: Uint8Array, step: number): void {
  if (filter > 4) throw new Error("No such PNG filter");
  for (let at = 0; filter > 0 && at < row.length; at++) {
    const left = at < step ? 0 : row[at - step];
    const up = above[at];
    if (filter < 4) {
      row[at] += filter === 1 ? left : filter === 2 ? up : (left + up) >> 1;
      continue;
    }
    const corner = at < step ? 0 : above[at - step];
    const toLeft = Math.abs(up - corner);
    const toUp = Math.abs(left - corner);
    const toCorner = Math.abs(left + up - 2 * corner);
    row[at] += toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner;
  }
}

function toRgba(png: Png, row: Uint8Array, rgba: Uint8Array): Uint8Array {
  const { depth, colourType, palette = [], transparency } = png;
  const samples = SAMPLES[colourType];
  if (samples === 4 && depth === 8) return row;
  if (samples === 3 && depth === 8 && !transparency) {
    for (let from = 0, at = 0; at < rgba.length; from += 3, at += 4) {
      rgba[at] = row[from];
      rgba[at + 1] = row[from + 1];
      rgba[at + 2] = row[from + 2];
      rgba[at + 3] = 255;
    }
    return rgba;
  }
  const most = 2 ** depth - 1;
  const toByte = 255 / most;
  const sampleAt = (at: number): number => {
    if (depth >= 8) return depth === 8 ? row[at] : (row[2 * at] << 8) | row[2 * at + 1];
    return (row[(at * depth) >> 3] >> (8 - depth - ((at * depth) & 7))) & most;
  };
  for (let x = 0, at = 0; at < rgba.length; x += samples, at += 4) {
    const index = colourType === PALETTE ? sampleAt(x) : -1;
    let keyed = transparency !== undefined;
    for (let channel = 0; channel < 3; channel++) {
      const own = samples < 3 ? 0 : channel;
      const sample = sampleAt(x + own);
      rgba[at + channel] = index < 0 ? sample * toByte + 0.5 : palette[3 * index + channel];
      if (transparency)
        keyed &&= sample === ((transparency[2 * own] << 8) | transparency[2 * own + 1]);
    }
    if (index >= 0) rgba[at + 3] = transparency?.[index] ?? 255;
    else if (samples % 2 === 0) rgba[at + 3] = sampleAt(x + samples - 1) * toByte + 0.5;
    else rgba[at + 3] = keyed ? 0 : 255;
  }
  return rgba;
}
