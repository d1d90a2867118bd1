import { runNativeTests } from './lib/native-tests.js';
import { buildPackage } from './lib/package.js';
import { announce, packageBin, run } from './lib/shell.js';

buildPackage();
runNativeTests('native');
announce('Vitest');
run(packageBin('vitest'), ['run', ...process.argv.slice(2)]);
