import { expect, test } from "vitest";
import { unstable_readConfig } from "wrangler";
import { png, sample } from "../fixtures.ts";
import { expectProblem } from "./requests.ts";
import { workers } from "./workers.ts";

const { harness, url, post } = await workers({});

test("a deployment with no access setting refuses work and says what to set", async () => {
  await expectProblem(
    post(await png(sample.bitmap)),
    503,
    "not_configured",
    /API_KEYS.*OPEN_ACCESS/,
  );
  expect(await (await fetch(new URL("/v1/health", url))).json()).toMatchObject({ status: "ok" });
});

test.each(["raster", "ocr"])("the %s Worker has no public address", async (name) => {
  const config = unstable_readConfig({ config: `wrangler.${name}.toml` });
  expect(config).toMatchObject({
    workers_dev: false,
    preview_urls: false,
    route: undefined,
    routes: undefined,
  });
  expect(
    (await harness.getWorker(config.name).fetch("http://worker/", { method: "POST" })).status,
  ).toBe(404);
});
