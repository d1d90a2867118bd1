import { FluidError, leftOutOfLite } from '../base/errors.js';
import type { Edition, Host, Platform, WasmSource, WasmSources } from './host.js';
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
const simdProbe = () => Uint8Array.of(...WASM_MAGIC, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b);

const compiled = new Map<string, Promise<WebAssembly.Module>>();

function locate(host: Host, wasmUrl: string | undefined): WasmSources {
  if (wasmUrl === undefined) return host.wasm();
  const given = host.platform.resolve(wasmUrl);
  const beside = (name: string) =>
    given.pathname.startsWith('/') ? new URL(name + given.search, given) : given;
  const namesPlain = !/\/(decant-threads\.wasm)?$/.test(given.pathname);
  return {
    plain: namesPlain ? given : beside(host.edition.file),
    threaded: beside('decant-threads.wasm'),
  };
}

function nameOf(source: WasmSource): string {
  return 'href' in source ? source.href : source.name;
}

async function read(platform: Platform, source: WasmSource): Promise<Uint8Array<ArrayBuffer>> {
  if ('href' in source) return platform.read(source);
  const { default: base64 } = await source.importBase64();
  return Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
}

async function readAndCompile(platform: Platform, source: WasmSource): Promise<WebAssembly.Module> {
  const bytes = await read(platform, source);
  if (WASM_MAGIC.some((byte, index) => bytes[index] !== byte)) {
    throw new Error('it is not WebAssembly (a server may have answered with a page)');
  }
  return WebAssembly.compile(bytes);
}

function compile(platform: Platform, source: WasmSource): Promise<WebAssembly.Module> {
  const name = nameOf(source);
  const module = compiled.get(name) ?? readAndCompile(platform, source);
  compiled.set(name, module);
  module.catch(() => compiled.delete(name));
  return module;
}

async function loadThreaded(
  host: Host,
  source: WasmSource,
  threads: number,
): Promise<Runtime | undefined> {
  if (!host.prepareThreads) return undefined;
  try {
    const [{ glue, startWorker }, module] = await Promise.all([
      host.prepareThreads(),
      compile(host.platform, source),
    ]);
    const instance = await instantiate(glue, module, createMemory(true));
    return await startThreads(instance, startWorker, threads);
  } catch {
    // One thread gives the same results, so whatever went wrong is not worth failing for.
    return undefined;
  }
}

async function loadPlain({ platform, edition }: Host, source: WasmSource): Promise<Runtime> {
  const module = await compile(platform, source);
  const { FluidWorld } = await instantiate(edition.glue, module, createMemory(false));
  const core = new FluidWorld();
  // The glue of one edition would run the other's module too, until something was found missing.
  const isLite = !('addSmoke' in core);
  if (isLite !== edition.isLite)
    throw new Error(`it is the module of '${isLite ? 'decant/lite' : 'decant'}'`);
  return { core, threads: 1, stop: () => undefined };
}

function cureFor(cause: unknown, reason: string, edition: Edition): string {
  if (typeof WebAssembly !== 'object' || !WebAssembly.validate(simdProbe())) {
    return 'This browser has no WebAssembly SIMD, which Decant needs; update it';
  }
  if (/Content.Security.Policy|CSP/i.test(reason)) {
    return "Add 'wasm-unsafe-eval' to the script-src of the page's Content-Security-Policy";
  }
  if (cause instanceof RangeError)
    return 'Memory has run out; dispose of worlds that are not in use';
  return `Set wasmUrl to where this release's ${edition.file} is served`;
}

function threadsFor(platform: Platform, asked: number | undefined): number {
  const cores = asked === 1 ? 1 : platform.cores();
  if (cores === 0) return 1;
  return asked ?? (hasThreadFailed ? 1 : Math.min(cores, MOST_AUTO_THREADS));
}

export async function loadRuntime(host: Host, options: LoadOptions): Promise<Runtime> {
  const { platform, edition } = host;
  if (edition.isLite && (options.threads ?? 1) > 1) {
    throw leftOutOfLite(`threads: ${options.threads}`);
  }
  const threads = threadsFor(platform, options.threads);
  let name = options.wasmUrl ?? edition.file;
  try {
    const { plain, threaded } = locate(host, options.wasmUrl);
    name = nameOf(plain);
    const runtime = threads > 1 && threaded && (await loadThreaded(host, threaded, threads));
    return runtime || (await loadPlain(host, plain));
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    const cure = cureFor(cause, reason, edition);
    throw new FluidError('load-failed', `Could not load ${name}: ${reason}. ${cure}.`, { cause });
  }
}
