import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { announce, fail, findProgram, isProgram, runStep } from './shell.js';

const COMPILERS = [
  'emscripten=4.0.9',
  'eigen=5.0.1',
  'glm=1.0.3',
  'gtest=1.18.0',
  'cmake=4.4',
  'ninja=1.13',
  'clangxx=21',
  'compiler-rt=21',
];
// The Emscripten package pins Binaryen 117, which cannot link at -O3, so this one lives apart.
const OPTIMIZER = ['binaryen=121'];

// From version 22, clang-tidy passes over system headers, which were nine tenths of its time.
const LINTERS = ['clang-tools=22', 'clang=22'];

const NO_INSTALLER = `Decant builds its C++ core with a pinned toolchain from conda-forge, and found none of
micromamba, mamba or conda on the PATH. Install one of them and run this command again:

  https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html

To use your own emsdk, Eigen and GLM instead, see docs/building.md.`;

const NO_ARM_COMPILER = `Decant builds its C++ core with Emscripten from conda-forge, which has none for ARM Linux. Run
\`npm pack\` in a clone on x86-64 Linux or macOS, and install that tarball here: it runs anywhere.

To use your own emsdk, Eigen and GLM instead, see docs/building.md.`;

function cacheFolder() {
  const { DECANT_CACHE, XDG_CACHE_HOME } = process.env;
  const usual = process.platform === 'darwin' ? 'Library/Caches' : '.cache';
  return DECANT_CACHE || join(XDG_CACHE_HOME || join(homedir(), usual), 'decant');
}

function findInstaller() {
  // A shell that was set up for one of them often has a function in place of a PATH entry.
  const fromShell = [process.env.MAMBA_EXE, process.env.CONDA_EXE];
  return (
    findProgram(['micromamba', 'mamba', 'conda']) ??
    fromShell.find((path) => path && isProgram(path)) ??
    fail(NO_INSTALLER)
  );
}

/** Installs the packages once, in a folder named after their pins.
 * @param {string} name @param {string[]} packages */
function ensureEnvironment(name, packages) {
  const pins = createHash('sha256').update(packages.join(' ')).digest('hex').slice(0, 8);
  const prefix = join(cacheFolder(), `${name}-${pins}`);
  const complete = join(prefix, '.complete');
  if (existsSync(complete)) return prefix;

  const installer = findInstaller();
  announce(`Installing ${packages.join(', ')}\n  into ${prefix} (first run only)`);
  rmSync(prefix, { recursive: true, force: true });
  mkdirSync(dirname(prefix), { recursive: true });
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  runStep(installer, ['create', '--yes', '--prefix', prefix, ...channel, ...packages]);
  writeFileSync(complete, '');
  return prefix;
}

/** @typedef {{ prefix: string, env: NodeJS.ProcessEnv, bin: (name: string) => string }} Toolchain */

/** The pinned toolchain. Its `env` is for C++ work alone: it puts another Node first on the PATH.
 * @returns {Toolchain} */
export function ensureToolchain() {
  if (process.platform === 'win32') fail('On Windows, build Decant inside WSL.');
  if (process.platform === 'linux' && process.arch.startsWith('arm')) fail(NO_ARM_COMPILER);
  const prefix = ensureEnvironment('compilers', COMPILERS);
  const optimizer = ensureEnvironment('optimizer', OPTIMIZER);
  const bin = (/** @type {string} */ name) => join(prefix, 'bin', name);
  const env = {
    ...process.env,
    PATH: [join(prefix, 'bin'), process.env.PATH].join(delimiter),
    CXX: bin('clang++'),
    CMAKE_PREFIX_PATH: prefix,
    EM_CONFIG: join(prefix, 'lib', 'emscripten-4.0.9', '.emscripten'),
    EM_BINARYEN_ROOT: optimizer,
  };
  return { prefix, env, bin };
}

/** The path of a program from the pinned clang-format and clang-tidy.
 * @param {string} name */
export function linterBin(name) {
  return join(ensureEnvironment('linters', LINTERS), 'bin', name);
}

/** The folder of a Node that is new enough for the package managers that are tested. */
export function newerNodeFolder() {
  return join(ensureEnvironment('node', ['nodejs=24']), 'bin');
}
