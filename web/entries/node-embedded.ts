// For server bundles, which run far from the package and have no one way to find a file.
import { embeddedWasm } from '../core/embedded.js';
import { fullEdition } from '../core/full-edition.js';
import { nodeHost } from '../core/node-host.js';
import { prepareNodeThreads } from '../core/node-threads.js';
import { FluidWorld as AnyWorld } from '../world/fluid-world.js';

export const FluidWorld = /* @__PURE__ */ AnyWorld.on({
  platform: nodeHost,
  edition: fullEdition,
  wasm: embeddedWasm,
  prepareThreads: prepareNodeThreads,
});

export * from '../index.js';
