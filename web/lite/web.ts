// For import maps, and for bundlers that copy the files which a module names by URL.
import { liteEdition } from '../core/lite-edition.js';
import { liteWasmFiles } from '../core/lite-files.js';
import { webHost } from '../core/web-host.js';
import { FluidWorld as AnyWorld } from '../world/fluid-world.js';

export const FluidWorld = /* @__PURE__ */ AnyWorld.on({
  platform: webHost,
  edition: liteEdition,
  wasm: liteWasmFiles,
});

export * from '../index.js';
