// The entry point under Node: the same API, loading from disk and threading by worker_threads.
import { useHost } from './core/load.js';
import { nodeHost } from './core/node-host.js';

useHost(nodeHost);

export * from './index.js';
