import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/lib/shell.js';
import { chromiumPath, launchChromium } from '../support/chromium.js';
import { serveFolder } from '../support/file-server.js';
import { shareOf } from '../support/pictures.js';
import { run, sources } from './project.js';

const htmlIn = (page) =>
  [...readFileSync(join(root, page), 'utf8').matchAll(/```html\n(.*?)```/gs)].map(
    ([, html]) => html,
  );
const [twoLines] = htmlIn('README.md');

let folder;
beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), 'decant-'));
  mkdirSync(join(folder, 'decant'));
  await run(
    folder,
    'tar',
    '-xf',
    await sources.tarball(folder),
    '-C',
    'decant',
    '--strip-components=1',
  );
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

test("the element's first script is at most 5 kB, gzipped", () => {
  const script = readFileSync(join(folder, 'decant/dist/decant-pour.js'));
  expect(gzipSync(script).length).toBeLessThan(5000);
});

/** Runs in the page. */
function watchLayout() {
  window.shifts = [];
  new PerformanceObserver((list) =>
    shifts.push(...list.getEntries().map(({ value }) => value)),
  ).observe({
    type: 'layout-shift',
    buffered: true,
  });
}

const isAmber = (red, green, blue) => red > 150 && red > 1.15 * green && green > 1.5 * blue;

/** Opens a page with real frames, and sees the README's measure of whisky arrive. */
async function expectToPour(url) {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  // Narrow, so that software draws it quickly.
  const page = await browser.newPage({ viewport: { width: 216, height: 300 } });
  page.setDefaultTimeout(280_000);
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(String(error)));
  page.on(
    'console',
    (message) => /GPU stall|404/.test(message.text()) || complaints.push(message.text()),
  );
  await page.addInitScript(watchLayout);
  await page.goto(url);
  await page.getByText('50 ml in the glass').waitFor({ state: 'attached' });

  const { x, y, width, height } = await page.locator('decant-pour').boundingBox();
  const shot = (clip) => page.screenshot({ clip });
  const glass = {
    x: x + 0.62 * width,
    y: y + 0.6 * height,
    width: 0.25 * width,
    height: 0.3 * height,
  };
  expect(shareOf(await shot(glass), isAmber)).toBeGreaterThan(0.03);
  const corner = await shot({ x, y, width: 20, height: 20 });
  expect(shareOf(corner, (...color) => color.every((part) => part === 255))).toBe(1);
  expect(await page.evaluate(() => shifts)).toEqual([]);
  expect(complaints).toEqual([]);
}

describe.skipIf(!chromiumPath)('the unpacked tarball pours', () => {
  const page = (html) => ({
    '/page.html': `<!doctype html>${html}<p>Text that must not move.</p>`,
  });

  test("beside the README's two lines", async () => {
    expect(twoLines.trim().split('\n')).toHaveLength(2);
    const { url } = await serveFolder(folder, { pages: page(twoLines) });
    await expectToPour(`${url}/page.html`);
  });

  test('from a second origin, under a strict Content-Security-Policy', async () => {
    const cdn = await serveFolder(folder, { headers: { 'Access-Control-Allow-Origin': '*' } });
    const policy = `default-src 'none'; script-src ${cdn.url} 'wasm-unsafe-eval'; connect-src ${cdn.url}; require-trusted-types-for 'script'`;
    const { url } = await serveFolder(folder, {
      headers: { 'Content-Security-Policy': policy },
      pages: page(twoLines.replace('src="', `src="${cdn.url}/`)),
    });
    await expectToPour(`${url}/page.html`);
  });

  test("as modules, by the manual's import map", async () => {
    const map = htmlIn('docs/hosting.md').find((html) => html.includes('importmap'));
    const script = `<script type="module" blocking="render">import 'decant/element';</script>`;
    const { url } = await serveFolder(root, {
      pages: page(map.replaceAll('/node_modules/decant/', '/') + script + twoLines.split('\n')[1]),
    });
    await expectToPour(`${url}/page.html`);
  });
});
