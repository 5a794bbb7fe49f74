// Runs where PP-OCR's weights can be had: from the hub, or from the folder in OCR_MODEL_DIR.
import { describe, expect, test } from "vitest";
import { figureRows, plainTable } from "../../scripts/synth/plain.ts";
import { chooseOcr } from "../../src/library/ocr-files.ts";
import { captioned, png, SAMPLE_CSV, sample } from "../fixtures.ts";
import { workers } from "./workers.ts";

const { manifest } = await chooseOcr(process.env);

describe.runIf(manifest.engine === "paddle")("the OCR Worker with PP-OCR", async () => {
  const { post } =
    manifest.engine === "paddle"
      ? await workers({ OPEN_ACCESS: "true", OCR_ENGINE: "paddle" })
      : {};

  test("reads a table and names itself", async () => {
    const response = await post(await png(sample.bitmap), "format=csv");
    expect([response.headers.get("X-OCR-Engine"), await response.text()]).toEqual([
      manifest.name,
      SAMPLE_CSV,
    ]);
  });

  test("keeps signs, points and lone digits", async () => {
    const rows = figureRows(5, 3).map((row, at) =>
      at ? row.with(1, String(at)).with(2, `-${row[2]}`) : row,
    );
    const { bitmap, html } = plainTable(rows);
    expect((await (await post(await png(bitmap))).json()).tables[0].html).toBe(html);
  });

  test("finds text outside the table with its detector", async () => {
    const { pages } = await (await post(await png(captioned()), "include=words")).json();
    expect(pages[0].words.map(({ text }) => text).join(" ")).toMatch(
      /North.*Table 2\. Sales in each region/,
    );
  });
});
