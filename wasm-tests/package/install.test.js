import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import webpack from 'webpack';
import manifest from '../../package.json';
import { packageBin, root } from '../../scripts/lib/shell.js';
import { chromiumPath, launchChromium, openPage } from '../support/chromium.js';
import { ISOLATING_HEADERS, serveFolder } from '../support/file-server.js';
import { redIn } from '../support/pictures.js';
import { createProject, run, sources } from './project.js';

/** Serves a project by its own Vite, which is given an address and headers and nothing else. */
async function serve(project, mode, headers) {
  const vite = await import(
    pathToFileURL(join(project, 'node_modules/vite/dist/node/index.js')).href
  );
  const listening = { host: '127.0.0.1', port: 0, headers };
  const config = { root: project, logLevel: 'error', server: listening, preview: listening };
  const server =
    mode === 'build'
      ? await vite.preview(config)
      : await (await vite.createServer(config)).listen();
  onTestFinished(() => server.close());
  return server.resolvedUrls.local[0];
}

/** Installs from a source for the tests of one group. Gives a way to ask for the project. */
function useProject(source) {
  let folder;
  let project;
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'decant-'));
    project = await createProject(folder, await sources[source](folder));
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return () => project;
}

async function pourInNode(project, threads) {
  const script = `import { pour } from './pour.js';
    console.log(JSON.stringify(await pour({ threads: ${threads} })));`;
  return JSON.parse(await run(project, process.execPath, '--input-type=module', '--eval', script));
}

async function expectPagePours(url, threads) {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const { page, complaints, play, screenshot } = await openPage(browser, url);

  const glass = { clip: { x: 410, y: 270, width: 80, height: 90 } };
  expect(redIn(await screenshot(glass)).count).toBe(0);
  await page.mouse.move(253, 280);
  await page.mouse.down();
  await page.mouse.move(450, 220);
  await play(4);
  expect(redIn(await screenshot(glass)).count).toBeGreaterThan(500);

  expect(await page.evaluate(() => window.pourInPage())).toEqual({ threads, milliliters: 100 });
  expect(await page.evaluate(() => window.pourInWorker())).toEqual({ threads, milliliters: 100 });
  expect(complaints).toEqual([]);
}

describe('installed from a tarball', () => {
  const project = useProject('tarball');

  test.each([1, 2])('a pour on %i threads runs in Node, which then exits', async (threads) => {
    expect(await pourInNode(project(), threads)).toEqual({ threads, milliliters: 100 });
  });

  test('a server can import both entry points, which touch no DOM', async () => {
    const script = `const touched = [];
      await import('three');
      for (const name of ['window', 'document', 'self', 'navigator']) {
        Object.defineProperty(globalThis, name, { get: () => void touched.push(name) });
      }
      await Promise.all([import('decant'), import('decant/three')]);
      console.log(JSON.stringify(touched));`;
    expect(await run(project(), process.execPath, '--input-type=module', '-e', script)).toBe(
      '[]\n',
    );
  });

  test('its typings pass a strict compiler', async () => {
    const options = ['--strict', '--noEmit', '--target', 'es2022', '--module', 'nodenext'];
    expect(await run(project(), packageBin('tsc'), ...options, 'typed.ts')).toBe('');
  });

  test('publint and Are the Types Wrong find nothing', async () => {
    const tarball = join(project(), '..', 'decant.tgz');
    expect(await run(project(), packageBin('publint'), 'run', tarball, '--strict')).toMatch(
      /All good/,
    );
    const scripts = ['--entrypoints', '.', './three', '--profile', 'esm-only'];
    expect(await run(project(), packageBin('attw'), tarball, ...scripts)).toMatch(/decant\/three/);
  });

  describe.skipIf(!chromiumPath)("the README's page pours", () => {
    test.each([
      ['dev', 1, {}],
      ['dev', 2, ISOLATING_HEADERS],
      ['build', 1, {}],
      ['build', 2, ISOLATING_HEADERS],
    ])('through vite %s, on %i threads', async (mode, threads, headers) => {
      if (mode === 'build') await run(project(), 'npx', 'vite', 'build');
      await expectPagePours(await serve(project(), mode, headers), threads);
    });

    test('through webpack, with the oldest Three.js that it claims', async () => {
      const { peerDependencies, devDependencies } = manifest;
      expect(devDependencies['three-oldest']).toBe(`npm:three@${peerDependencies.three.slice(2)}`);
      const path = join(project(), 'packed');
      const stats = await promisify(webpack)({
        mode: 'production',
        context: project(),
        entry: ['./checks.js', './readme.js'],
        output: { path },
        resolve: {
          alias: { three$: join(root, 'node_modules/three-oldest/build/three.module.js') },
        },
        performance: false,
      });
      expect(stats.toString('errors-warnings')).toBe('webpack compiled successfully');
      const page =
        '<link rel="icon" href="data:,"><body style="margin: 0"><script src="main.js"></script>';
      const { url } = await serveFolder(path, {
        headers: ISOLATING_HEADERS,
        pages: { '/page.html': page },
      });
      await expectPagePours(`${url}/page.html`, 2);
    });
  });
});

describe('installed from a git URL', () => {
  const project = useProject('git URL');

  test.each([1, 2])('it has built itself, and pours on %i threads', async (threads) => {
    expect(await pourInNode(project(), threads)).toEqual({ threads, milliliters: 100 });
  });
});
