import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { chromiumPath } from '../../support/chromium.js';
import { useExample } from './pages.js';

describe.skipIf(!chromiumPath)('examples/chemistry', () => {
  const open = useExample('chemistry');

  let [page, complaints] = [];
  beforeAll(async () => {
    ({ page, complaints } = await open());
  });
  afterEach(() => expect(complaints).toEqual([]));
  const reading = () => page.locator('#reading').textContent();
  const press = async (station, name, times = 1) => {
    const button = page.getByRole('group', { name: station }).getByRole('button', { name });
    for (let i = 0; i < times; i++) await button.dispatchEvent('click');
  };
  /** Lets time pass in frames of 0.1 s, and gives each reading that was shown meanwhile. */
  const watch = (seconds) =>
    page.evaluate(async (frames) => {
      const shown = new Set();
      for (let frame = 0; frame < frames; frame++) {
        window.playFrames(1, false, 100);
        await new Promise((resolve) => setTimeout(resolve));
        shown.add(document.getElementById('reading').textContent);
      }
      return [...shown];
    }, 10 * seconds);

  // 25 ml of acid at 0.02 mol/l takes 5 ml of base at 0.1 mol/l, and a drop is 0.05 ml.
  test('the first drop beyond neutral is the end point, and the next is past it', async () => {
    await press('Burette', 'Refill');
    await press('Burette', '1 ml', 5);
    await watch(15);
    expect(await reading()).toMatch(/^5.00 ml .* colourless.* drop at a time/);
    await press('Burette', 'One drop');
    await watch(2);
    expect(await reading()).toMatch(/^5.05 ml .* this is the end point.* 0.0202 mol\/l/);
    await press('Burette', 'One drop');
    await watch(2);
    expect(await reading()).toMatch(/^5.10 ml .* past the end point/);
  });

  test('Refill stops the doses that are running or waiting', async () => {
    await press('Burette', 'Refill');
    await press('Burette', '1 ml', 7);
    await watch(1);
    await press('Burette', 'Refill');
    // The pH of a strong acid at 0.02 mol/l is 1.7.
    expect(await watch(4)).toEqual([expect.stringMatching(/^0.00 ml .* pH 1.7/)]);
    await press('Burette', 'One drop');
    await watch(2);
    expect(await reading()).toMatch(/^0.05 ml/);
  });

  test('Refill stops the oil that is being poured', async () => {
    await press('Oil on water', 'Refill');
    await press('Oil on water', 'Pour 20 ml');
    await watch(1.5);
    await press('Oil on water', 'Refill');
    expect(await watch(4)).toEqual([expect.stringMatching(/^One beaker has 50 ml/)]);
    for (let pour = 0; pour < 2; pour++) {
      await press('Oil on water', 'Pour 20 ml');
      await watch(8);
      expect(Number.parseFloat(await reading())).toBeCloseTo(20, 0);
    }
  });

  test('oil that is put in and taken out at once is not reported as in', async () => {
    await press('U-tube', 'Oil in or out');
    await watch(0.5);
    await press('U-tube', 'Oil in or out');
    const readings = (await watch(7)).filter((text) => text.includes('left arm'));
    expect(readings).toEqual([expect.stringMatching(/^Without oil/)]);
  });

  // This is last, since it leaves the bench on the Moon.
  test('a quick change of planet gives only the figures of the last', async () => {
    await press('Capillaries', 'Earth');
    await watch(1);
    await press('Capillaries', 'Moon');
    const [figures, ...others] = (await watch(20)).filter((text) => text.includes('lift the ink'));
    expect([figures, others]).toEqual([expect.stringMatching(/^On the Moon/), []]);

    // Jurin's law for water at 20° to glass, to 5 %, as it leaves out the rise in the dish itself.
    const lift = (2 * 0.0728 * Math.cos(Math.PI / 9)) / (998 * 1.62);
    const rises = /ink (.*) mm/.exec(figures)[1].split(', ').map(Number);
    const jurin = [0.6e-3, 1e-3, 1.6e-3].map((radius) => (1000 * lift) / radius);
    for (const [i, rise] of rises.entries()) expect(rise / jurin[i]).toBeCloseTo(1, 1);
  });
});
