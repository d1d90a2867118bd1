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

/** The module for one thread of `decant`, or that of `decant/lite`. */
export interface Edition {
  readonly isLite: boolean;
  /** The name of its wasm file. */
  readonly file: string;
  readonly glue: Glue;
}

/** What differs between browsers and Node. */
export interface Platform {
  /** How many threads can run at once; 0 if it cannot share memory with workers. */
  cores(): number;
  resolve(url: string): URL;
  read(url: URL): Promise<Uint8Array<ArrayBuffer>>;
}

/** What differs between entry points, each of which makes one. */
export interface Host {
  readonly platform: Platform;
  readonly edition: Edition;
  /** Where the wasm is, unless the user gives a `wasmUrl`. */
  wasm(): WasmSources;
  /** Without it, a world runs on one thread. */
  prepareThreads?(): Promise<ThreadScripts>;
}
