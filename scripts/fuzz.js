// `npm run test:fuzz -- [cavity] [snapshot] [--seconds N]`. What fails is left in build/fuzz.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { compile } from './lib/cmake.js';
import { announce, root, run } from './lib/shell.js';
import { sectionsOf } from './lib/snapshot-sections.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: 'string', default: '600' } },
});
const LONGEST_INPUT = { cavity: 96, snapshot: 1 << 18 };

/** @param {string} corpus */
function addSoundSections(corpus) {
  const snapshot = readFileSync(join(root, 'wasm-tests', 'fixtures', 'format-1.snapshot'));
  for (const { tag, bytes } of sectionsOf(snapshot)) {
    writeFileSync(join(corpus, tag), Buffer.concat([Buffer.from(tag), bytes]));
  }
}

const folder = compile('fuzz');
for (const [name, longest] of Object.entries(LONGEST_INPUT)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  announce(`Fuzzing the ${name} target`);
  const corpus = join(folder, `${name}-corpus`);
  mkdirSync(corpus, { recursive: true });
  if (name === 'snapshot') addSoundSections(corpus);
  else cpSync(join(root, 'native-tests', 'fuzz', 'hard-models'), corpus, { recursive: true });
  run(join(folder, 'native-tests', `fuzz_${name}`), [
    `-max_total_time=${values.seconds}`,
    `-max_len=${longest}`,
    '-len_control=0',
    '-timeout=60',
    `-artifact_prefix=${join(folder, name)}-`,
    corpus,
  ]);
}
