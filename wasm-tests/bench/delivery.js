import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { dist } from '../../scripts/lib/package.js';
import { root } from '../../scripts/lib/shell.js';

/** All of both entry points, minified, and the wasm for one thread. Gzipped, in kB. */
export async function downloadSize() {
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    build: {
      write: false,
      rolldownOptions: {
        input: [join(dist, 'index.js'), join(dist, 'three', 'index.js')],
        external: (id) => id === 'three' || id.endsWith('decant-threads.js'),
        preserveEntrySignatures: 'strict',
      },
    },
  });
  const files = [
    ...output.flatMap(({ code }) => code ?? []),
    readFileSync(join(dist, 'wasm', 'decant.wasm')),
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
