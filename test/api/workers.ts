import { afterAll, expect } from "vitest";
import { startWorkers } from "../../scripts/local.ts";

/** Runs the real Workers in workerd until the calling file's tests end. */
export async function workers(vars) {
  const { harness, url } = await startWorkers({ OCR_ENGINE: "tesseract", ...vars });
  afterAll(() => harness.close());
  const post = (body, query = "", headers = {}) =>
    fetch(new URL(`/v1/tables?${query}`, url), { method: "POST", body, headers, duplex: "half" });
  return { harness, url, post };
}

export async function expectProblem(pending, status, code, detail) {
  const response = await pending;
  expect(await response.json()).toMatchObject({
    status,
    code,
    detail: expect.stringMatching(detail),
  });
  expect(response.status).toBe(status);
  expect(response.headers.get("Content-Type")).toBe("application/problem+json");
  expect(response.headers.get("X-Request-Id")).toMatch(/^[\da-f-]{36}$/);
}
