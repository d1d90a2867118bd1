import { FluidError } from '../base/errors.js';
import plainGlue from '../wasm/decant.js';
import type { Host, WasmSource, WasmSources } from './host.js';
import { createMemory } from './memory.js';
import { instantiate, type Runtime } from './runtime.js';
import { hasThreadFailed, startThreads } from './threads.js';

export interface LoadOptions {
  /** Undefined for as many as suit the machine. */
  readonly threads: number | undefined;
  readonly wasmUrl: string | undefined;
}

const MOST_AUTO_THREADS = 4;
const WASM_MAGIC = [0x00, 0x61, 0x73, 0x6d];
/** A module that only declares the type of a function that returns a SIMD vector. */
const SIMD_PROBE = Uint8Array.of(...WASM_MAGIC, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b);

let host: Host;
const compiled = new Map<string, Promise<WebAssembly.Module>>();

/** Each entry point calls this as it loads. */
export function useHost(chosen: Host): void {
  host = chosen;
}

function locate(wasmUrl: string | undefined): WasmSources {
  if (wasmUrl === undefined) return host.wasm();
  const given = host.resolve(wasmUrl);
  const beside = (name: string) =>
    given.pathname.startsWith('/') ? new URL(name + given.search, given) : given;
  const namesPlain = !/\/(decant-threads\.wasm)?$/.test(given.pathname);
  return {
    plain: namesPlain ? given : beside('decant.wasm'),
    threaded: beside('decant-threads.wasm'),
  };
}

function nameOf(source: WasmSource): string {
  return 'href' in source ? source.href : source.name;
}

async function read(source: WasmSource): Promise<Uint8Array<ArrayBuffer>> {
  if ('href' in source) return host.read(source);
  const { default: base64 } = await source.importBase64();
  return Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
}

async function readAndCompile(source: WasmSource): Promise<WebAssembly.Module> {
  const bytes = await read(source);
  if (WASM_MAGIC.some((byte, index) => bytes[index] !== byte)) {
    throw new Error('it is not WebAssembly (a server may have answered with a page)');
  }
  return WebAssembly.compile(bytes);
}

function compile(source: WasmSource): Promise<WebAssembly.Module> {
  const name = nameOf(source);
  const module = compiled.get(name) ?? readAndCompile(source);
  compiled.set(name, module);
  module.catch(() => compiled.delete(name));
  return module;
}

async function loadThreaded(source: WasmSource, threads: number): Promise<Runtime | undefined> {
  try {
    const [{ glue, startWorker }, module] = await Promise.all([
      host.prepareThreads(),
      compile(source),
    ]);
    const instance = await instantiate(glue, module, createMemory(true));
    return await startThreads(instance, startWorker, threads);
  } catch {
    // One thread gives the same results, so whatever went wrong is not worth failing for.
    return undefined;
  }
}

function cureFor(cause: unknown, reason: string): string {
  if (typeof WebAssembly !== 'object' || !WebAssembly.validate(SIMD_PROBE)) {
    return 'This browser has no WebAssembly SIMD, which Decant needs; update it';
  }
  if (/Content.Security.Policy|CSP/i.test(reason)) {
    return "Add 'wasm-unsafe-eval' to the script-src of the page's Content-Security-Policy";
  }
  if (cause instanceof RangeError)
    return 'Memory has run out; dispose of worlds that are not in use';
  return "Set wasmUrl to where this release's decant.wasm is served";
}

export async function loadRuntime(options: LoadOptions): Promise<Runtime> {
  const cores = host.cores();
  const auto = hasThreadFailed ? 1 : Math.min(cores, MOST_AUTO_THREADS);
  const threads = cores === 0 ? 1 : (options.threads ?? auto);
  let name = options.wasmUrl ?? 'decant.wasm';
  try {
    const { plain, threaded } = locate(options.wasmUrl);
    name = nameOf(plain);
    const runtime = threads > 1 && threaded && (await loadThreaded(threaded, threads));
    if (runtime) return runtime;
    const module = await instantiate(plainGlue, await compile(plain), createMemory(false));
    return { core: new module.FluidWorld(), threads: 1, stop: () => undefined };
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    const cure = cureFor(cause, reason);
    throw new FluidError('load-failed', `Could not load ${name}: ${reason}. ${cure}.`, { cause });
  }
}
