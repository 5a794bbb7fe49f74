import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, onTestFinished, test } from "vitest";

const onPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

/** A browser that is named is never skipped, even if it is missing. */
const executablePath =
  process.env.CHROMIUM ||
  ["chromium", "chromium-browser", "google-chrome"].map(onPath).find(Boolean);

const browser = executablePath && (await chromium.launch({ executablePath }));
if (browser) afterAll(() => browser.close());
else console.warn("Browser tests are skipped. Install Chromium, or name it in CHROMIUM.");

export const browserTest = test.skipIf(!browser);

/** Opens a tab for one test, and records what it requests and what it reports as errors. */
export async function open(url, options = {}) {
  const context = await browser.newContext(options);
  onTestFinished(() => context.close());
  context.setDefaultTimeout(45_000);
  const page = await context.newPage();
  const [requests, faults] = [[], []];
  page.on("request", (request) => requests.push(request.url()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
  await page.goto(String(url));
  return { page, requests, faults };
}

export const upload = (buffer, name = "table.png") => ({ name, mimeType: "", buffer });
