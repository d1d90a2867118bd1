// The types of the wasm module. Emscripten writes `decant.d.ts` from the C++ bindings.
import type { MainModule } from '../wasm/decant.js';

export type {
  FluidWorld as Core,
  LiquidRecord,
  SoluteRecord,
} from '../wasm/decant.js';

/** As much of a web worker as the glue uses. */
export interface PooledWorker {
  onmessage: ((event: MessageEvent) => void) | null;
  onerror: ((event: ErrorEvent) => void) | null;
  postMessage(message: unknown): void;
  terminate(): void;
}

/** The part of Emscripten's thread runtime that the loader drives. */
export interface WorkerPool {
  readonly unusedWorkers: PooledWorker[];
  loadWasmModuleToWorker(worker: PooledWorker): Promise<unknown>;
  terminateAllThreads(): void;
}

export type WasmModule = MainModule & { readonly PThread?: WorkerPool };

export type Glue = (options: unknown) => Promise<WasmModule>;
