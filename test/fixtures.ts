import { picture, plainTable, SAMPLE_ROWS } from "../scripts/synth/plain.ts";
import { blankBitmap, paste } from "../src/image/bitmap.ts";

export { picture };
export const png = (bitmap) => picture(bitmap).png().toBuffer();
export const wordsOf = (table) => table.cells.flatMap((cell) => cell.words);

export const sample = plainTable(SAMPLE_ROWS, { headerRows: 2 });
export const SAMPLE_CSV = [
  "Region,2025,,2026,",
  ",Units,Revenue,Units,Revenue",
  'North,"1,204","18,560.00","1,388","21,904.50"',
  'South,986,"14,790.25","1,012","15,180.00"',
  'East,"2,317","34,755.00","2,095","31,425.75"',
  'West,743,"11,145.50",860,"12,900.00"',
  'Total,"5,250","79,250.75","5,355","81,410.25"',
  "",
].join("\r\n");

/** The sample under a caption. */
export function captioned() {
  const caption = plainTable([["Table 2. Sales in each region, before tax"]], {
    outerRules: false,
    rowRules: "none",
    headerRows: 0,
    wrapWidth: 40,
    margin: 0,
  }).bitmap;
  const page = blankBitmap(sample.bitmap.width, caption.height + sample.bitmap.height, 255);
  paste(page, caption, 0, 0);
  paste(page, sample.bitmap, 0, caption.height);
  return page;
}
