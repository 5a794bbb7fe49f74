import { Validator } from "@seriousme/openapi-schema-validator";
import { Hono } from "hono";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { optionsSchema } from "../../src/api/options.ts";
import { FORMAT_NAMES } from "../../src/formats/formats.ts";
import { ADDRESS, captureLogs, deployment, file, small } from "./in-process.ts";
import { expectProblem } from "./requests.ts";

captureLogs();

describe.each(["/tables", ""])("mounted at %j in another app", (prefix) => {
  const { app, env, lifetime } = deployment({ API_KEYS: "key", ALLOWED_ORIGINS: "*" });
  const host = new Hono()
    .route(prefix, app)
    .get(`${prefix}/about`, (context) => context.text("About"))
    .get(`${prefix}/broken`, () => Promise.reject(new Error("broken")))
    .notFound((context) => context.text("The host's 404", 404))
    .onError((_, context) => context.text("The host's 500", 500));
  const send = (path, init) => host.request(`${ADDRESS}${prefix}${path}`, init, env, lifetime);
  const post = (body, Authorization = "Bearer key") =>
    send("/v1/tables", { method: "POST", body, headers: { Authorization, Origin: ADDRESS } });

  test("it serves its routes, with its own errors", async () => {
    expect((await (await post(file)).json()).tables[0].html).toBe(small.html);
    await expectProblem(post("text"), 415, "unsupported_file", /PNG/);
    await expectProblem(post(file, ""), 401, "unauthorized", /Bearer/);
    expect((await post("text")).headers.get("Access-Control-Allow-Origin")).toBe(ADDRESS);
    expect((await (await send("/openapi.json")).json()).servers).toEqual([
      { url: ADDRESS + prefix },
    ]);
  });

  test.each([
    ["/about", "About"],
    ["/broken", "The host's 500"],
    ["/missing", "The host's 404"],
  ])("it leaves %s alone", async (path, text) => {
    const response = await send(path, { headers: { Origin: ADDRESS } });
    expect([await response.text(), ...response.headers.keys()]).toEqual([text, "content-type"]);
  });
});

describe("the OpenAPI document", async () => {
  const { send } = deployment({ OPEN_ACCESS: "true" });
  const document = await (await send("/openapi.json")).json();
  const validator = new Validator();
  const verdict = await validator.validate(document);
  const { paths } = validator.resolveRefs();

  test("is valid OpenAPI 3.1", () => {
    expect([verdict, validator.version]).toEqual([{ valid: true }, "3.1"]);
  });

  test("describes every option, and keeps the password out of the query", () => {
    const { parameters, requestBody } = paths["/v1/tables"].post;
    const names = Object.keys(optionsSchema.shape);
    expect([...parameters.map(({ name }) => name), "password"]).toEqual(names);
    for (const name of names)
      expect(requestBody.content["application/json"].schema.properties[name].description).toMatch(
        /\w/,
      );
    expect(parameters[1]).toMatchObject({
      name: "scope",
      schema: { default: "auto", enum: ["auto", "table", "page"] },
    });
  });

  test.each([
    ["/v1/health", "", undefined, 200],
    ["/v1/tables", "ocr=off", file, 200],
    ["/v1/receipts", "include=words", file, 200],
    ...FORMAT_NAMES.map((format) => ["/v1/tables", `format=${format}`, file, 200]),
    ["/v1/tables", "table=9", file, 404],
    ["/v1/receipts", "", "text", 415],
  ])("the answer of %s?%s is as described", async (path, query, body, status) => {
    const method = body ? "post" : "get";
    const response = await send(`${path}?${query}`, { method, body });
    expect(response.status).toBe(status);
    const [type] = response.headers.get("Content-Type").split(";");
    const { schema } = paths[path][method].responses[status].content[type];
    z.fromJSONSchema(schema).parse(
      await (type.endsWith("json") ? response.json() : response.text()),
    );
  });
});
