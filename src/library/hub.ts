// Fetches pinned files from Hugging Face, once.
import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export interface HubModel {
  repository: string;
  commit: string;
  sha256: Record<string, string>;
}

const CONNECT_MS = 8000;
const DOWNLOAD_MS = 180_000;

const isWhole = (path: string, checksum: string): boolean =>
  existsSync(path) && hash("sha256", readFileSync(path)) === checksum;

export function isDownloaded({ sha256 }: HubModel, folder: string): boolean {
  return Object.entries(sha256).every(([name, checksum]) => isWhole(join(folder, name), checksum));
}

export async function download(
  hub: string,
  { repository, commit, sha256 }: HubModel,
  folder: string,
): Promise<void> {
  for (const [name, checksum] of Object.entries(sha256)) {
    const path = join(folder, name);
    if (isWhole(path, checksum)) continue;
    // Mirrors often hold only the main branch.
    const bytes = await fetchFirst(
      [commit, "main"].map((revision) => `${hub}/${repository}/resolve/${revision}/${name}`),
    );
    if (hash("sha256", bytes) !== checksum)
      throw new Error(`${repository}/${name} does not have its pinned checksum.`);
    mkdirSync(folder, { recursive: true });
    // Another process may be reading the same cache.
    writeFileSync(`${path}.${process.pid}`, bytes);
    renameSync(`${path}.${process.pid}`, path);
  }
}

async function fetchFirst([url, ...others]: string[]): Promise<Uint8Array> {
  const unanswered = new AbortController();
  const timer = setTimeout(() => unanswered.abort(), CONNECT_MS);
  const signal = AbortSignal.any([unanswered.signal, AbortSignal.timeout(DOWNLOAD_MS)]);
  const reply = await fetch(url, { signal })
    .catch((cause: unknown) => Promise.reject(new Error(`${url} could not be reached.`, { cause })))
    .finally(() => clearTimeout(timer));
  if (reply.ok) return new Uint8Array(await reply.arrayBuffer());
  if (others.length > 0) return fetchFirst(others);
  throw new Error(`${url} answered ${reply.status}.`);
}
