import type { WasmSources } from './host.js';

/** Each is a script of its own, which a bundler that splits code loads only if it is used. */
export function embeddedWasm(): WasmSources {
  return {
    plain: { name: 'decant.wasm', importBase64: () => import('../wasm/decant-base64.js') },
    threaded: {
      name: 'decant-threads.wasm',
      importBase64: () => import('../wasm/decant-threads-base64.js'),
    },
  };
}
