import { join } from 'node:path';
import { PNG } from 'pngjs';
import { build, preview } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/lib/shell.js';
import { chromiumPath, launchChromium, openPage } from '../support/chromium.js';
import { articleNames, exampleNames, sceneNames } from '../support/examples.js';

const PHONE = { width: 360, height: 640 };
const SMALL_SCREENS = [
  { width: 390, height: 700 },
  { width: 640, height: 400 },
];

/** On each small screen the scene is large, and no text or control lies over it or off the side. */
async function expectClearScene(page) {
  for (const screen of SMALL_SCREENS) {
    await page.setViewportSize(screen);
    const scene = await page.locator('.scene, canvas').first().boundingBox();
    expect(scene.width * scene.height).toBeGreaterThan(0.5 * screen.width * screen.height);
    expect(scene.y + scene.height).toBeLessThanOrEqual(screen.height);
    const parts = await page
      .locator(':is(header, footer, nav, table) *')
      .evaluateAll((all) =>
        all.map((part) => ({ text: part.outerHTML, ...part.getBoundingClientRect().toJSON() })),
      );
    expect(parts.length).toBeGreaterThan(3);
    const covers = ({ left, right, top, bottom }) =>
      Math.min(right, scene.x + scene.width) > Math.max(left, scene.x) &&
      Math.min(bottom, scene.y + scene.height) > Math.max(top, scene.y);
    expect(parts.filter((part) => covers(part) || part.right > screen.width)).toEqual([]);
  }
}

describe.skipIf(!chromiumPath)('the gallery, built and served under a sub-path', () => {
  let browser;
  let server;
  beforeAll(async () => {
    const site = { root: join(root, 'examples'), logLevel: 'error' };
    await build(site);
    server = await preview({
      ...site,
      base: '/some/path/',
      preview: { host: '127.0.0.1', port: 0 },
    });
    browser = await launchChromium();
  });
  afterAll(async () => {
    await browser?.close();
    await server?.close();
  });

  async function open(path, options) {
    const opened = await openPage(browser, server.resolvedUrls.local[0] + path, {
      viewport: PHONE,
      draws: false,
      ...options,
    });
    onTestFinished(() => opened.page.close());
    return opened;
  }

  test.each(sceneNames)(
    '%s runs on a phone with no complaint, shows its cost, and keeps its text off the scene',
    async (name) => {
      const { page, play, complaints } = await open(`${name}/`);
      await expect
        .poll(() => play(0.3).then(() => page.locator('#cost').textContent()), { timeout: 30_000 })
        .toMatch(/ms a frame/);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
      await expectClearScene(page);
      expect(complaints).toEqual([]);
    },
  );

  test.each(articleNames)('%s fits a phone, upright or on its side', async (name) => {
    const { page, play, complaints } = await open(`${name}/`);
    for (const screen of [PHONE, ...SMALL_SCREENS]) {
      await page.setViewportSize(screen);
      await play(0.1);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(screen.width);
      const scene = await page.locator('decant-pour, canvas').first().boundingBox();
      expect(Math.min(scene.width, scene.height)).toBeGreaterThan(200);
    }
    expect(complaints).toEqual([]);
  });

  test('scrolling pours the whisky and takes it back, and at rest nothing runs', async () => {
    const { page, play, complaints } = await open('scroll/');
    const pouredAt = async (share) => {
      await page.evaluate((part) => {
        scrollTo(0, part * (document.documentElement.scrollHeight - innerHeight));
        dispatchEvent(new Event('scroll'));
      }, share);
      await play(0.3);
      return Number(await page.locator('#poured').textContent());
    };
    const half = await pouredAt(0.45);
    expect(Math.abs(half - 60)).toBeLessThan(55);
    expect(Math.abs((await pouredAt(1)) / 120 - 1)).toBeLessThan(0.02);
    expect([await pouredAt(0.45), await pouredAt(0)]).toEqual([half, 0]);
    await expect.poll(() => play(0.3).then(() => page.evaluate(() => isAnimating()))).toBe(false);
    expect(complaints).toEqual([]);
  });

  test('the tag that is written is the one that is shown, and a bad choice is explained', async () => {
    const { page, complaints } = await open('tag/');
    const type = async (name, value) => {
      await page.locator(`[name=${name}]`).evaluate((field, text) => {
        field.value = text;
        field.dispatchEvent(new Event('change', { bubbles: true }));
      }, value);
    };
    for (const entry of Object.entries({
      liquid: 'Wine',
      glass: 'coupe',
      ice: '0',
      alt: '"A" & <i>',
    })) {
      await type(...entry);
    }
    const written = await page.evaluate(() => {
      const html = new DOMParser().parseFromString(
        document.getElementById('tag').textContent,
        'text/html',
      );
      const { attributes } = html.querySelector('decant-pour');
      return Object.fromEntries(Array.from(attributes, ({ name, value }) => [name, value]));
    });
    expect(written).toEqual({ liquid: 'Wine', glass: 'coupe', volume: '50 ml', alt: '"A" & <i>' });
    const shown = page.locator('decant-pour');
    await shown.evaluate((element) => element.ready);
    expect(await shown.evaluate(({ source }) => source.layers[0].medium.name)).toBe('wine');

    await type('volume', '3 l');
    await expect.poll(() => page.getByRole('alert').textContent()).toContain('volume is "3 l"');
    expect(await page.locator('#copy').isDisabled()).toBe(true);
    expect(complaints).toEqual([]);
  });

  test('a cocktail is built, chilled by a pointer and by a phone, and strained', async () => {
    const { page, play, glide, complaints } = await open('shaker/', { hasTouch: true });
    const read = async () =>
      (await page.locator('#reading').textContent()).split(', ').map(Number.parseFloat);
    await play(5);
    expect(await page.locator('#cap').isChecked()).toBe(true);
    const [, built, strength] = await read();

    const [low, high] = [400, 250].map((y) => ({ x: 150, y }));
    await page.mouse.move(low.x, low.y + 40);
    await page.mouse.down();
    for (let stroke = 0; stroke < 8; stroke++) {
      await glide(low, high, 0.12);
      await glide(high, low, 0.12);
    }
    await page.mouse.up();
    const [, dragged] = await read();
    expect(dragged).toBeLessThan(built - 5);

    await page.locator('#motion').dispatchEvent('click');
    await play(4);
    const [, rested] = await read();
    await page.evaluate(() => {
      for (let frame = 0; frame < 180; frame++) {
        const acceleration = { x: 0, y: 35 * Math.sin(0.42 * frame), z: 0 };
        dispatchEvent(new DeviceMotionEvent('devicemotion', { acceleration }));
        window.playFrames(1, false);
      }
    });
    expect((await read())[1]).toBeLessThan(rested - 2);

    await play(3);
    await page.locator('#strain').dispatchEvent('click');
    await play(16);
    const [served, temperature, diluted] = await read();
    expect(served).toBeGreaterThan(130);
    expect(temperature).toBeLessThan(2);
    expect(diluted).toBeLessThan(strength - 2);
    expect(complaints).toEqual([]);
  });

  test('every example has a card with a picture, a cost and its source', async () => {
    const { page, complaints } = await open('');
    const cards = await page
      .locator('#cards li')
      .evaluateAll((items) =>
        items.map((item) => [
          item.querySelector('img').src,
          item.querySelector('small').textContent,
        ]),
      );
    expect(cards).toHaveLength(exampleNames.length);
    const names = cards.map(([picture]) => /\/some\/path\/.*\/(\w+)-[^/]*\.jpg$/.exec(picture)[1]);
    expect(names.slice(0, 3)).toEqual(['element', 'react', 'scroll']);
    // The element runs its own frames, so its pages cannot time them.
    const untimed = names.filter((_, i) => !/\d ms/.test(cards[i][1]));
    expect(untimed).toEqual(['element', 'tag']);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
    await expectClearScene(page);
    await page.locator('#cards small a').nth(2).dispatchEvent('click');
    expect(await page.locator('pre').first().textContent()).toContain('FluidWorld.create');
    expect(complaints).toEqual([]);
  });

  test('the hero pours its measure, stops rendering, and starts again for the button', async () => {
    const { page, play, complaints } = await open('', { reducedMotion: 'reduce' });
    const isRendering = () => page.evaluate(() => window.isAnimating());
    for (const total of ['50', '100']) {
      await expect
        .poll(() => play(2).then(isRendering), { timeout: 60_000, interval: 1 })
        .toBe(false);
      expect(await page.locator('#glass').textContent()).toBe(total);
      await page.locator('#measure').dispatchEvent('click');
    }
    expect(complaints).toEqual([]);
  });

  test('the hero says why it cannot pour, and what to do', async () => {
    const { page, play, complaints } = await open('', { reducedMotion: 'reduce' });
    const [button, reason] = [page.locator('#measure'), page.locator('#reason')];
    const pourAgain = async () => {
      await play(0.5);
      if (await button.isEnabled()) await button.dispatchEvent('click');
      return reason.textContent();
    };
    await expect.poll(pourAgain, { timeout: 60_000, interval: 1 }).toMatch(/full. Choose a drink/);
    expect(await button.isDisabled()).toBe(true);
    await page.getByRole('button', { name: 'Wine' }).dispatchEvent('click');
    await play(0.2);
    expect([await button.isEnabled(), await reason.textContent()]).toEqual([true, '']);
    expect(complaints).toEqual([]);
  });

  test('without WebGL, every page says so', async () => {
    const page = await browser.newPage({ viewport: PHONE });
    onTestFinished(() => page.close());
    await page.addInitScript(() => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (type, ...rest) {
        return type.startsWith('webgl') ? null : getContext.call(this, type, ...rest);
      };
    });
    for (const path of ['', ...exampleNames.map((name) => `${name}/`)]) {
      await page.goto(server.resolvedUrls.local[0] + path);
      const notice = page.getByRole('alert').first();
      expect(await notice.textContent({ timeout: 10_000 }), path).toContain('needs WebGL 2');
      expect(await notice.isVisible(), path).toBe(true);
    }
  });

  test('a lost context comes back with the same picture', async () => {
    const { page, play, screenshot, complaints } = await open('pour/', { draws: true });
    await play(2);
    const clip = { x: 0, y: 150, width: 360, height: 330 };
    const before = PNG.sync.read(await screenshot({ clip })).data;
    await page.evaluate(async () => {
      const canvas = document.querySelector('canvas');
      const loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      const next = (type) =>
        new Promise((done) => canvas.addEventListener(type, () => setTimeout(done)));
      await Promise.all([next('webglcontextlost'), loser.loseContext()]);
      window.playFrames(5, true);
      await Promise.all([next('webglcontextrestored'), loser.restoreContext()]);
    });
    const after = PNG.sync.read(await screenshot({ clip })).data;
    expect(after.filter((value, i) => Math.abs(value - before[i]) > 8)).toHaveLength(0);
    expect(complaints.filter((text) => !text.includes('CONTEXT_LOST_WEBGL'))).toEqual([]);
  });
});
