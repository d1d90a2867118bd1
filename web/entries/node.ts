// For Node itself, which reads the wasm from the package.
import { wasmFiles } from '../core/files.js';
import { useHost } from '../core/load.js';
import { nodeHost } from '../core/node-host.js';

useHost({ ...nodeHost, wasm: wasmFiles });

export * from '../index.js';
