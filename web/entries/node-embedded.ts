// For server bundles, which run far from the package and have no one way to find a file.
import { embeddedWasm } from '../core/embedded.js';
import { useHost } from '../core/load.js';
import { nodeHost } from '../core/node-host.js';

useHost({ ...nodeHost, wasm: embeddedWasm });

export * from '../index.js';
