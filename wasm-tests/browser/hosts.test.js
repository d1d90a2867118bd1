// The built files in browsers, outside any application.
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import webpack from 'webpack';
import { root } from '../../scripts/lib/shell.js';
import { chromiumPath } from '../support/chromium.js';
import { ISOLATING_HEADERS, serveFolder } from '../support/file-server.js';
import { showInWebKit, webkitPath } from '../support/webkit.js';
import { fingerprint, liteFingerprint } from './fingerprint.js';
import { BROWSERS, runInPage, showInChromium, withThreadsIn } from './run-in-page.js';

const pourFrom = (specifier) => `
  const { FluidWorld, RevolvedVessel } = await import('${specifier}');
  const world = await FluidWorld.create({ threads: 2 });
  const shape = new RevolvedVessel([{ x: 1, y: 0 }, { x: 1, y: 1 }]);
  const body = world.addBody({ shape, volume: 1 });
  world.run(0.1);
  return { threads: world.threads, level: body.level };`;
const level = expect.closeTo(1 / Math.PI, 9);

describe.each(BROWSERS)('%s', { timeout: 90_000 }, (name, path, show) => {
  const shared = withThreadsIn(name);

  test.skipIf(!path)(
    "gives Node's bits on 1, 2 and 4 threads, through an import map",
    shared,
    async () => {
      const body = `const { fingerprint } = await import('/wasm-tests/browser/fingerprint.js');
      return [await fingerprint(1), await fingerprint(2), await fingerprint(4)];`;
      const { hash } = await fingerprint(1);
      expect(await runInPage(show, body, { headers: ISOLATING_HEADERS })).toEqual(
        [1, 2, 4].map((threads) => ({ threads, hash })),
      );
    },
  );

  test.skipIf(!path)("gives Node's bits in the lite edition", async () => {
    const body = `const { liteFingerprint } = await import('/wasm-tests/browser/fingerprint.js');
      return liteFingerprint(await import('/dist/lite/index.js'));`;
    expect(await runInPage(show, body)).toEqual(await liteFingerprint(await import('decant')));
  });

  test.skipIf(!path)('runs on threads under a strict policy for scripts', shared, async () => {
    const policy = { 'Content-Security-Policy': "script-src 'self' 'wasm-unsafe-eval'" };
    const options = { headers: { ...ISOLATING_HEADERS, ...policy }, library: null };
    expect(await runInPage(show, pourFrom('/dist/index.js'), options)).toEqual({
      threads: 2,
      level,
    });
  });

  test.skipIf(!path)('says so when the policy forbids WebAssembly', async () => {
    const options = { headers: { 'Content-Security-Policy': "script-src 'self'" }, library: null };
    expect(await runInPage(show, pourFrom('/dist/index.js'), options)).toMatch(/wasm-unsafe-eval/);
  });

  test.skipIf(!path)('starts on one thread when served from a second origin', shared, async () => {
    const { url } = await serveFolder(root, { headers: { 'Access-Control-Allow-Origin': '*' } });
    const options = { headers: ISOLATING_HEADERS, library: url };
    expect(await runInPage(show, pourFrom('decant'), options)).toEqual({ threads: 1, level });
  });
});

test.skipIf(!webkitPath)('an isolated page that cannot share memory gets one thread', async () => {
  const show = (url) => showInWebKit(url, { sharesMemory: false });
  const options = { headers: ISOLATING_HEADERS };
  expect(await runInPage(show, pourFrom('decant'), options)).toEqual({ threads: 1, level });
});

test.skipIf(!chromiumPath)("webpack's minifier changes no bit of any solver", async () => {
  await promisify(webpack)({
    mode: 'production',
    entry: join(import.meta.dirname, 'fingerprint.js'),
    output: {
      path: join(root, 'build', 'webpack'),
      publicPath: '/build/webpack/',
      library: { type: 'window' },
      clean: true,
    },
  });
  const body = `await import('/build/webpack/main.js'); return window.fingerprint(1);`;
  expect(await runInPage(showInChromium, body)).toEqual(await fingerprint(1));
});
