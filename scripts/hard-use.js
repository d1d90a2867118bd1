import { join } from 'node:path';
import { buildPackage } from './lib/package.js';
import { packageBin, root, run } from './lib/shell.js';

buildPackage();
if (process.argv.length === 2) {
  const env = { ...process.env, DECANT_POURING_MINUTES: '60' };
  run(packageBin('vitest'), ['run', 'wasm-tests/node/memory.test.js'], { env });
}
run(process.execPath, [join(root, 'wasm-tests', 'hard-use', 'main.js'), ...process.argv.slice(2)]);
