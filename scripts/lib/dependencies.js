import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { announce, fail, root, runStep } from './shell.js';

/** Installs the development dependencies, unless they are as new as the lockfile. */
export function ensureDependencies() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    fail(`Decant needs Node 20.19 or later, and this is ${process.version}.`);
  }
  const installed = join(root, 'node_modules', '.package-lock.json');
  const lockfile = join(root, 'package-lock.json');
  // `prepare` runs at the end of an install, which may have written the lockfile last.
  const isPreparing = process.env.npm_lifecycle_event === 'prepare';
  const isCurrent = () => isPreparing || statSync(installed).mtimeMs >= statSync(lockfile).mtimeMs;
  if (existsSync(installed) && isCurrent()) return;

  announce('Installing the npm dependencies');
  // Without --ignore-scripts this would run `prepare`, and so the build that is calling it.
  runStep('npm', ['ci', '--include=dev', '--ignore-scripts']);
}
