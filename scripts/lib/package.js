import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { boundaryModule, boundaryPath } from './boundary.js';
import { compile } from './cmake.js';
import { ensureDependencies } from './dependencies.js';
import { announce, fail, packageBin, root, runStep } from './shell.js';
import { wasmScripts } from './wasm-scripts.js';

export const dist = join(root, 'dist');
const typings = join(root, 'build', 'typings');

/** @param {string} path @returns {number} */
function lastChange(path) {
  const stats = statSync(path);
  const children = stats.isDirectory() ? readdirSync(path) : [];
  return Math.max(stats.mtimeMs, ...children.map((name) => lastChange(join(path, name))));
}

/** Makes `dist` from the wasm builds and the TypeScript, unless it is newer than both. */
export function assemblePackage() {
  const plain = join(root, 'build', 'wasm', 'web', 'decant');
  const lite = `${plain}-lite`;
  const threaded = join(root, 'build', 'wasm-threads', 'web', 'decant-threads');
  const inputs = [
    ...[plain, lite, threaded].flatMap((module) => [`${module}.js`, `${module}.wasm`]),
    ...['web', 'tsconfig.base.json', 'scripts/lib'].map((path) => join(root, path)),
  ];
  const missing = inputs.find((path) => !existsSync(path));
  if (missing) fail(`${missing} is missing; build the wasm and wasm-threads presets first.`);
  const copiedLast = join(dist, 'wasm', 'decant-threads.wasm');
  const builtAt = existsSync(copiedLast) ? lastChange(copiedLast) : 0;
  if (inputs.every((path) => lastChange(path) < builtAt)) return;

  announce('Assembling the package');
  if (readFileSync(boundaryPath, 'utf8') !== boundaryModule()) {
    fail('A struct or an enum that crosses from C++ has changed; run `npm run boundary`.');
  }
  const scripts = Object.entries(wasmScripts({ plain, lite, threaded }));
  for (const folder of [typings, dist]) rmSync(folder, { recursive: true, force: true });
  mkdirSync(join(typings, 'wasm'), { recursive: true });
  for (const [name, script] of scripts) {
    writeFileSync(join(typings, 'wasm', `${name}.d.ts`), script.typings);
  }
  runStep(packageBin('tsc'), ['--project', 'web']);
  runStep(packageBin('rolldown'), ['--config', 'web/rolldown.config.js']);
  cpSync(typings, dist, { recursive: true });
  for (const [name, { code }] of scripts) writeFileSync(join(dist, 'wasm', `${name}.js`), code);
  cpSync(`${plain}.wasm`, join(dist, 'wasm', 'decant.wasm'));
  cpSync(`${lite}.wasm`, join(dist, 'wasm', 'decant-lite.wasm'));
  cpSync(`${threaded}.wasm`, copiedLast);
}

/** Installs whatever is missing, and brings `dist` up to date. */
export function buildPackage() {
  ensureDependencies();
  compile('wasm');
  compile('wasm-threads');
  assemblePackage();
}
