// OpenAPI 3.1, from the schemas that check requests and define answers.
import * as z from "zod/mini";
import { description, license, version } from "../../package.json";
import { FORMATS } from "../formats/formats.ts";
import { PROBLEMS } from "../problem.ts";
import { extractionSchema } from "../table.ts";
import { wordsSchema } from "../text/word.ts";
import { problemSchema } from "./errors.ts";
import { BODY_ONLY, optionsSchema } from "./options.ts";
import { TOKEN_FIELD } from "./turnstile.ts";

const ref = (name: string): object => ({ $ref: `#/components/schemas/${name}` });
const text = (about: string): object => ({ type: "string", description: about });
const header = (about: string, type = "string"): object => ({
  description: about,
  schema: { type },
});

function jsonSchema(schema: z.ZodMiniType, io: "input" | "output"): z.core.JSONSchema.BaseSchema {
  const { $schema, ...rest } = z.toJSONSchema(schema, { io });
  return rest;
}

const BINARY = { type: "string", format: "binary" };

function requestBody(options: object | undefined): object {
  const fields = (file: object, words: object): object => ({
    schema: {
      type: "object",
      required: ["file"],
      additionalProperties: false,
      properties: {
        file,
        words: {
          ...words,
          description: "Text with its boxes, as JSON, hOCR or Tesseract TSV. OCR is then skipped.",
        },
        ...options,
        [TOKEN_FIELD]: text("Turnstile's token, where the deployment asks for one."),
      },
    },
  });
  return {
    required: true,
    description: "An image or a PDF. Raw bytes are known by their content, whatever their type.",
    content: {
      "multipart/form-data": fields(BINARY, { type: "string" }),
      "application/json": fields(text("Base64, or a data: URL."), {
        anyOf: [ref("Words"), { type: "string" }],
      }),
      "application/octet-stream": { schema: BINARY },
    },
  };
}

function responses(): object {
  const requestId = { "X-Request-Id": header("Names this request in the logs.") };
  const content = Object.values(FORMATS).map(({ type }) => {
    const plain = type.startsWith("text/") ? { type: "string" } : BINARY;
    return [type, { schema: type === FORMATS.json.type ? ref("Extraction") : plain }];
  });
  const byStatus = Map.groupBy(Object.entries(PROBLEMS), ([, { status }]) => status);
  const failures = [...byStatus].map(([status, problems]) => [
    status,
    {
      description: problems.map(([code, { title }]) => `${title} (\`${code}\`).`).join(" "),
      headers: {
        ...requestId,
        ...([429, 503].includes(status) && { "Retry-After": header("Seconds.", "integer") }),
      },
      content: { "application/problem+json": { schema: ref("Problem") } },
    },
  ]);
  return {
    200: {
      description: "What was found. A page with no table gives an empty list.",
      headers: {
        ...requestId,
        "X-Cache": header("`hit`, `miss`, or `bypass` under `Cache-Control: no-store`."),
        "X-Table-Count": header("The number of tables in the answer.", "integer"),
        "X-OCR-Engine": header("The engine that read the text, if one did."),
      },
      content: Object.fromEntries(content),
    },
    ...Object.fromEntries(failures),
  };
}

/** `server` is the address that the routes hang from. */
export function describeApi(server: string): object {
  const { properties: options = {} } = jsonSchema(optionsSchema, "input");
  const upload = {
    // Whether a key is needed depends on the deployment.
    security: [{ key: [] }, {}],
    parameters: Object.entries(options)
      .filter(([name]) => !BODY_ONLY.includes(name))
      .map(([name, option]) => {
        const { description, ...schema } = option as z.core.JSONSchema.BaseSchema;
        return { name, in: "query", description, schema };
      }),
    requestBody: requestBody(options),
    responses: responses(),
  };
  const health = z.object({ status: z.literal("ok"), model: z.string() });
  return {
    openapi: "3.1.0",
    info: {
      title: "edgetab",
      version,
      description,
      license: { name: license, identifier: license },
    },
    servers: [{ url: server }],
    paths: {
      "/v1/tables": {
        post: { operationId: "extractTables", summary: "Extract a file's tables", ...upload },
      },
      "/v1/receipts": {
        post: {
          operationId: "readReceipt",
          summary: "Read a receipt's items and totals",
          description: "Adds `receipt`, which is null when the file is not one. Refuses `ocr=off`.",
          ...upload,
        },
      },
      "/v1/health": {
        get: {
          operationId: "health",
          summary: "Check that the service is up",
          responses: {
            200: {
              description: "It is, with this version of the model.",
              content: { "application/json": { schema: jsonSchema(health, "output") } },
            },
          },
        },
      },
    },
    components: {
      securitySchemes: { key: { type: "http", scheme: "bearer" } },
      schemas: {
        Extraction: jsonSchema(extractionSchema, "output"),
        Words: jsonSchema(wordsSchema, "input"),
        Problem: jsonSchema(problemSchema, "output"),
      },
    },
  };
}
