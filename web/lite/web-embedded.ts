// For bundlers that copy no files, such as esbuild.
import { liteEdition } from '../core/lite-edition.js';
import { embeddedLiteWasm } from '../core/lite-embedded.js';
import { webHost } from '../core/web-host.js';
import { FluidWorld as AnyWorld } from '../world/fluid-world.js';

export const FluidWorld = /* @__PURE__ */ AnyWorld.on({
  platform: webHost,
  edition: liteEdition,
  wasm: embeddedLiteWasm,
});

export * from '../index.js';
