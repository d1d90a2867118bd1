// How liquid looks among the other things of a scene and a page. Colours are sRGB, from 0 to 255.
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { chromiumPath, launchChromium } from '../support/chromium.js';
import { openWithThree, THREE_VERSIONS } from '../support/three-page.js';

const WHITE = [255, 255, 255];
const isRed = ([red, green, blue]) => red > 100 && red > 2 * Math.max(green, blue);
const gap = (a, b) => Math.max(...a.map((value, channel) => Math.abs(value - b[channel])));
const greatestGap = (a, b) => {
  const others = b.rows.flat();
  return Math.max(...a.rows.flat().map((pixel, i) => gap(pixel, others[i])));
};

function expectNear(actual, expected, tolerance, note = '') {
  expect
    .soft(gap(actual, expected), `${note} ${actual} against ${expected}`)
    .toBeLessThanOrEqual(tolerance);
}

let browser;
beforeAll(async () => {
  if (chromiumPath) browser = await launchChromium();
});
afterAll(() => browser?.close());

describe.skipIf(!chromiumPath).each(THREE_VERSIONS)('with %s', (version) => {
  let opened;
  const shoot = (options) => opened.call('shoot', options);
  const colorOf = async (options) => (await shoot(options)).color;
  beforeAll(async () => {
    opened = await openWithThree(browser, version, 'drawing-scenes.js');
  });
  afterAll(() => opened?.page.close());

  test.each([
    { prop: 'backdrop' },
    { prop: 'table', rise: 0.3, glass: 'matching' },
    { prop: 'backLabel', glass: 'matching' },
    { prop: 'backdrop', glass: 'transmissive' },
    { prop: 'backdrop', quality: 'high' },
    { prop: 'straw' },
  ])('what is behind or in a drink looks the same if it is transparent: %o', async (scene) => {
    const [solid, transparent] = [
      await colorOf({ ...scene, ground: '#000', isTransparent: false }),
      await colorOf({ ...scene, ground: '#000', isTransparent: true }),
    ];
    expect(isRed(solid), `${solid}`).toBe(true);
    expectNear(transparent, solid, 1);
  });

  test('a puddle in a batch looks like any other, even on a transparent table', async () => {
    const scene = { prop: 'table', rise: 0.3, focus: 0, ground: '#000' };
    const alone = await colorOf({ ...scene, spill: 'puddle' });
    expect(gap(alone, WHITE)).toBeGreaterThan(30);
    expectNear(await colorOf({ ...scene, spill: 'last of many', isTransparent: true }), alone, 1);
  });

  test('a transparent label in front covers the drink', async () => {
    expect(await colorOf({ prop: 'frontLabel', isTransparent: true })).toEqual(WHITE);
  });

  test('a transmissive bottle is seen through a drink, and is never painted over it', async () => {
    const { color, rows } = await shoot({ prop: 'bottle' });
    const bottle = rows[24][4];
    expect(bottle[0]).toBeLessThan(140);
    expectNear(color, await colorOf({ ground: `rgb(${bottle})` }), 2);
    expectNear(await colorOf({ prop: ['bottle', 'nearPane'] }), await colorOf({}), 1);
  });

  test('whisky has one colour on a canvas that is opaque or not, with a composer or without', async () => {
    const whisky = { medium: 'whisky', ground: '#f4f1ea' };
    const ways = [
      {},
      { isOpen: true },
      { usesComposer: true },
      { isOpen: true, usesComposer: true },
    ];
    const styles = [{}, { glass: 'matching' }, { glass: 'transmissive' }, { quality: 'high' }];
    for (const way of styles.flatMap((style) => ways.map((each) => ({ ...style, ...each })))) {
      const [red, green, blue] = await colorOf({ ...whisky, ...way });
      // Blending in sRGB can only come near to adding light.
      expectNear([red, green], [220, 115], 14, JSON.stringify(way));
      // Blue is nearly black, so any reflection shows in it. Three faces that each reflect 4 % of
      // this environment would raise it from 22 to 59.
      expect.soft(blue, JSON.stringify(way)).toBeGreaterThanOrEqual(22);
      expect.soft(blue, JSON.stringify(way)).toBeLessThanOrEqual(59);
    }
  });

  test("a transparent canvas takes the page's colour from any CSS", async () => {
    const redOver = async (css) => (await opened.call('pageSeenThrough', css))[0];
    const grey = await redOver('background: #808080');
    expect(await redOver('')).toBeLessThan(2);
    // Each of these is that grey, on the black of the body.
    for (const background of [
      'rgb(255 255 255 / 0.5)',
      'oklch(0.6 0 0)',
      'linear-gradient(#fff, #000)',
    ]) {
      expectNear([await redOver(`background: ${background}`)], [grey], 1, background);
    }
    expectNear([grey], [(128 / 255) * (await redOver('background: #fff'))], 3);
  });

  test('the edge of a drink brings in the light of the environment', async () => {
    const { color, rows } = await shoot({ medium: 'water', ground: '#000', environment: 1 });
    // At 0.85 of its radius, Fresnel reflection alone is 5 %, or 63. Refraction brings in 20 % more.
    expect(rows[24][35][1]).toBeGreaterThan(115);
    expect(color[1]).toBeLessThan(80);
  });

  test.each([{ spill: 'drops' }, { smoke: [8, 8, 8] }, { smoke: [8, 8] }])(
    'an override material draws nothing of %o',
    async (scene) => {
      const marked = async (override) =>
        (await shoot({ ...scene, ground: '#00f', override })).rows
          .flat()
          .filter((each) => gap(each, [0, 0, 255]) > 0);
      expect((await marked(false)).length).toBeGreaterThan(0);
      expect(await marked(true)).toEqual([]);
    },
  );

  test("the glass's floor is not drawn over a dark drink, and its clone is the same glass", async () => {
    const coffee = { medium: 'coffee', glass: 'matching', rise: 0.4, focus: 0.07, environment: 1 };
    // This looks in at the mouth, so no glass lies in front of the drink.
    const glass = await shoot(coffee);
    expectNear(glass.color, await colorOf({ ...coffee, glass: 'none' }), 1);
    expect(greatestGap(await shoot({ ...coffee, glass: 'cloned' }), glass)).toBe(0);
  });

  test.each([12, 32, 200])(
    'nothing shows through an opaque cup of one sheet with %i sides',
    async (sides) => {
      const { rows } = await shoot({ glass: 'cup', sides });
      expect(rows.flat().filter((pixel) => gap(pixel, WHITE) > 0)).toEqual([]);
      expect(isRed(await colorOf({ glass: 'cup', sides, rise: 0.6, focus: 0.07 }))).toBe(true);
    },
  );

  test("liquid and ice are on their view's layers, and are hidden with their glass", async () => {
    const isBlank = async (options) =>
      (await shoot({ ice: true, ...options })).rows
        .flat()
        .every((pixel) => gap(pixel, WHITE) === 0);
    expect(await isBlank({ viewLayer: 3 })).toBe(true);
    expect(await isBlank({ viewLayer: 3, cameraLayer: 3 })).toBe(false);
    expect(await isBlank({ isGlassHidden: true })).toBe(true);
  });

  test.each(['red', 'milk'])('fog veils %s liquid as it does any surface', async (medium) => {
    const ground = [128, 160, 192];
    const inFog = (fog) => colorOf({ medium, fog, ground: `rgb(${ground})` });
    const clear = await inFog([1, 2]);
    expectNear(await inFog([0.1, 0.2]), ground, 2);
    // The front of the drink is 0.36 m away, which is half way into this fog.
    const halfWay = clear.map((value, channel) => (value + ground[channel]) / 2);
    expectNear(await inFog([0.16, 0.56]), halfWay, 2);
  });

  test('a settled puddle is a flat mirror', async () => {
    const setting = { rise: 0.12, focus: 0, ground: '#000', environment: 2, usesComposer: true };
    const greensOf = async (scene) => {
      const { rows } = await shoot({ ...setting, ...scene });
      return rows.slice(22, 26).flatMap((row) => row.slice(18, 30).map(([, green]) => green));
    };
    const mirror = await greensOf({ prop: 'blackMirror', isGlassHidden: true });
    expect(Math.min(...mirror)).toBeGreaterThan(100);
    // It also scatters a little light, evenly. At this slant a tilt of 1° would make a band of 6.
    const excess = (await greensOf({ spill: 'puddle' })).map((green, i) => green - mirror[i]);
    expect(Math.max(...excess) - Math.min(...excess)).toBeLessThanOrEqual(2);
  });

  test.each([{ glass: 'transmissive' }, { glass: 'matching', quality: 'high' }])(
    'ice shows inside a drink, in its colour: %o',
    async (style) => {
      const scene = { ...style, medium: 'whisky', ground: '#000', environment: 1, focus: 0.055 };
      const [iced, plain] = [await colorOf({ ...scene, ice: true }), await colorOf(scene)];
      const [red, , blue] = iced.map((value, channel) => value - plain[channel]);
      expect(red).toBeGreaterThan(30);
      expect(red).toBeGreaterThan(blue);
    },
  );

  test('ice in an empty glass with transmission stays when a drink comes before the glass', async () => {
    const scene = {
      ground: '#000',
      environment: 1,
      glass: 'transmissive',
      isDry: true,
      focus: 0.03,
    };
    const alone = await colorOf({ ...scene, ice: true });
    expect(gap(alone, await colorOf(scene))).toBeGreaterThan(20);
    expectNear(await colorOf({ ...scene, ice: true, hasNearDrink: true }), alone, 1);
  });

  test('no shader or splice complained', () => {
    expect(opened.complaints).toEqual([]);
  });

  test('WebGPURenderer gets tinted liquid and drops, and one warning', async () => {
    const { page, call, complaints } = await openWithThree(
      browser,
      version,
      'webgpu-scene.js',
      'webgpu',
    );
    onTestFinished(() => page.close());
    const { drink, beside, redInFall } = await call('shoot', true);
    expect(isRed(drink), `${drink}`).toBe(true);
    expect(beside).toEqual([0, 0, 255]);
    expect(redInFall).toBeGreaterThan(0);
    expect(complaints).toEqual([expect.stringMatching(/^Decant: .* plain tint/)]);
  });
});
