// Only this and lite-files.ts name files by URL. A bundler resolves every such URL that it sees, so
// the entry points for those that cannot must not import them. Each URL is written out in full, which
// is the form that bundlers recognize.
import type { ThreadScripts } from './host.js';

export function wasmFiles(): { plain: URL; threaded: URL } {
  return {
    plain: new URL('../wasm/decant.wasm', import.meta.url),
    threaded: new URL('../wasm/decant-threads.wasm', import.meta.url),
  };
}

export async function prepareFileThreads(): Promise<ThreadScripts> {
  // The glue imports nothing, so bundlers only have to copy it, and one download serves every thread.
  // An import that they could follow would fail in an application's worker under Vite 7.
  const { href } = new URL('../wasm/decant-threads.js', import.meta.url);
  const { default: glue } = await import(/* @vite-ignore */ /* webpackIgnore: true */ href);
  // By its name, the glue knows that it is in one of its own workers.
  return { glue, startWorker: () => new Worker(href, { type: 'module', name: 'em-pthread' }) };
}
