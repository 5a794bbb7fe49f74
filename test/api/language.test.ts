import { expect, test } from "vitest";
import { plainTable } from "../../scripts/synth/plain.ts";
import { png } from "../fixtures.ts";
import { workers } from "./workers.ts";

const { post } = await workers({ OPEN_ACCESS: "true", OCR_LANGUAGE: "ell" });

test("another script takes only a setting", async () => {
  const rows = [
    ["Προϊόν", "Ποσότητα", "Τιμή"],
    ["Γάλα", "12", "1,50"],
    ["Φρέσκο ψωμί", "30", "2,40"],
    ["Μήλα", "25", "3,20"],
  ];
  const { bitmap, html } = plainTable(rows, { size: 24 });
  expect(await (await post(await png(bitmap))).json()).toMatchObject({
    tables: [{ html }],
    ocr: "tesseract-ell",
  });
});
