import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { chromiumPath, launchChromium, openPage } from '../support/chromium.js';
import { startExamples } from '../support/examples.js';
import { shareOf } from '../support/pictures.js';

/** The scene is 480 pixels wide, and starts at `LEFT`, beside the page's text. */
const viewport = { width: 760, height: 330 };
const LEFT = 280;
const isSmoky = (red, _, blue) => red > 35 && blue > 0.8 * red;
const isWall = (red, _, blue) => red > 100 && blue < 0.7 * red;

describe.skipIf(!chromiumPath)('the pages with a grid', () => {
  let browser;
  let examples;
  beforeAll(async () => {
    [examples, browser] = await Promise.all([startExamples(), launchChromium()]);
  });
  afterAll(() => Promise.all([browser?.close(), examples?.stop()]));

  const open = (name) => openPage(browser, `${examples.url}${name}/`, { viewport });

  test('dragging paints smoke, and then a wall', async () => {
    const { page, complaints, glide, screenshot } = await open('smoke');
    const clip = { x: LEFT + 340, y: 120, width: 100, height: 20 };
    const paint = async () => {
      await page.mouse.move(LEFT + 340, 130);
      await page.mouse.down();
      await glide({ x: LEFT + 340, y: 130 }, { x: LEFT + 440, y: 130 }, 0.05);
      await page.mouse.up();
      return screenshot({ clip });
    };
    expect(shareOf(await paint(), isSmoky)).toBeGreaterThan(0.3);
    await page.locator('[value=wall]').evaluate((input) => input.click());
    expect(shareOf(await paint(), isWall)).toBeGreaterThan(0.2);
    expect(complaints).toEqual([]);
    await page.close();
  });

  test('steam rises from the cup', async () => {
    const { page, complaints, play, screenshot } = await open('steam');
    await play(1.5);
    const between = { x: LEFT + 200, y: 160, width: 80, height: 35 };
    const steamy = shareOf(await screenshot({ clip: between }), isSmoky);
    expect(steamy).toBeGreaterThan(0.15);
    expect(steamy).toBeLessThan(0.9);
    expect(complaints).toEqual([]);
    await page.close();
  });
});
