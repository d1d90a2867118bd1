import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { announce, root, runStep } from './shell.js';
import { ensureToolchain } from './toolchain.js';

/** Configures a preset, unless the pinned toolchain has already. Returns its build folder.
 * @param {string} preset */
export function configure(preset) {
  const { bin, env, prefix } = ensureToolchain();
  const folder = join(root, 'build', preset);
  const cache = join(folder, 'CMakeCache.txt');
  const isCurrent =
    existsSync(join(folder, 'build.ninja')) &&
    [prefix, folder].every((path) => readFileSync(cache, 'utf8').includes(path));
  if (!isCurrent) runStep(bin('cmake'), ['--preset', preset, '--fresh'], env);
  return folder;
}

/** Builds what has changed in a preset. Returns its build folder.
 * @param {string} preset */
export function compile(preset) {
  const { bin, env } = ensureToolchain();
  announce(`Building ${preset}`);
  const folder = configure(preset);
  runStep(bin('cmake'), ['--build', '--preset', preset], env);
  return folder;
}
