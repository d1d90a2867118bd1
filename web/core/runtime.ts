import type { FluidError } from '../base/errors.js';
import type { Core, Glue, WasmModule } from './module.js';

/** A module of its own for one world, so that dropping it frees everything. */
export interface Runtime {
  readonly core: Core;
  /** It falls if a worker is known to have died. */
  readonly threads: number;
  /** Called if the core can never be used again, just before the call under way throws `error`. */
  onFailure?: (error: FluidError) => void;
  stop(): void;
}

export function instantiate(
  glue: Glue,
  module: WebAssembly.Module,
  wasmMemory: WebAssembly.Memory,
): Promise<WasmModule> {
  type Receive = (instance: WebAssembly.Instance, module: WebAssembly.Module) => void;
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, receive: Receive) => {
      WebAssembly.instantiate(module, imports)
        .then((instance) => receive(instance, module))
        .catch(reject);
    };
    glue({ instantiateWasm, wasmMemory }).then(resolve, reject);
  });
}
