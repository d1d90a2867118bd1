// For bundlers that copy no files, such as esbuild. By default it makes one script of everything, so
// the threaded wasm is left out: it would double the download, and few pages can use it.
import { prepareBlobThreads } from '../core/blob-threads.js';
import { fullEdition } from '../core/full-edition.js';
import { webHost } from '../core/web-host.js';
import { FluidWorld as AnyWorld } from '../world/fluid-world.js';

const plain = { name: 'decant.wasm', importBase64: () => import('../wasm/decant-base64.js') };

export const FluidWorld = /* @__PURE__ */ AnyWorld.on({
  platform: webHost,
  edition: fullEdition,
  wasm: () => ({ plain }),
  prepareThreads: prepareBlobThreads,
});

export * from '../index.js';
