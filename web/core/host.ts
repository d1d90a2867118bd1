import type { Glue, PooledWorker } from './module.js';

/** A wasm module inside a script, for bundlers that would leave its file behind. */
export interface EmbeddedWasm {
  readonly name: string;
  importBase64(): Promise<{ default: string }>;
}

export type WasmSource = URL | EmbeddedWasm;

export interface WasmSources {
  readonly plain: WasmSource;
  /** Without it, a world runs on one thread. */
  readonly threaded?: WasmSource;
}

/** The JavaScript that the threaded module needs, on this thread and on the others. */
export interface ThreadScripts {
  readonly glue: Glue;
  startWorker(): PooledWorker;
}

/** What differs between browsers and Node, and between bundlers. Each entry point makes one. */
export interface Host {
  /** How many threads can run at once; 0 if this host cannot share memory with workers. */
  cores(): number;
  resolve(url: string): URL;
  read(url: URL): Promise<Uint8Array<ArrayBuffer>>;
  /** Where the wasm is, unless the user gives a `wasmUrl`. */
  wasm(): WasmSources;
  prepareThreads(): Promise<ThreadScripts>;
}
