import { describe, expect, test } from 'vitest';
import { chromiumPath } from '../../support/chromium.js';
import { keepFrameTime } from '../react/clock.js';
import { useExample } from './pages.js';

describe.skipIf(!chromiumPath)('examples/react, in the build of React that mounts twice', () => {
  const open = useExample('react');

  test('pours once by itself, and then serves each glass and drink', async () => {
    const { page, play, complaints } = await open({ reducedMotion: 'reduce' });
    await keepFrameTime(page);
    const read = async () => Number(await page.locator('output').textContent());
    const set = (name, value) => page.getByRole('slider', { name }).fill(String(value));
    /** The reading is in whole millilitres, and is rounded both before and after. */
    async function expectMeasureOver(before) {
      await expect
        .poll(() => play(0.2).then(read), { timeout: 60_000, interval: 1 })
        .toBeGreaterThanOrEqual(before + 49);
      await play(0.5);
      expect(await read()).toBeLessThanOrEqual(before + 51);
    }
    await expect.poll(read, { timeout: 60_000 }).toBeGreaterThan(0);
    await expectMeasureOver(await read());

    await set('Ice', 4);
    const [glasses, drinks] = await page.getByRole('combobox').all();
    for (let index = 0; index < (await glasses.locator('option').count()); index++) {
      await glasses.selectOption({ index });
      await drinks.selectOption({ index: index % (await drinks.locator('option').count()) });
      await play(0.05);
    }
    await set('Fill', 0.8);
    await play(0.1);
    await page.getByRole('button').dispatchEvent('click');
    await expect.poll(() => page.locator('footer p').first().textContent()).toMatch(/would spill/);

    await set('Ice', 0);
    await set('Fill', 0);
    await play(0.1);
    await page.getByRole('button').dispatchEvent('click');
    await expectMeasureOver(0);
    expect(complaints).toEqual([]);
  });
});
