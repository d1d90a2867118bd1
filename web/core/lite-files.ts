// As files.ts is for `decant`. It is apart so that a bundle of one edition has no file of the other.
export function liteWasmFiles(): { plain: URL } {
  return { plain: new URL('../wasm/decant-lite.wasm', import.meta.url) };
}
