// For import maps, and for bundlers that copy the files which a module names by URL.
import { prepareFileThreads, wasmFiles } from '../core/files.js';
import { fullEdition } from '../core/full-edition.js';
import { webHost } from '../core/web-host.js';
import { FluidWorld as AnyWorld } from '../world/fluid-world.js';

export const FluidWorld = /* @__PURE__ */ AnyWorld.on({
  platform: webHost,
  edition: fullEdition,
  wasm: wasmFiles,
  prepareThreads: prepareFileThreads,
});

export * from '../index.js';
