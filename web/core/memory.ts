const PAGES_IN_MIB = 16;
/** cmake/WasmModule.cmake links the modules for this size and for the first of each list. */
const INITIAL_MIB = 8;
/**
 * The limits to ask for, in turn. A phone may set aside the whole limit at once, and refuse a large
 * one. After a refusal the next is far smaller, to leave room for other worlds in the page. A world
 * that cannot have 256 MiB to share is better off on one thread.
 */
const LIMITS_MIB = { shared: [512, 256], unshared: [2048, 256, 64] };

/** A memory with the highest limit that the device grants. Throws the last refusal if it has none. */
export function createMemory(shared: boolean): WebAssembly.Memory {
  const initial = INITIAL_MIB * PAGES_IN_MIB;
  let refusal: unknown;
  for (const limit of shared ? LIMITS_MIB.shared : LIMITS_MIB.unshared) {
    try {
      return new WebAssembly.Memory({ initial, maximum: limit * PAGES_IN_MIB, shared });
    } catch (error) {
      refusal = error;
    }
  }
  throw refusal;
}
