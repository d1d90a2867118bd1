// The types of the wasm module. Emscripten writes `decant.d.ts` from the C++ bindings.
import type { MainModule } from '../wasm/decant.js';

export type {
  FluidWorld as Core,
  LiquidRecord,
  PlaneRecord,
  SoluteRecord,
} from '../wasm/decant.js';

/** `Kind` in the core. */
export const Kind = {
  nothing: 0,
  body: 1,
  jet: 2,
  puddle: 3,
  collider: 4,
  tap: 5,
  drops: 6,
  particleFluid: 7,
  smoke: 8,
  smokeSource: 9,
  flipLiquid: 10,
  floatingBody: 11,
  buoyancyVolume: 12,
  rodNetwork: 13,
  hole: 14,
  pipe: 15,
} as const;

/** Three of the numbers that the core has listed. */
export function vectorAt(numbers: Float64Array, first: number) {
  return { x: numbers[first] ?? 0, y: numbers[first + 1] ?? 0, z: numbers[first + 2] ?? 0 };
}

export interface PooledWorker {
  onerror: ((error: unknown) => void) | null;
}

/** The part of Emscripten's thread runtime that the loader drives. */
export interface WorkerPool {
  readonly unusedWorkers: PooledWorker[];
  allocateUnusedWorker(): void;
  loadWasmModuleToWorker(worker: PooledWorker): Promise<unknown>;
  terminateAllThreads(): void;
}

export type WasmModule = MainModule & { readonly PThread?: WorkerPool };

export type Glue = (options: unknown) => Promise<WasmModule>;
