import { expect } from "vitest";

export function form(fields) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields))
    data.append(name, value instanceof Buffer ? new Blob([value]) : value);
  return data;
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
