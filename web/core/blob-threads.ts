import type { ThreadScripts } from './host.js';

let sharedUrl: string | undefined;

/** Starts web workers from the text of their script, for bundlers that would leave its file behind. */
export async function prepareBlobThreads(): Promise<ThreadScripts> {
  const [{ default: glue }, { default: script }] = await Promise.all([
    import('../wasm/decant-threads.js'),
    import('../wasm/worker-text.js'),
  ]);
  const url = sharedUrl ?? URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  sharedUrl = url;
  return { glue, startWorker: () => new Worker(url, { name: 'em-pthread' }) };
}
