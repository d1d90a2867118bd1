import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { type Host, webHost } from './host.js';

export const nodeHost: Host = {
  cores: availableParallelism,
  resolve: (url) => (/^[a-z]{2,}:/i.test(url) ? new URL(url) : pathToFileURL(url)),
  read: (url) => (url.protocol === 'file:' ? readFile(url) : webHost.read(url)),
  threadedGlue: async () => (await import('../wasm/node/decant-threads.js')).default,
  addWorker(pool) {
    // The glue's own workers inherit Node's flags, and one such as --input-type stops them.
    const script = new URL('../wasm/node/decant-threads.js', import.meta.url);
    const worker = new Worker(script, { workerData: 'em-pthread', execArgv: [] });
    pool.unusedWorkers.push(Object.assign(worker, { onerror: null }));
  },
};
