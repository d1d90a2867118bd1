import { describe, expect, test } from 'vitest';
import { chromiumPath } from '../../support/chromium.js';
import { useElementPages } from './page.js';

const PIXEL = 'data:image/svg+xml,%3Csvg xmlns=%22http://www.w3.org/2000/svg%22/%3E';
const SPACER = '<div style="height: 2000px"></div>';

describe.skipIf(!chromiumPath)('<decant-pour>', () => {
  const open = useElementPages();
  const ready = (page) => page.evaluate(() => tag().ready);

  test('it takes the room that an image would, before anything more has loaded', async () => {
    const cases = [
      ['', 480, 360],
      ['width="200"', 200, 150],
      ['height="90px"', 120, 90],
      ['width="200" height="300"', 200, 300],
      ['width="200" height="100" style="width: 500px"', 500, 250],
      ['width="200" height="100" style="height: 50px"', 100, 50],
      ['width="1600" height="400"', 800, 200],
      ['width="50%"', 400, 300],
      ['width="100%" height="120"', 800, 120],
      ['hidden', 0, 0],
    ];
    const tags = cases.map(
      ([attributes]) => `<div><decant-pour ${attributes}></decant-pour></div>`,
    );
    const { page, requests, settle } = await open(SPACER + tags.join(''));
    await settle();
    const sizes = await page.$$eval('decant-pour', (all) =>
      all.map(({ offsetWidth, offsetHeight }) => [offsetWidth, offsetHeight]),
    );
    expect(sizes).toEqual(cases.map(([, ...size]) => size));
    expect(requests).toEqual(['/page.html', '/dist/decant-pour.js']);
  });

  test('it loads near the screen, pours on it, and runs neither off it nor at rest', async () => {
    const html = `${SPACER}<decant-pour liquid="olive oil" volume="3 cl" poster="${PIXEL}"></decant-pour>`;
    const { page, play, complaints } = await open(html + SPACER);
    const poster = page.locator('img');
    const state = () => page.evaluate(() => [isAnimating(), milliliters()]);
    await page.evaluate(() => scrollTo(0, 1250));
    await page.waitForFunction(() => tag().world, null, { polling: 50 });
    await play(1);
    expect([await state(), await poster.isVisible()]).toEqual([[false, 0], true]);

    await page.evaluate(() => scrollTo(0, 1900));
    await play(1);
    expect([await state(), await poster.isVisible()]).toEqual([[true, 0], false]);
    await page.evaluate(() => scrollTo(0, 0));
    await play(10);
    expect(await state()).toEqual([false, 0]);

    await page.evaluate(() => scrollTo(0, 1900));
    await play(40);
    expect(await state()).toEqual([false, 30]);
    expect(await page.getByRole('status').textContent()).toBe('30 ml in the glass');
    await page.evaluate(() => void tag().target.take(1e-5));
    expect(await state()).toEqual([true, 20]);
    expect(complaints).toEqual([]);
  });

  test('a key or a click pours, and reset puts it all back', async () => {
    const html =
      '<decant-pour trigger="click" volume="40" ice alt="<b>Rye</b> & ice"></decant-pour>';
    const { page, play, complaints } = await open(html);
    // Before it has loaded, perhaps.
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await ready(page);
    await play(6);
    expect(await page.evaluate(() => milliliters())).toBe(40);
    expect(await page.getByRole('button', { name: '<b>Rye</b> & ice' }).count()).toBe(1);
    await page.mouse.click(200, 200);
    await play(6);
    expect(await page.getByRole('status').textContent()).toBe('80 ml in the glass');
    expect(await page.locator('b').count()).toBe(0);

    await page.keyboard.press('Space');
    await play(2);
    const result = await page.evaluate(() => {
      const pouring = tag().pour();
      tag().reset();
      return pouring;
    });
    await play(1);
    expect(result).toMatchObject({ cancelled: true });
    expect(await page.evaluate(() => [milliliters(), tag().world.floatingBodies.length])).toEqual([
      0, 3,
    ]);
    expect(complaints).toEqual([]);
  });

  test('the last ripples in a jug of water are not waited for', async () => {
    const { page, play } = await open('<decant-pour liquid="water" volume="50"></decant-pour>');
    await ready(page);
    await play(22);
    const state = await page.evaluate(() => [isAnimating(), milliliters(), tag().world.time > 30]);
    expect(state).toEqual([false, 50, true]);
  });

  test('with reduced motion, a pour shows only its outcome', async () => {
    const { page, play } = await open('<decant-pour volume="50"></decant-pour>', {
      reducedMotion: 'reduce',
    });
    await ready(page);
    await play(1);
    expect(await page.evaluate(() => [milliliters(), tag().source.pour])).toEqual([50, null]);
  });

  test('the bottle can be carried by the keys', async () => {
    const { page, play, complaints } = await open('<decant-pour trigger="drag"></decant-pour>');
    await ready(page);
    await play(1);
    for (const key of ['Tab', 'Space', ...Array(9).fill('ArrowRight')]) {
      await page.keyboard.press(key);
    }
    await play(4);
    await page.keyboard.press('Space');
    await play(5);
    const poured = await page.evaluate(() => milliliters());
    expect(poured).toBeGreaterThan(5);
    expect(await page.getByText(`${poured} ml in the glass`).count()).toBe(1);
    expect(complaints).toEqual([]);
  });

  test.each([
    ['in the flow of the page', `${SPACER}TAG${SPACER}`, [1700, 1880, 2100]],
    ['at the top of a short page', 'TAG<div style="height: 300px"></div>', [0, 15, 60]],
    [
      "in a page whose body's overflow is set",
      `<style>html, body { height: 100% } body { overflow-x: hidden }</style>${SPACER}TAG${SPACER}`,
      [1700, 1880, 2100],
    ],
    [
      'that sticks',
      `${SPACER}<div style="height: 1600px"><div style="position: sticky; top: 0">TAG</div></div>${SPACER}`,
      [2000, 2500, 3000],
    ],
    [
      'in a box that scrolls',
      `<div id="box" style="height: 600px; overflow: auto">${SPACER}TAG${SPACER}</div>`,
      [1700, 1880, 2100],
    ],
  ])('one %s follows the scroll bar, both ways', async (_, html, [start, middle, end]) => {
    const element =
      '<decant-pour trigger="scroll" volume="50" style="display: block; width: 480px">';
    const { page, play, complaints } = await open(html.replace('TAG', `${element}</decant-pour>`));
    await ready(page);
    const volumeAt = async (y) => {
      await page.evaluate((top) => (window.box ?? window).scrollTo({ top }), y);
      await play(2);
      expect(await page.evaluate(() => isAnimating())).toBe(false);
      return page.evaluate(() => tag().target.volume * 1e6);
    };
    const half = await volumeAt(middle);
    expect(half).toBeGreaterThan(1);
    expect(half).toBeLessThan(49);
    expect(Math.round(await volumeAt(end))).toBe(50);
    expect(await volumeAt(middle)).toBe(half);
    expect(await volumeAt(start)).toBe(0);
    expect(complaints).toEqual([]);
  });

  test('attributes change at any time, and a bad one leaves the last good scene', async () => {
    const { page, play, complaints } = await open(
      '<decant-pour style="--brand: rgb(0 128 255)"></decant-pour>',
    );
    const change = (properties) =>
      page.evaluate(async (values) => {
        const element = Object.assign(tag(), values);
        const message = await element.ready.catch((error) => error.message);
        const { name, color } = element.source.layers[0].medium;
        const { bodies, floatingBodies } = element.world;
        return message ?? [name, color, bodies.length, floatingBodies.length];
      }, properties);
    await change({});
    await play(2);
    await page.evaluate(() => {
      window.firstWorld = tag().world;
      tag().setAttribute('glass', 'never-loaded.glb');
    });
    const blue = ['milk', 0x0080ff, 2, 2];
    expect(await change({ glass: 'Mug', liquid: 'Milk', color: 'var(--brand)', ice: 2 })).toEqual(
      blue,
    );
    expect(await change({ color: 'var(--unset)' })).toMatch(/color is "var\(--unset\)"/);
    expect(await change({ color: null, volume: '2 l' })).toMatch(
      /volume is "2 l"; the glass has room/,
    );
    expect(await page.evaluate(() => tag().source.layers[0].medium.color)).toBe(blue[1]);
    for (const trigger of ['scroll', 'drag', 'visible']) await change({ trigger, volume: 20 });
    await play(8);
    expect(await page.evaluate(() => [milliliters(), tag().world === firstWorld])).toEqual([
      20,
      true,
    ]);
    expect(await page.evaluate(() => seen.errors.length)).toBe(2);
    expect(complaints).toHaveLength(2);
  });

  test('without WebGL it keeps its poster, and says why', async () => {
    const { page } = await open(`<decant-pour poster="${PIXEL}"></decant-pour>`, {
      before: '<script>hasNoWebGl = true</script>',
    });
    await expect(ready(page)).rejects.toThrow(/needs WebGL 2/);
    expect(await page.evaluate(() => seen.errors)).toEqual([
      expect.stringMatching(/needs WebGL 2/),
    ]);
    expect(await page.locator('img').isVisible()).toBe(true);
  });

  test('twelve share one context and one module, and removing them frees all', async () => {
    const liquids = ['whisky', 'wine', 'milk', 'tea'];
    const tags = Array.from(
      { length: 12 },
      (_, i) =>
        `<decant-pour width="180" liquid="${liquids[i % 4]}" volume="${20 + 5 * i}"></decant-pour>`,
    );
    const { page, play, complaints } = await open(tags.join(''));
    const all = page.locator('decant-pour');
    await all.evaluateAll((elements) => Promise.all(elements.map((each) => each.ready)));
    await play(9);
    const poured = await all.evaluateAll((elements) =>
      elements.map(({ target }) => target.volume * 1e6),
    );
    for (const [i, volume] of poured.entries())
      expect(Math.abs(volume / (20 + 5 * i) - 1)).toBeLessThan(0.025);
    expect(await page.evaluate(() => [seen.contexts.length, seen.compiled])).toEqual([1, 1]);

    // One that is only moved keeps all that it has.
    await page.evaluate(() => document.body.append(tag()));
    expect(await page.evaluate(() => milliliters(11))).toBe(20);

    await page.evaluate(() => {
      window.kept = tag();
      document.body.replaceChildren();
    });
    await play(0);
    const living = async () => {
      await page.requestGC();
      return page.evaluate(
        () => [...seen.memories, ...seen.contexts].filter((each) => each.deref()).length,
      );
    };
    await expect.poll(living, { timeout: 20_000 }).toBe(0);
    expect(await page.evaluate(() => [isAnimating(), kept.world])).toEqual([false, null]);

    await page.evaluate(() => document.body.appendChild(kept).ready);
    await play(7);
    expect(await page.evaluate(() => milliliters())).toBe(25);
    expect(complaints).toEqual([]);
  });
});
