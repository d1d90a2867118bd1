import type { Glue, WorkerPool } from './module.js';

/** What differs between browsers and Node. */
export interface Host {
  /** How many threads can run at once; 0 if this host cannot share memory with workers. */
  cores(): number;
  resolve(url: string): URL;
  read(url: URL): Promise<Uint8Array<ArrayBuffer>>;
  threadedGlue(): Promise<Glue>;
  addWorker(pool: WorkerPool): void;
}

export const webHost: Host = {
  cores: () =>
    globalThis.crossOriginIsolated && typeof Worker === 'function'
      ? navigator.hardwareConcurrency || 1
      : 0,
  resolve: (url) => new URL(url, globalThis.document?.baseURI ?? globalThis.location?.href),
  async read(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  },
  threadedGlue: async () => (await import('../wasm/decant-threads.js')).default,
  addWorker: (pool) => pool.allocateUnusedWorker(),
};
