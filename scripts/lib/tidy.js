import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { configure } from './cmake.js';
import { root, run } from './shell.js';
import { ensureToolchain, linterBin } from './toolchain.js';

/** A preset's commands without the precompiled headers, which only their own compiler can read.
 * @param {string} preset */
function writeCommands(preset) {
  const build = configure(preset);
  /** @type {{ file: string, command: string }[]} */
  const all = JSON.parse(readFileSync(join(build, 'compile_commands.json'), 'utf8'));
  const plain = all
    .filter(({ file }) => !file.includes('cmake_pch'))
    .map((entry) => ({
      ...entry,
      command: entry.command.replace(/ -Winvalid-pch .* -o /, ' -o '),
    }));
  const folder = join(build, 'tidy');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'compile_commands.json'), JSON.stringify(plain));
  return folder;
}

/** Runs clang-tidy on the folders whose paths hold one of these, or on all.
 * @param {string[]} folders */
export function tidy(folders = []) {
  const words = folders.map((folder) => folder.replace(/\W/g, '_'));
  const { bin, env } = ensureToolchain();
  const runTidy = (/** @type {string[]} */ ...args) =>
    run(
      linterBin('run-clang-tidy'),
      [
        '-quiet',
        `-config-file=${join(root, '.clang-tidy')}`,
        '-clang-tidy-binary',
        linterBin('clang-tidy'),
        ...args,
      ],
      { env },
    );
  const isBinding = (/** @type {string} */ word) => word.includes('bindings');
  const bindings = words.length > 0 ? words.filter(isBinding) : ['cpp_bindings'];
  const others = words.filter((word) => !isBinding(word));
  if (others.length > 0 || words.length === 0) runTidy('-p', writeCommands('native'), ...others);
  if (bindings.length === 0) return;

  // The bindings compile only for wasm, where em++ adds flags that clang-tidy has to be told.
  const flags = execFileSync(bin('em++'), ['--cflags', '-fwasm-exceptions'], {
    env,
    encoding: 'utf8',
  });
  const forWasm = flags
    .trim()
    .split(/\s+/)
    .map((flag) => `-extra-arg=${flag}`);
  runTidy('-p', writeCommands('wasm'), ...forWasm, ...bindings);
}
