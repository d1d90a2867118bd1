import { buildPackage } from './lib/package.js';
import { announce, packageBin, run } from './lib/shell.js';
import { cppFiles } from './lib/sources.js';
import { tidy } from './lib/tidy.js';
import { linterBin } from './lib/toolchain.js';

// The examples are checked against the package's typings, so it has to be built.
buildPackage();

announce('clang-format');
run(linterBin('clang-format'), ['--dry-run', '--Werror', ...cppFiles()]);

announce('Biome');
run(packageBin('biome'), ['ci', '--error-on-warnings']);

announce('tsc');
run(packageBin('tsc'), ['--project', 'web', '--noEmit']);
run(packageBin('tsc'), ['--project', '.']);

announce('clang-tidy');
tidy();
