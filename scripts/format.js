import { ensureDependencies } from './lib/dependencies.js';
import { packageBin, run } from './lib/shell.js';
import { cppFiles } from './lib/sources.js';
import { linterBin } from './lib/toolchain.js';

ensureDependencies();
run(linterBin('clang-format'), ['-i', ...cppFiles()]);
run(packageBin('biome'), ['check', '--write']);
