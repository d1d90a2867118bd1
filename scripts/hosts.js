import { buildPackage } from './lib/package.js';
import { announce, packageBin, run } from './lib/shell.js';

buildPackage();
announce('Vitest');
run(packageBin('vitest'), ['run', '--mode', 'hosts', ...process.argv.slice(2)]);
