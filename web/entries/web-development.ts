// For dev servers. Vite 7 moves the package's scripts to its cache and leaves their URLs pointing at
// nothing. Vite 8 mends the URLs, and gives the same conditions, so only a URL can tell them apart.
import { prepareBlobThreads } from '../core/blob-threads.js';
import { embeddedWasm } from '../core/embedded.js';
import { prepareFileThreads, wasmFiles } from '../core/files.js';
import { fullEdition } from '../core/full-edition.js';
import { webHost } from '../core/web-host.js';
import { FluidWorld as AnyWorld } from '../world/fluid-world.js';

const findsFiles = () => wasmFiles().plain.pathname.endsWith('/dist/wasm/decant.wasm');

export const FluidWorld = /* @__PURE__ */ AnyWorld.on({
  platform: webHost,
  edition: fullEdition,
  wasm: () => (findsFiles() ? wasmFiles() : embeddedWasm()),
  prepareThreads: () => (findsFiles() ? prepareFileThreads() : prepareBlobThreads()),
});

export * from '../index.js';
