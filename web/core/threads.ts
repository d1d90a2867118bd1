// Starts a world's workers, and deals with their deaths.
import { FluidError } from '../base/errors.js';
import type { Core, PooledWorker, WasmModule, WorkerPool } from './module.js';
import type { Runtime } from './runtime.js';

const WORKER_PATIENCE_MS = 10_000;
const THREAD_FAILED =
  'A thread of this world crashed or was killed with its work half done, so the world cannot go on. Create a new one or restore a snapshot, with threads: 1.';

/** Whether a world has been lost to a thread. What killed that one is likely to kill the next. */
export let hasThreadFailed = false;

/** A browser starts a worker only once the page yields, so they start before the world does. */
function loadWorkers(pool: WorkerPool): Promise<unknown> {
  let timer: ReturnType<typeof setTimeout>;
  return new Promise((resolve, reject) => {
    timer = setTimeout(reject, WORKER_PATIENCE_MS);
    const loading = pool.unusedWorkers.map((worker) => pool.loadWasmModuleToWorker(worker));
    for (const worker of pool.unusedWorkers) worker.onerror = reject;
    Promise.all(loading).then(resolve, reject);
  }).finally(() => clearTimeout(timer));
}

/** The core traps when it gives up on a worker, which any call that allocates may do. */
function catchTraps(core: Core, toError: (trap: Error) => Error): void {
  // Each instance of the module has a class of its own.
  const methods: Record<string, (...args: unknown[]) => unknown> = Object.getPrototypeOf(core);
  for (const [name, method] of Object.entries(methods)) {
    methods[name] = (...args) => {
      try {
        return method.apply(core, args);
      } catch (error) {
        throw error instanceof WebAssembly.RuntimeError ? toError(error) : error;
      }
    };
  }
}

function watch(core: Core, pool: WorkerPool): Runtime {
  const living = new Set(pool.unusedWorkers);
  for (const worker of living) worker.onerror = () => living.delete(worker);
  const runtime: Runtime = {
    core,
    get threads() {
      return living.size + 1;
    },
    stop: () => pool.terminateAllThreads(),
  };
  catchTraps(core, (cause) => {
    const error = new FluidError('thread-failed', THREAD_FAILED, { cause });
    hasThreadFailed = true;
    runtime.onFailure?.(error);
    return error;
  });
  return runtime;
}

/** Rejects, with no worker left running, unless all of them start. */
export async function startThreads(
  module: WasmModule,
  startWorker: () => PooledWorker,
  threads: number,
): Promise<Runtime> {
  const pool = module.PThread;
  if (!pool) throw new Error('the module has no threads');
  try {
    for (let i = 1; i < threads; i++) pool.unusedWorkers.push(startWorker());
    await loadWorkers(pool);
    return watch(new module.FluidWorld(), pool);
  } catch (error) {
    pool.terminateAllThreads();
    throw error;
  }
}
