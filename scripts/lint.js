import { execFileSync } from 'node:child_process';
import { configure } from './lib/cmake.js';
import { buildPackage } from './lib/package.js';
import { announce, packageBin, run } from './lib/shell.js';
import { cppFiles } from './lib/sources.js';
import { ensureToolchain, linterBin } from './lib/toolchain.js';

// The examples are checked against the package's typings, so it has to be built.
buildPackage();
const { bin, env } = ensureToolchain();

announce('clang-format');
run(linterBin('clang-format'), ['--dry-run', '--Werror', ...cppFiles()]);

announce('Biome');
run(packageBin('biome'), ['ci', '--error-on-warnings']);

announce('tsc');
run(packageBin('tsc'), ['--project', 'web', '--noEmit']);
run(packageBin('tsc'), ['--project', '.']);

announce('clang-tidy');
const tidy = ['-quiet', '-clang-tidy-binary', linterBin('clang-tidy')];
run(linterBin('run-clang-tidy'), [...tidy, '-p', configure('native')], { env });
// The bindings compile only for wasm, where em++ adds flags that clang-tidy has to be told.
const wasmFlags = execFileSync(bin('em++'), ['--cflags', '-fwasm-exceptions'], {
  env,
  encoding: 'utf8',
}).trim();
const forWasm = wasmFlags.split(/\s+/).map((flag) => `-extra-arg=${flag}`);
run(linterBin('run-clang-tidy'), [...tidy, '-p', configure('wasm'), ...forWasm, 'cpp/bindings/'], {
  env,
});
