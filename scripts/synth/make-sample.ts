// Draws the README's sample image and the web page's.
import { fileURLToPath } from "node:url";
import { type Canvas, createCanvas, GlobalFonts, loadImage } from "@napi-rs/canvas";
import sharp from "sharp";
import type { Bitmap } from "../../src/image/bitmap.ts";
import { type Look, picture, plainTable, RULED, SAMPLE_ROWS } from "./plain.ts";

const SAMPLES = "src/web/public/samples";
const FEW_GREYS = { palette: true, colours: 16, dither: 0 };

for (const name of ["DejaVuSansMono", "DejaVuSerif", "DejaVuSerif-Bold"]) {
  const path = fileURLToPath(import.meta.resolve(`dejavu-fonts-ttf/ttf/${name}.ttf`));
  GlobalFonts.registerFromPath(path, name);
}

const rowsOf = (...lines: string[]): string[][] => lines.map((line) => line.split("|"));
const table = (rows: string[][], look: Look): Bitmap => plainTable(rows, look).bitmap;

const FERRIES = rowsOf(
  "Route|Departs|Minutes|Fare|<",
  "^|^|^|Adult|Child",
  "North Isle|07:15|45|12.50|6.25",
  "^|13:40|45|12.50|6.25",
  "Seal Point|09:05|70|18.00|9.00",
  "^|16:20|75|21.40|10.70",
  "Old Harbour|11:30|25|7.80|3.90",
);
const TREES = rowsOf(
  "Species|Planted|Survived|Height (m)",
  "Alder|420|391|2.35",
  "Birch|365|322|2.80",
  "Hazel|280|264|1.45",
  "Oak|510|438|1.20",
  "Rowan|195|183|1.95",
);
const COSTS = rowsOf(
  "Work|Hours|Cost",
  "Fencing|164|4,920.00",
  "Planting|238|5,950.00",
  "Weeding|96|2,160.00",
);
const RECEIPT = [
  "     HARBOUR BAKERY",
  "     12 Quay Street",
  "",
  "2026-03-14         08:42",
  "",
  "2 x Flat white      6.80",
  "Almond croissant    3.45",
  "Sourdough loaf      4.90",
  "Orange juice        3.25",
  "",
  "Subtotal           18.40",
  "Tax 5%              0.92",
  "TOTAL EUR          19.32",
  "",
  "       Thank you",
];

function receiptPhoto(): Canvas {
  const canvas = createCanvas(760, 900);
  const context = canvas.getContext("2d");
  context.fillStyle = "#6d7f86";
  context.fillRect(0, 0, 760, 900);
  context.translate(380, 450);
  context.rotate(-0.06);
  const light = context.createLinearGradient(-250, -360, 250, 360);
  light.addColorStop(0, "#fbf9f3");
  light.addColorStop(1, "#d9d5cb");
  Object.assign(context, { fillStyle: light, shadowColor: "#0008", shadowBlur: 18 });
  context.fillRect(-250, -360, 500, 720);
  Object.assign(context, { fillStyle: "#2b2b30", shadowBlur: 0, font: "29px DejaVuSansMono" });
  for (const [line, text] of RECEIPT.entries()) context.fillText(text, -210, -285 + 42 * line);
  return canvas;
}

async function reportPage(): Promise<Canvas> {
  const canvas = createCanvas(1190, 1684);
  const context = canvas.getContext("2d");
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  let top = 130;
  const write = (font: string, ...lines: string[]): void => {
    Object.assign(context, { fillStyle: "black", font, textBaseline: "top" });
    for (const [line, text] of lines.entries()) context.fillText(text, 130, top + 36 * line);
    top += 36 * lines.length + 36;
  };
  const place = async (bitmap: Bitmap): Promise<void> => {
    const image = await loadImage(await picture(bitmap).png().toBuffer());
    context.drawImage(image, Math.round((canvas.width - bitmap.width) / 2), top);
    top += bitmap.height + 48;
  };
  const [heading, prose] = ["40px DejaVuSerif-Bold", "23px DejaVuSerif"];
  write(heading, "Woodland report, third year");
  write(
    prose,
    "The lower field was planted with five native species, in rows two metres",
    "apart. Each tree was counted and measured again in the autumn. Nine in ten",
    "have survived, and most of the losses were in the dry strip by the road.",
  );
  await place(table(TREES, { size: 24, gutter: 4 }));
  write(
    prose,
    "Deer got in twice before the fence was raised, which explains the slow start",
    "of the oaks. The work on the fence was the only cost that had not been",
    "planned, and it was met from the money set aside for a second pond.",
  );
  await place(table(COSTS, { ...RULED, size: 24, gutter: 6 }));
  write(
    prose,
    "Next year the gaps will be filled with hazel and rowan, which have done best",
    "on the thin soil. The guards can come off the birches in the spring.",
  );
  return canvas;
}

await picture(table(SAMPLE_ROWS, { headerRows: 2 }))
  .png({ palette: true })
  .toFile("docs/sample.png");

const large = { size: 28, margin: 28 };
await picture(table(FERRIES, { ...RULED, ...large, headerRows: 2 }))
  .png(FEW_GREYS)
  .toFile(`${SAMPLES}/ruled.png`);
await picture(
  table(SAMPLE_ROWS, {
    ...large,
    headerRows: 2,
    outerRules: false,
    rowRules: "none",
    groupRules: "none",
  }),
)
  .png(FEW_GREYS)
  .toFile(`${SAMPLES}/borderless.png`);
await sharp(await receiptPhoto().encode("png"))
  .blur(0.6)
  .jpeg({ quality: 70 })
  .toFile(`${SAMPLES}/receipt.jpg`);
await sharp(await (await reportPage()).encode("png"))
  .png(FEW_GREYS)
  .toFile(`${SAMPLES}/page.png`);
