// For server bundles, which run far from the package and have no one way to find a file.
import { liteEdition } from '../core/lite-edition.js';
import { embeddedLiteWasm } from '../core/lite-embedded.js';
import { nodeHost } from '../core/node-host.js';
import { FluidWorld as AnyWorld } from '../world/fluid-world.js';

export const FluidWorld = /* @__PURE__ */ AnyWorld.on({
  platform: nodeHost,
  edition: liteEdition,
  wasm: embeddedLiteWasm,
});

export * from '../index.js';
