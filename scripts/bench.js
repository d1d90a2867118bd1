import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from './lib/cmake.js';
import { buildPackage, dist } from './lib/package.js';
import { announce, root, run } from './lib/shell.js';

buildPackage();

// A copy of the package with the scalar module in place of the SIMD one.
const scalarBuild = compile('wasm-scalar');
const scalarPackage = join(scalarBuild, 'package');
rmSync(scalarPackage, { recursive: true, force: true });
cpSync(dist, scalarPackage, { recursive: true });
cpSync(join(scalarBuild, 'web'), join(scalarPackage, 'wasm'), { recursive: true });

announce('Benchmarks');
const main = join(root, 'wasm-tests', 'bench', 'main.js');
run(process.execPath, [main, '--scalar', scalarPackage, ...process.argv.slice(2)]);
