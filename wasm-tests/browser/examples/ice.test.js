import { describe, expect, test } from 'vitest';
import { chromiumPath } from '../../support/chromium.js';
import { useExample } from './pages.js';

describe.skipIf(!chromiumPath)('examples/ice', () => {
  const open = useExample('ice');

  test('its button drops one more cube into the drink', async () => {
    const { page, play, complaints } = await open();
    const displaced = async () => Number(await page.locator('#displaced').textContent());
    await play(3);
    const before = await displaced();
    await page.locator('#cube').dispatchEvent('click');
    await play(4);
    // A cube of 26 mm displaces 16 ml if it floats, and less if it rests on the others.
    const gain = (await displaced()) - before;
    expect(gain).toBeGreaterThan(4);
    expect(gain).toBeLessThan(18);
    expect(complaints).toEqual([]);
  });
});
