import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { type Host, webHost } from './host.js';

const globalWorker = Object.getOwnPropertyDescriptor(globalThis, 'Worker');

function restoreGlobalWorker(): void {
  if (Reflect.get(globalThis, 'Worker') !== (Worker as unknown)) return;
  if (globalWorker) Object.defineProperty(globalThis, 'Worker', globalWorker);
  else Reflect.deleteProperty(globalThis, 'Worker');
}

export const nodeHost: Host = {
  cores: availableParallelism,
  resolve: (url) => (/^[a-z]{2,}:/i.test(url) ? new URL(url) : pathToFileURL(url)),
  read: (url) => (url.protocol === 'file:' ? readFile(url) : webHost.read(url)),
  async threadedGlue() {
    const { default: glue } = await import('../wasm/node/decant-threads.js');
    // The glue sets the global Worker, by which other libraries tell a browser from Node.
    return (options) => glue(options).finally(restoreGlobalWorker);
  },
  addWorker(pool) {
    // The glue's own workers inherit Node's flags, and one such as --input-type stops them.
    const script = new URL('../wasm/node/decant-threads.js', import.meta.url);
    const worker = new Worker(script, { workerData: 'em-pthread', execArgv: [] });
    pool.unusedWorkers.push(Object.assign(worker, { onerror: null }));
  },
};
