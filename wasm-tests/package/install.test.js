import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { packageBin } from '../../scripts/lib/shell.js';
import { chromiumPath, launchChromium, openPage } from '../support/chromium.js';
import { redIn } from '../support/pictures.js';
import { createProject, run, sources } from './project.js';

const ISOLATING_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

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

describe.each(Object.keys(sources))('installed from a %s', (source) => {
  let folder;
  let project;
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'decant-'));
    project = await createProject(folder, await sources[source](folder));
    await run(project, 'npx', 'vite', 'build');
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  test.each([1, 2])(
    'a pour on %i threads runs in Node, which then exits by itself',
    async (threads) => {
      const script = `import { pour } from './pour.js';
      console.log(JSON.stringify(await pour({ threads: ${threads} })));`;
      const printed = await run(project, process.execPath, '--input-type=module', '--eval', script);
      expect(JSON.parse(printed)).toEqual({ threads, milliliters: 100 });
    },
  );

  test('its typings pass a strict compiler', async () => {
    const options = ['--strict', '--noEmit', '--target', 'es2022', '--module', 'nodenext'];
    expect(await run(project, packageBin('tsc'), ...options, 'typed.ts')).toBe('');
  });

  test.skipIf(!chromiumPath).each([
    ['dev', 'without', {}],
    ['dev', 'with', ISOLATING_HEADERS],
    ['build', 'without', {}],
    ['build', 'with', ISOLATING_HEADERS],
  ])("the README's page pours through vite %s, %s isolation", async (mode, isolation, headers) => {
    const url = await serve(project, mode, headers);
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

    const expected = { threads: isolation === 'with' ? 2 : 1, milliliters: 100 };
    expect(await page.evaluate(() => window.pourInPage())).toEqual(expected);
    expect(await page.evaluate(() => window.pourInWorker())).toEqual(expected);
    expect(complaints).toEqual([]);
  });
});
