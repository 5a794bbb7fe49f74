// The request that the page made, as code to copy. Secrets are named, never shown.

export interface MadeRequest {
  address: string;
  fileName: string;
  options: Record<string, string>;
  hasKey: boolean;
}

const shellQuoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

export function curlOf({ address, fileName, options, hasKey }: MadeRequest): string {
  // In -F, quotes keep a comma or a semicolon within the file's name.
  const name = /[,;"]/.test(fileName) ? `"${fileName.replace(/["\\]/g, "\\$&")}"` : fileName;
  const fields = Object.entries(options).map(([option, value]) =>
    option === "password" ? '"password=$PDF_PASSWORD"' : shellQuoted(`${option}=${value}`),
  );
  return [
    `curl ${address}`,
    ...(hasKey ? ['-H "Authorization: Bearer $EDGETAB_KEY"'] : []),
    `-F ${shellQuoted(`file=@${name}`)}`,
    ...fields.map((field) => `--form-string ${field}`),
  ].join(" \\\n  ");
}

export function fetchOf({ address, options, hasKey }: MadeRequest): string {
  const fields = Object.entries(options).map(
    ([name, value]) =>
      `body.set("${name}", ${name === "password" ? name : JSON.stringify(value)});`,
  );
  return [
    "const body = new FormData();",
    'body.set("file", file);',
    ...fields,
    `const reply = await fetch("${address}", {`,
    '  method: "POST",',
    ...(hasKey ? ['  headers: { Authorization: "Bearer " + key },'] : []),
    "  body,",
    "});",
    "const answer = await reply.json();",
  ].join("\n");
}
