import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { expectPagePours, expectServerPours, pouredOn, servePage } from '../package/pouring.js';
import { run, useProject } from '../package/project.js';
import { chromiumPath, launchChromium } from '../support/chromium.js';
import { ISOLATING_HEADERS } from '../support/file-server.js';

const project = useProject('tarball', ['esbuild@0.28.2']);

const bundle = (...args) => run(project(), 'npx', 'esbuild', '--bundle', ...args);

test.each([
  ['its default format', 'server.cjs', []],
  ['esm', 'server.mjs', ['--format=esm']],
])('a bundle for Node in %s pours, far from the package', async (_, name, flags) => {
  const file = join(project(), '..', name);
  await bundle('server.js', '--platform=node', `--outfile=${file}`, ...flags);
  await expectServerPours(file);
});

describe.skipIf(!chromiumPath).each([
  ['its default format', 'iife', [], ''],
  ['esm', 'esm', ['--format=esm'], 'type="module"'],
  [
    'esm, minified and split',
    'split',
    ['--format=esm', '--minify', '--splitting'],
    'type="module"',
  ],
])('a bundle for browsers in %s', (_, folder, flags, type) => {
  /** Bundles a page's script and worker.js, and serves them. */
  async function serve(script, headers) {
    writeFileSync(join(project(), 'main.js'), script);
    await bundle('main.js', 'worker.js', `--outdir=${folder}`, ...flags);
    return servePage(join(project(), folder), `<script ${type} src="main.js"></script>`, headers);
  }

  const source = (name) => readFileSync(join(project(), name), 'utf8');

  test("pours the README's page under a strict policy", async () => {
    // The default format has neither top-level await nor import.meta, so the page does without.
    const checks = source('checks.js').replace('import.meta.url', 'location.href');
    const [, imports, body] = /^((?:import [^\n]*\n)+)(.*)/s.exec(source('readme.js'));
    const script = `${imports}${checks}(async () => {${body}})();`;
    const policy = "script-src 'self' 'wasm-unsafe-eval'; connect-src 'none'";
    const url = await serve(script, { 'Content-Security-Policy': policy });
    await expectPagePours(url, { threads: 1, wasm: 'embedded' });
  });

  test('has threads once wasmUrl says where their wasm is', async () => {
    const script = "import { pour } from './pour.js'; window.pour = pour;";
    const url = await serve(script, ISOLATING_HEADERS);
    for (const name of ['decant.wasm', 'decant-threads.wasm']) {
      cpSync(join(project(), 'node_modules/decant/dist/wasm', name), join(project(), folder, name));
    }
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(url);
    const pourBothWays = async () => [
      await window.pour({ threads: 2 }),
      await window.pour({ threads: 2, wasmUrl: '/' }),
    ];
    expect(await page.evaluate(pourBothWays)).toEqual(pouredOn(1, 2));
  });
});
