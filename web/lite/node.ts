// For Node itself, which reads the wasm from the package.
import { liteEdition } from '../core/lite-edition.js';
import { liteWasmFiles } from '../core/lite-files.js';
import { nodeHost } from '../core/node-host.js';
import { FluidWorld as AnyWorld } from '../world/fluid-world.js';

export const FluidWorld = /* @__PURE__ */ AnyWorld.on({
  platform: nodeHost,
  edition: liteEdition,
  wasm: liteWasmFiles,
});

export * from '../index.js';
