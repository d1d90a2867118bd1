import type { Platform } from './host.js';

/** What is the same in any page or web worker, however Decant got there. */
export const webHost: Platform = {
  // WebKitGTK says that a page is isolated, and still gives it no SharedArrayBuffer.
  cores: () =>
    globalThis.crossOriginIsolated &&
    typeof SharedArrayBuffer === 'function' &&
    typeof Worker === 'function'
      ? navigator.hardwareConcurrency || 1
      : 0,
  resolve: (url) => new URL(url, globalThis.document?.baseURI ?? globalThis.location?.href),
  async read(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  },
};
