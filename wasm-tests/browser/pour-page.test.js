import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { chromiumPath, launchChromium, openPage } from '../support/chromium.js';
import { npmStart, pourPage } from '../support/examples.js';
import { longestGapInRed, redIn } from '../support/pictures.js';

const { viewport, bottle, overGlass } = pourPage;
const bowl = { x: 625, y: 290, width: 140, height: 110 };
const lipToSurface = { x: 670, y: 215, width: 90, height: 130 };

describe.skipIf(!chromiumPath)('the pour page that npm start serves', () => {
  let browser;
  let examples;
  beforeAll(async () => {
    examples = await npmStart();
    browser = await launchChromium();
  });
  afterAll(async () => {
    await browser?.close();
    examples?.stop();
  });

  const reading = async (page, id) => Number(await page.locator(`#${id}`).textContent());

  test('dragging the bottle fills the glass, which shows through its wall', async () => {
    const { page, complaints, play, glide, screenshot } = await openPage(
      browser,
      `${examples.url}pour/`,
      {
        viewport,
      },
    );
    expect(redIn(await screenshot({ clip: bowl })).count).toBe(0);

    await page.mouse.move(bottle.x, bottle.y);
    await page.mouse.down();
    await glide(bottle, overGlass, 0.5);
    await play(3);
    // The glass's rim and a ripple's glint may each cross it for a row or two.
    expect(longestGapInRed(await screenshot({ clip: lipToSurface }))).toBeLessThan(4);
    await page.mouse.up();
    await play(4);

    const [left, poured, spilt] = await Promise.all(
      ['bottle', 'glass', 'spilt'].map((id) => reading(page, id)),
    );
    expect(poured).toBeGreaterThan(50);
    expect(Math.abs(left + poured - 340)).toBeLessThanOrEqual(1); // Each is rounded.
    expect(spilt).toBe(0);
    const red = redIn(await screenshot({ clip: bowl }));
    expect(red.count).toBeGreaterThan(2000);
    expect(red.top, 'nothing is red above the fill line').toBeGreaterThan(20);
    expect(complaints).toEqual([]);
    await page.close();
  });

  test('a finger drags it too', async () => {
    const { page, play } = await openPage(browser, `${examples.url}pour/`, {
      viewport,
      hasTouch: true,
    });
    const input = await page.context().newCDPSession(page);
    await input.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [bottle] });
    await input.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [overGlass] });
    await expect
      .poll(() => play(1).then(() => reading(page, 'glass')), { timeout: 60_000 })
      .toBeGreaterThan(20);
    await page.close();
  });
});
