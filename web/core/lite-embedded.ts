import type { WasmSources } from './host.js';

/** The wasm of `decant/lite`, in a script of its own. */
export function embeddedLiteWasm(): WasmSources {
  const importBase64 = () => import('../wasm/decant-lite-base64.js');
  return { plain: { name: 'decant-lite.wasm', importBase64 } };
}
