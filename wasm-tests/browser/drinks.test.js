// That foam, layers, churning, steam and mist show where they are. Colours are sRGB, from 0 to 255.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { chromiumPath, launchChromium } from '../support/chromium.js';
import { openWithThree, THREE_VERSIONS } from '../support/three-page.js';

let browser;
beforeAll(async () => {
  if (chromiumPath) browser = await launchChromium();
});
afterAll(() => browser?.close());

describe.skipIf(!chromiumPath).each(THREE_VERSIONS)('with %s', (version) => {
  let opened;
  beforeAll(async () => {
    opened = await openWithThree(browser, version, 'drink-scenes.js');
  });
  afterAll(() => opened?.page.close());

  test.each(['standard', 'high', 'traced'])('at the %s quality', async (quality) => {
    const colorsOf = (drink, ...heights) => opened.call('colorsOf', drink, quality, heights);
    const isPale = (color) => Math.min(...color) > 90;

    // The beer ends at 79 mm, the rim is at 100 mm, and the dome rises to 110 mm.
    const head = await colorsOf('head', 0.06, 0.09, 0.104, 0.12);
    expect(head.map(isPale)).toEqual([false, true, true, false]);

    const [[red, green], milk] = await colorsOf('layers', 0.035, 0.055);
    expect(red).toBeGreaterThan(2 * green);
    expect(isPale(milk)).toBe(true);

    const upturned = await colorsOf('upturned', 0.03, 0.085, 0.11);
    expect(upturned.map(([r, g]) => r > 40 && r > 1.5 * g)).toEqual([false, true, false]);
    // WebGL promises no more.
    expect(await opened.call('mostSamplers')).toBeLessThanOrEqual(16);

    const [[inDrink, inAir], [, steam], [mist]] = [
      await colorsOf('cool', 0.04, 0.125),
      await colorsOf('hot', 0.04, 0.125),
      await colorsOf('cold', 0.04),
    ];
    expect(steam[2]).toBeGreaterThan(inAir[2] + 3);
    expect(mist[2]).toBeGreaterThan(inDrink[2] + 3);
    expect(opened.complaints).toEqual([]);
  });
});
