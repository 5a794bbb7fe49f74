// Serves all three Workers in local workerd, on loopback only.
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { workerConfigs, wrangler } from "./workers.ts";

const ACCESS = ["API_KEYS", "ALLOWED_ORIGINS", "OPEN_ACCESS"];
const PASSED_ON = [
  ...ACCESS,
  "TURNSTILE_SECRET",
  "TURNSTILE_URL",
  "CACHE_TTL_SECONDS",
  "OCR_URL",
  "OCR_PROVIDER",
  "OCR_KEY",
  "OCR_TIMEOUT_MS",
];

const { env } = process;
const remote = env.OCR_URL || env.OCR_PROVIDER;
// Nothing needs fetching for an OCR Worker that will stand idle.
const configs = await workerConfigs(remote ? { OCR_ENGINE: "tesseract" } : env);
console.log(
  `Text is read by ${remote ? `a remote service (${env.OCR_PROVIDER || "native"})` : configs.engine}.`,
);

// Secrets on a command line would show in the process list.
const scratch = mkdtempSync(join(tmpdir(), "edgetab-"));
const settings = join(scratch, "settings.env");
const lines = PASSED_ON.filter((name) => env[name]).map(
  (name) => `${name}='${env[name]?.replaceAll("$", "\\$")}'`,
);
if (!ACCESS.some((name) => env[name])) lines.push("OPEN_ACCESS=true");
writeFileSync(settings, lines.join("\n"));

const port = env.PORT || "8787";
const server = wrangler(
  [
    "dev",
    ...configs.paths.flatMap((path) => ["--config", path]),
    ...["--ip", "127.0.0.1", "--port", port, "--inspector-port", "0", "--log-level", "warn"],
    ...["--env-file", settings, "--persist-to", scratch, "--show-interactive-dev-session=false"],
  ],
  { stdio: ["ignore", "inherit", "inherit", "ipc"] },
);
// Wrangler's first message says that it is listening.
server.once("message", () => console.log(`Ready on http://127.0.0.1:${port}`));
// npm passes a signal only to the shell between us, which dies without passing it on.
const shell = process.ppid;
setInterval(() => process.ppid !== shell && server.kill(), 500).unref();
[process.exitCode] = await once(server, "exit");
// The cache holds the text of what was uploaded.
rmSync(scratch, { recursive: true, force: true });
