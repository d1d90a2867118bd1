// For dev servers, which may lose the URL of a file; see entries/web-development.ts.
import { liteEdition } from '../core/lite-edition.js';
import { embeddedLiteWasm } from '../core/lite-embedded.js';
import { liteWasmFiles } from '../core/lite-files.js';
import { webHost } from '../core/web-host.js';
import { FluidWorld as AnyWorld } from '../world/fluid-world.js';

const findsFile = () => liteWasmFiles().plain.pathname.endsWith('/dist/wasm/decant-lite.wasm');

export const FluidWorld = /* @__PURE__ */ AnyWorld.on({
  platform: webHost,
  edition: liteEdition,
  wasm: () => (findsFile() ? liteWasmFiles() : embeddedLiteWasm()),
});

export * from '../index.js';
