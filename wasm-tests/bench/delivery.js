import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { dist } from '../../scripts/lib/package.js';
import { root } from '../../scripts/lib/shell.js';

const EDITIONS = {
  decant: { script: 'index.js', wasm: 'decant.wasm' },
  'decant/lite': { script: 'lite/index.js', wasm: 'decant-lite.wasm' },
};

/** What each edition is meant to weigh with `decant/three`, kB. */
export const DOWNLOAD_TARGETS = { 'decant/lite': 360, decant: 520 };

/** All of an edition and of `decant/three`, minified, and the wasm for one thread. Gzipped, in kB. */
export async function downloadSize(edition = 'decant') {
  const { script, wasm } = EDITIONS[edition];
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    build: {
      write: false,
      rolldownOptions: {
        input: [join(dist, script), join(dist, 'three', 'index.js')],
        external: (id) => id === 'three' || id.endsWith('decant-threads.js'),
        preserveEntrySignatures: 'strict',
      },
    },
  });
  const files = [
    ...output.flatMap(({ code }) => code ?? []),
    readFileSync(join(dist, 'wasm', wasm)),
  ];
  return files.reduce((sum, file) => sum + gzipSync(file, { level: 9 }).length, 0) / 1000;
}

/** From the import to a ready world on one thread, in a new process. ms. */
export function startUpTime() {
  const script = `const start = performance.now();
    const { FluidWorld } = await import('decant');
    await FluidWorld.create({ threads: 1 });
    process.stdout.write(String(performance.now() - start));`;
  return Number(
    execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: root }),
  );
}

/** The first frame of a new process, and the 99th percentile of the rest of its pour. ms. */
export function firstPourTimes() {
  const script = join(import.meta.dirname, 'first-pour.js');
  const [first, ...rest] = JSON.parse(execFileSync(process.execPath, [script]));
  return { first, worst: rest.sort((a, b) => a - b)[Math.ceil(0.99 * rest.length) - 1] };
}
