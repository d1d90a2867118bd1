// Runs the programs of consumer/, as some tool has built or served them.
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium, openPage } from '../support/chromium.js';
import { ISOLATING_HEADERS, serveFolder } from '../support/file-server.js';
import { redIn } from '../support/pictures.js';
import { run } from './project.js';

/** How every wasm module begins, in base64. */
const EMBEDDED_WASM = 'AGFzbQEAAAA';

/** What a pour reports on each of these counts of threads. */
export const pouredOn = (...counts) => counts.map((threads) => ({ threads, milliliters: 100 }));

export async function pourInNode(project, threads) {
  const script = `import { pour } from './pour.js';
    console.log(JSON.stringify(await pour({ threads: ${threads} })));`;
  return JSON.parse(await run(project, process.execPath, '--input-type=module', '--eval', script));
}

/** Runs a bundle of server.js, which has to exit by itself. */
export async function expectServerPours(bundle) {
  expect(JSON.parse(await run(dirname(bundle), process.execPath, bundle))).toEqual(
    pouredOn(1, 2, 1),
  );
}

/** Serves a folder, and gives the URL of a page in it that has only these `scripts`. */
export async function servePage(folder, scripts, headers) {
  const page = `<link rel="icon" href="data:,"><body style="margin: 0">${scripts}`;
  const { url } = await serveFolder(folder, { headers, pages: { '/page.html': page } });
  return `${url}/page.html`;
}

/** The forms in which wasm came among some downloads: as a 'file', or 'embedded' in a script. */
async function wasmIn(urls) {
  const forms = new Set();
  for (const url of new Set(urls.filter((each) => each.startsWith('http')))) {
    const body = await (await fetch(url)).text();
    if (body.startsWith('\0asm')) forms.add('file');
    if (body.includes(EMBEDDED_WASM)) forms.add('embedded');
  }
  return [...forms];
}

/**
 * Drags the README's bottle to its glass. Then pours on `threads` in the page and in a worker, and
 * with `decant/lite` beside them.
 */
export async function expectPagePours(url, { threads, wasm }) {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const { page, complaints, responses, play, screenshot } = await openPage(browser, url);

  const glass = { clip: { x: 410, y: 270, width: 80, height: 90 } };
  expect(redIn(await screenshot(glass)).count).toBe(0);
  await page.mouse.move(253, 280);
  await page.mouse.down();
  await page.mouse.move(450, 220);
  await play(4);
  expect(redIn(await screenshot(glass)).count).toBeGreaterThan(500);

  expect(await page.evaluate(() => window.pourInPage())).toEqual({ threads, milliliters: 100 });
  expect(await page.evaluate(() => window.pourInWorker())).toEqual({ threads, milliliters: 100 });
  expect(await page.evaluate(() => window.pourLite())).toEqual({ threads: 1, milliliters: 100 });
  expect(complaints).toEqual([]);
  expect(await wasmIn(responses)).toEqual([wasm]);
}

/** Serves a project by its own Vite, which is given an address and headers and nothing else. */
async function serveByVite(project, mode, headers) {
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

/** `wasmBy` gives the form that the wasm should come in, for `dev` and for `build`. */
export function testPageThroughVite(project, wasmBy) {
  test.each([
    ['dev', 1, {}],
    ['dev', 2, ISOLATING_HEADERS],
    ['build', 1, {}],
    ['build', 2, ISOLATING_HEADERS],
  ])('through vite %s, on %i threads', async (mode, threads, headers) => {
    if (mode === 'build') await run(project(), 'npx', 'vite', 'build');
    const url = await serveByVite(project(), mode, headers);
    await expectPagePours(url, { threads, wasm: wasmBy[mode] });
  });
}
