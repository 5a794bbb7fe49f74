// Runs before the npm scripts, on whatever Node the machine has, and installs what is missing.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

/** @param {string} path @returns {number} */
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  execSync("npm ci --include=dev --no-audit --no-fund --loglevel=error", { stdio: "inherit" });
}
