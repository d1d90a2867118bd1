import type { ThreadScripts } from './host.js';
import type { PooledWorker } from './module.js';

/** Makes a thread of Node look to the glue like one of its web workers. */
const WEB_WORKER_SCOPE = `
  const { parentPort } = require('node:worker_threads');
  Object.assign(globalThis, {
    self: globalThis,
    name: 'em-pthread',
    WorkerGlobalScope: Object,
    postMessage: (message) => parentPort.postMessage(message),
  });
  parentPort.on('message', (data) => self.onmessage({ data }));
`;

function startWorker(script: string): PooledWorker {
  const { Worker: NodeWorker } = process.getBuiltinModule('node:worker_threads');
  // Workers would inherit Node's flags, and one such as --input-type stops them.
  const thread = new NodeWorker(WEB_WORKER_SCOPE + script, { eval: true, execArgv: [] });
  const worker: PooledWorker = {
    onmessage: null,
    onerror: null,
    postMessage: (message) => thread.postMessage(message),
    terminate: () => thread.terminate(),
  };
  thread.on('message', (data) => worker.onmessage?.({ data } as MessageEvent));
  // Its first message says that it has loaded. From then on it must not keep Node running.
  thread.once('message', () => thread.unref());
  for (const end of ['error', 'exit']) thread.on(end, (cause) => worker.onerror?.(cause));
  return worker;
}

export async function prepareNodeThreads(): Promise<ThreadScripts> {
  // The script is text, since a server bundle has no file that a worker could be started from.
  const [{ default: glue }, { default: script }] = await Promise.all([
    import('../wasm/decant-threads.js'),
    import('../wasm/worker-text.js'),
  ]);
  return { glue, startWorker: () => startWorker(script) };
}
