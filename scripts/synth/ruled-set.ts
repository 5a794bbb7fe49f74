// Writes a labelled set of fully ruled tables of up to 200 × 30 into a folder, for `npm run eval`.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toHtml } from "../../src/formats/html.ts";
import { drawStyle } from "./families.ts";
import { inventSheet } from "./invent.ts";
import type { Frame } from "./paint.ts";
import { picture, RULED } from "./plain.ts";
import { Random } from "./random.ts";
import { render } from "./render.ts";

const TABLES = 100;
/** In square ems: about what the service's limit on a table allows. */
const MAX_AREA = 50_000;
const FRAME: Frame = { left: 8, top: 8, right: 8, bottom: 8, tilt: 0, slivers: [false, false] };

const folder = process.argv[2];
mkdirSync(folder, { recursive: true });
// Training shards have positive seeds.
const random = new Random(-1);
const labels: string[] = [];
while (labels.length < TABLES) {
  const sheet = inventSheet(random, Math.round(random.logBetween(5, 198)), random.integer(3, 30));
  const size = random.between(10, 13);
  const style = { ...drawStyle(random, "office"), ...RULED, outerRules: true, size };
  const { bitmap, cells, headerRows } = render(random, sheet, style, FRAME);
  if (bitmap.pixels.length > MAX_AREA * size ** 2 || bitmap.height > 450 * size) continue;
  const image = `${labels.length}.png`;
  await picture(bitmap).png().toFile(join(folder, image));
  labels.push(
    JSON.stringify({
      id: image,
      image,
      html: toHtml({ rows: sheet.slots.length, headerRows, cells }),
    }),
  );
}
writeFileSync(join(folder, "labels.jsonl"), `${labels.join("\n")}\n`);
