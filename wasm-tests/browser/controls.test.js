// PourControls with a browser's own focus, hit testing and events.
import { ml } from 'decant';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { chromiumPath, launchChromium } from '../support/chromium.js';
import { openWithThree } from '../support/three-page.js';

describe.skipIf(!chromiumPath)('PourControls in a page', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function open(options = {}) {
    const opened = await openWithThree(browser, 'three', 'controls-scene.js');
    onTestFinished(async () => {
      await opened.page.close();
      expect(opened.complaints).toEqual([]);
    });
    await opened.call('lay', options);
    return opened;
  }

  test('a frame marks the vessel that the keys act on, and a line names them', async () => {
    const { page, call } = await open();
    const [frame, legend] = [
      page.locator('.decant-hints > :first-child'),
      page.getByRole('status'),
    ];
    const expectFrameRound = async (left, top, width, height) => {
      const box = Object.values(await frame.boundingBox());
      // The frame stands 6 pixels off, and the vessel's wall may add one.
      const wanted = [left - 6, top - 6, width + 12, height + 12];
      for (const [i, each] of box.entries()) expect(Math.abs(each - wanted[i])).toBeLessThan(2.5);
    };
    expect(await legend.count()).toBe(0);

    await page.keyboard.press('Tab');
    expect(await legend.textContent()).toMatch(/Space.*N chooses/);
    await expectFrameRound(105, 220, 40, 80);
    await page.keyboard.press('n');
    await expectFrameRound(255, 250, 40, 50);
    await page.keyboard.press('Space');
    expect((await call('play', 0.1)).held).toBe('glass');
    expect(await legend.textContent()).toMatch(/Arrows.*Q and E/);

    await page.keyboard.press('Tab');
    expect([await legend.count(), (await call('play', 0.1)).held]).toEqual([0, null]);
  });

  test('a page’s own hints stay text, and go with the mouse or the controls', async () => {
    const choosing = '<b>Leertaste</b> hebt an';
    const { page, call } = await open({ hints: { choosing, holding: '' } });
    const legend = page.getByRole('status');
    await page.keyboard.press('Tab');
    expect(await legend.textContent()).toBe(choosing);
    await page.mouse.click(200, 100);
    expect(await legend.count()).toBe(0);
    await page.keyboard.press('n');
    expect(await legend.count()).toBe(1);
    await call('dispose');
    expect(await legend.count()).toBe(0);
  });

  test.each([
    ['a canvas', false],
    ['a canvas that lets the pointer through', true],
  ])('on %s, a click on a vessel is heard and a drag pours', async (_, isSeeThrough) => {
    const { page, call } = await open({ isSeeThrough });
    await page.mouse.click(125, 250);
    expect((await call('play', 0.1)).heard).toEqual(['pointerdown', 'click']);

    // A button lies over the foot of the jug.
    await page.mouse.move(125, 290);
    await page.mouse.down();
    expect((await call('play', 0.1)).held).toBeNull();
    await page.mouse.up();

    await page.mouse.move(125, 250);
    await page.mouse.down();
    await page.mouse.move(275, 220, { steps: 5 });
    const { held, poured } = await call('play', 3);
    expect(held).toBe('jug');
    expect(poured).toBeGreaterThan(ml(20));
    await page.mouse.up();
    expect((await call('play', 0.1)).held).toBeNull();
  });
});
