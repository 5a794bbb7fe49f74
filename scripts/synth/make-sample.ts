// Draws the README's sample image.
import { picture, plainTable, SAMPLE_ROWS } from "./plain.ts";

await picture(plainTable(SAMPLE_ROWS, { headerRows: 2 }).bitmap)
  .png({ palette: true })
  .toFile("docs/sample.png");
