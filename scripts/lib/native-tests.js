import { join } from 'node:path';
import { compile } from './cmake.js';
import { announce, run } from './shell.js';

/** @param {'native' | 'sanitize' | 'sanitize-threads'} preset @param {string[]} args */
export function runNativeTests(preset, ...args) {
  const folder = compile(preset);
  announce(`GoogleTest (${preset})`);
  run(join(folder, 'native-tests', 'decant_tests'), ['--gtest_brief=1', ...args]);
}
