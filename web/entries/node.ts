// For Node itself, which reads the wasm from the package.
import { wasmFiles } from '../core/files.js';
import { fullEdition } from '../core/full-edition.js';
import { nodeHost } from '../core/node-host.js';
import { prepareNodeThreads } from '../core/node-threads.js';
import { FluidWorld as AnyWorld } from '../world/fluid-world.js';

export const FluidWorld = /* @__PURE__ */ AnyWorld.on({
  platform: nodeHost,
  edition: fullEdition,
  wasm: wasmFiles,
  prepareThreads: prepareNodeThreads,
});

export * from '../index.js';
