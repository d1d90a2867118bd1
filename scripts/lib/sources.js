import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.js';

/** Every C++ source and header, tests included, relative to the root. */
export function cppFiles() {
  return ['cpp', 'native-tests'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.(cpp|h)$/.test(name))
      .map((name) => join(folder, name)),
  );
}
