import { join } from 'node:path';
import { buildPackage } from './lib/package.js';
import { root, run } from './lib/shell.js';

buildPackage();
run(process.execPath, [join(root, 'wasm-tests', 'hard-use', 'main.js'), ...process.argv.slice(2)]);
