import { ConfigurationFiles, ImageMagick, initializeImageMagick } from "@imagemagick/magick-wasm";
import { POLICY, readImage } from "../src/file/magick.ts";
import type { ImageReader } from "../src/file/raster.ts";
import { withMemory } from "./memory.ts";

interface Api {
  FS: {
    writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
    unlink(path: string): void;
  };
}

const PATH = "/upload";

// The library keeps one instance for ever, in this undeclared member. It is set only while an
// image is read, so that an instance can be dropped and another started.
const singleton = ImageMagick as unknown as { _api: Api | undefined };

export async function startMagick(wasm: WebAssembly.Module): Promise<ImageReader> {
  const configuration = ConfigurationFiles.default;
  configuration.policy.data = POLICY;
  const [, memory] = await withMemory(() => initializeImageMagick(wasm, configuration));
  const api = singleton._api as Api;
  singleton._api = undefined;
  return {
    memory,
    read(bytes, header) {
      // As a file the bytes stay where they are. As an array they would be copied into WASM.
      api.FS.writeFile(PATH, bytes, { canOwn: true });
      singleton._api = api;
      try {
        return readImage(PATH, bytes, header);
      } finally {
        singleton._api = undefined;
        api.FS.unlink(PATH);
      }
    },
  };
}
