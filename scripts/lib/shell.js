import { spawnSync } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** Progress goes to stderr, which leaves stdout to callers such as `npm pack --json`.
 * @param {string} message */
export function announce(message) {
  console.error(`\n> ${message}`);
}

/** @param {string} message @returns {never} */
export function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/** Runs a program in the repository's root, and ends this script if it fails.
 * @param {string} program @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options] */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options });
  if (status !== 0) fail(`${program} failed${error ? `: ${error.message}` : '.'}`);
}

/** Like `run`, for a step whose output is only progress.
 * @param {string} program @param {string[]} args @param {NodeJS.ProcessEnv} [env] */
export function runStep(program, args, env = process.env) {
  run(program, args, { env, stdio: ['ignore', process.stderr, process.stderr] });
}

/** The path of a program installed by one of the development dependencies.
 * @param {string} name */
export function packageBin(name) {
  return join(root, 'node_modules', '.bin', name);
}

/** The first of these programs that is on the PATH.
 * @param {string[]} names @returns {string | undefined} */
export function findProgram(names) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isProgram);
}

/** @param {string} path */
export function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
