import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, onTestFinished } from "vitest";

const onPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

/** A named browser is never skipped, even if it is missing. */
export const CHROMIUM =
  process.env.CHROMIUM ||
  ["chromium", "chromium-browser", "google-chrome"].map(onPath).find(Boolean);

if (!CHROMIUM) console.warn("Browser tests are skipped. Install Chromium, or name it in CHROMIUM.");

/** Starts Chromium for the calling file. The function that it gives opens a tab for one test. */
export async function tabs() {
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  afterAll(() => browser.close());
  return async (url, options = {}) => {
    const context = await browser.newContext(options);
    onTestFinished(() => context.close());
    context.setDefaultTimeout(60_000);
    const page = await context.newPage();
    const [requests, faults] = [[], []];
    page.on("request", (request) => requests.push(request.url()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    await page.goto(String(url));
    return { page, requests, faults };
  };
}
