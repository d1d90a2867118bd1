// For import maps, and for bundlers that copy the files which a module names by URL.
import { prepareFileThreads, wasmFiles } from '../core/files.js';
import { useHost } from '../core/load.js';
import { webHost } from '../core/web-host.js';

useHost({ ...webHost, wasm: wasmFiles, prepareThreads: prepareFileThreads });

export * from '../index.js';
