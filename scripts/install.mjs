// Runs before the npm scripts, on whatever Node the machine has, and installs what is missing.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

/** @param {string} lock @returns {Record<string, { version: string, optional?: boolean }>} */
const packagesIn = (lock) =>
  existsSync(lock) ? JSON.parse(readFileSync(lock, "utf8")).packages : {};

const installed = packagesIn("node_modules/.package-lock.json");
const missing = Object.entries(packagesIn("package-lock.json")).some(
  ([path, { version, optional }]) => path && !optional && installed[path]?.version !== version,
);

const { npm_config_global, npm_config_install_links, _PACOTE_NO_PREPARE_: gitUrl } = process.env;
if (missing && gitUrl && npm_config_global && !npm_config_install_links) {
  // npm has linked its temporary clone into the global folder, and is about to delete it.
  console.error("To install edgetab globally from a git URL, add --install-links to the command.");
  process.exit(1);
}

if (missing) {
  // The flags of the npm command that started this are inherited, such as --global or --dry-run.
  const flags = "--include=dev --no-global --no-dry-run --no-audit --no-fund --loglevel=error";
  // Standard output is left to that command: `npm pack` prints a file's name there.
  execSync(`npm ci ${flags}`, { stdio: ["inherit", process.stderr, "inherit"] });
}
