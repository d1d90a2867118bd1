import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { chromiumPath, launchChromium, openPage } from '../support/chromium.js';
import { startExamples } from '../support/examples.js';
import { shareOf } from '../support/pictures.js';

const viewport = { width: 400, height: 300 };
const isRed = ([red, green, blue]) => red > 30 && red > 1.3 * Math.max(green, blue);

describe.skipIf(!chromiumPath)('liquid in a page', () => {
  let browser;
  let examples;
  beforeAll(async () => {
    [examples, browser] = await Promise.all([startExamples(), launchChromium()]);
  });
  afterAll(() => Promise.all([browser?.close(), examples?.stop()]));

  /** Loads a script from this folder into an empty page, and gives a way to call what it exports. */
  async function openScript(name) {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    const blank = `${examples.url}blank`;
    await page.route(blank, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
    await page.goto(blank);
    const script = `${examples.url}@fs${import.meta.dirname}/${name}`;
    return (call) => page.evaluate(`import('${script}').then((script) => script.${call})`);
  }

  test('the hero pour takes 15 draw calls at most, and vessels leave no memory behind', async () => {
    const call = await openScript('costs.js');
    const calls = await call('drawCalls()');
    expect(calls).toBeGreaterThanOrEqual(6);
    expect(calls).toBeLessThanOrEqual(15);
    const [early, late] = await call('memory()');
    expect(late).toEqual(early);
  });

  test('red is red below its fill line and not above, in any glass on any ground', async () => {
    const call = await openScript('red-glass.js');
    const styles = ['transmissive', 'blended', 'matching', 'none'].map((kind) => ({ kind }));
    for (const style of [...styles, { kind: 'matching', quality: 'high' }]) {
      for (const background of [0xffffff, 0, null]) {
        const options = JSON.stringify({ ...style, background });
        const { angles, iced } = await call(`photograph(${options})`);
        for (const { below, above } of angles) {
          expect.soft([isRed(below), isRed(above)], `${options} ${below}`).toEqual([true, false]);
        }
        expect.soft(isRed(iced), `${options} ${iced}`).toBe(true);
        expect.soft(Math.abs(iced[0] - angles[0].below[0]), options).toBeGreaterThan(25);
      }
    }
  });

  test('the splash page shows its particles, blue where they are slow', async () => {
    const { page, complaints, screenshot } = await openPage(browser, `${examples.url}splash/`, {
      viewport,
    });
    await page.addStyleTag({ content: 'header, footer, nav { opacity: 0 }' });
    await page.locator('#debug').dispatchEvent('click');
    const isSlow = (red, green, blue) => blue > 1.6 * green && blue > 2 * red;
    expect(shareOf(await screenshot(), isSlow)).toBeGreaterThan(0.005);
    expect(complaints).toEqual([]);
    await page.close();
  });
});
