// The laws of optics, at the traced quality. Cameras are parallel, and colours are linear light.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { chromiumPath, launchChromium } from '../support/chromium.js';
import { openWithThree } from '../support/three-page.js';

const SIDE = 64;
const [GLASS, WATER] = [1.5, 1.34];
const RED_DRINK = { color: 0xff2020, colorDepth: 0.01 };

/** The x of a column's middle, m. */
const xOf = (column, width = 0.08) => ((column + 0.5) / SIDE - 0.5) * width;
/** The x on the ramp that a colour came from, m. */
const xOnRamp = ([red, green]) => 0.4 * (red / (red + green) - 0.5);
const isRed = ([red, green]) => red > 0.1 && red > 3 * green;
const meanOf = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const differenceOf = (a, b) => {
  const others = b.flat(2);
  return meanOf(a.flat(2).map((value, i) => Math.abs(value - others[i])));
};

/** Where a ray that passes `b` from the axis of a filled tube meets a wall, by Snell's law. */
function throughTube(b, index, distance, [inner, outer] = [0.03, 0.033]) {
  const angleAt = (n, radius) => Math.asin(b / (n * radius));
  const turn =
    2 * (angleAt(1, outer) - angleAt(GLASS, outer) + angleAt(GLASS, inner) - angleAt(index, inner));
  // It leaves as far from the axis as it came.
  return b / Math.cos(turn) - distance * Math.tan(turn);
}

const reflectanceOf = (a, b) => ((a - b) / (a + b)) ** 2;

let browser;
beforeAll(async () => {
  if (chromiumPath) browser = await launchChromium();
});
afterAll(() => browser?.close());

function withThree(version, define) {
  describe.skipIf(!chromiumPath)(`traced, with ${version}`, () => {
    let opened;
    beforeAll(async () => {
      opened = await openWithThree(browser, version, 'traced-scenes.js');
    });
    afterAll(() => opened?.page.close());
    define(
      (...args) => opened.call(...args),
      () => opened.complaints.splice(0),
    );
    test('nothing was logged', () => expect(opened.complaints).toEqual([]));
  });
}

function testCaustic(call) {
  test('a caustic is brightest at the focus, and carries no more light than the glass took', async () => {
    // The camera is between the glass and a screen that the sun lights to 1.
    const scene = {
      props: { screen: { z: -0.062 }, sun: {} },
      eye: [0, 0.045, -0.05],
      at: [0, 0.045, -1],
      width: 0.25,
    };
    const rows = await call('shoot', { ...scene, glasses: [{ level: 0.095 }] });
    const greens = rows.flat().map(([, green]) => green);
    const shadow = (0.066 * 0.1) / 0.25 ** 2;
    const arrived = 1 + (meanOf(greens) - 1) / shadow;
    expect(arrived).toBeLessThanOrEqual(1);
    // Reflection takes a tenth or so, and the edges of the tube throw their light off the screen.
    expect(arrived).toBeGreaterThan(0.6);
    const middle = rows[SIDE / 2].map(([, green]) => green);
    expect(Math.abs(middle.indexOf(Math.max(...middle)) - 31.5)).toBeLessThan(1);
    expect(Math.max(...middle)).toBeGreaterThan(3);
    expect(middle[38]).toBeLessThan(0.4);
  });
}

function testLens(call, indices) {
  test.each(indices)(
    'a full glass of index %f mirrors what is behind it, by Snell’s law',
    async (index) => {
      const glasses = [{ medium: { refractiveIndex: index } }];
      const row = (await call('shoot', { glasses, props: { ramp: { z: -0.2 } } }))[SIDE / 2];
      for (const column of [20, 26, 37, 43]) {
        const expected = throughTube(xOf(column), index, 0.2);
        expect(Math.sign(expected)).toBe(-Math.sign(xOf(column)));
        // The lens stretches a pixel of 1.25 mm to 4 mm, and this is half of that.
        expect(Math.abs(xOnRamp(row[column]) - expected)).toBeLessThan(0.002);
      }
    },
  );
}

withThree('three-oldest', (call) => {
  testLens(call, [WATER]);
  testCaustic(call);
});

withThree('three', (call, takeComplaints) => {
  const white = { wall: { z: -0.1, color: 'white' } };
  const ramp = { ramp: { z: -0.2 } };
  testLens(call, [WATER, 1.47]);
  testCaustic(call);

  test.each(['traced', 'standard', 'high'])(
    'a dry cup in a drink looks dry at %s',
    async (quality) => {
      const rows = await call('shootCup', {
        quality,
        glasses: [{ level: 0.07, medium: RED_DRINK }],
        props: { floor: { y: -0.001, color: 'white' } },
        eye: [0, 0.5, 0.001],
      });
      const distanceOf = (i) => Math.hypot(xOf(i % SIDE), xOf(Math.floor(i / SIDE)));
      const between = (low, high) =>
        rows.flat().filter((_, i) => distanceOf(i) >= low && distanceOf(i) < high);
      expect(Math.min(...between(0, 0.012).flat())).toBeGreaterThan(0.95);
      expect(between(0.018, 0.025).every(isRed)).toBe(true);
    },
  );

  test('flat faces bend nothing, so a square glass does not mirror', async () => {
    const glasses = [{ sides: 4, inner: 0.04, outer: 0.045 }];
    const row = (await call('shoot', { glasses, props: ramp }))[SIDE / 2];
    for (const column of [20, 43]) expect(xOnRamp(row[column])).toBeCloseTo(xOf(column), 2.5);
  });

  test('straight through, light falls by Fresnel and by Beer and Lambert', async () => {
    const glass = { attenuationColor: 0x80ffff, attenuationDistance: 0.006 };
    const medium = { color: 0xff80ff, colorDepth: 0.06 };
    const rows = await call('shoot', { glasses: [{ medium, glass }], props: white });
    const passed = ((1 - reflectanceOf(1, GLASS)) * (1 - reflectanceOf(GLASS, WATER))) ** 2;
    const half = 0.2159; // 0x80 in linear light.
    // Light that is reflected twice adds under 0.005.
    for (const [channel, share] of [half, half, 1].entries()) {
      expect(Math.abs(rows[SIDE / 2][SIDE / 2][channel] - share * passed)).toBeLessThan(0.01);
    }
  });

  test('the liquid seems to reach the outer wall, or as far as refraction takes it', async () => {
    const reachOf = async (inner) => {
      const glasses = [{ inner, outer: 0.036, medium: { ...RED_DRINK, turbidity: 500 } }];
      const row = (await call('shoot', { glasses, props: { ...white, sun: {} } }))[SIDE / 2];
      // The edge mirrors the white wall, which adds as much green as red.
      return xOf(row.findLastIndex(([red, green]) => red - green > 0.1));
    };
    // A ray enters the liquid if it passes within its index times its radius. A pixel is 1.25 mm.
    expect(await reachOf(0.03)).toBeGreaterThan(0.036 - 0.0025);
    expect(Math.abs((await reachOf(0.02)) - WATER * 0.02)).toBeLessThan(0.00125);
  });

  test('from below, the surface is a mirror', async () => {
    // This ray meets the surface at 75° from its normal, far past the critical 48°.
    const scene = {
      eye: [0, -0.04, 0.3],
      at: [0, 0.07, 0],
      props: { floor: { y: -0.06, color: 'white' } },
    };
    const [mirrored, empty] = [
      await call('shoot', { ...scene, glasses: [{ level: 0.07 }] }),
      await call('shoot', { ...scene, glasses: [{ level: 0 }] }),
    ].map((rows) => rows[SIDE / 2 - 2][SIDE / 2][1]);
    // All that is lost is the 5 % that each crossing of the wall reflects, and that sees the floor too.
    expect(mirrored).toBeGreaterThan(0.88);
    expect(empty).toBeLessThan(0.2);
  });

  test('a straw looks broken at the surface, by the index of the liquid', async () => {
    const rows = await call('shoot', {
      glasses: [{ level: 0.05 }],
      props: { ...white, straw: { x: 0.012 } },
    });
    const placeIn = (row) =>
      meanOf(row.flatMap((pixel, column) => (isRed(pixel) ? [xOf(column)] : [])));
    expect(Math.abs(placeIn(rows[50]) - 0.012)).toBeLessThan(0.00125);
    // It stands beside the axis, where a ray that passes at b crosses at about b / n.
    expect(Math.abs(placeIn(rows[15]) - WATER * 0.012)).toBeLessThan(0.00125);
  });

  test('a label on the far side is seen through the drink, and so is another glass', async () => {
    const middleOf = async (glasses) =>
      (await call('shoot', { glasses, props: white }))[24][SIDE / 2];
    expect(isRed(await middleOf([{}]))).toBe(false);
    expect(isRed(await middleOf([{ label: 'red' }]))).toBe(true);
    expect(isRed(await middleOf([{ z: 0.1 }, { medium: RED_DRINK }]))).toBe(true);
  });

  test('a stream is a lens too', async () => {
    const row = (await call('shootStream', { props: ramp, width: 0.04 }))[SIDE / 2];
    expect(xOnRamp(row[36])).toBeLessThan(-0.01);
    expect(xOnRamp(row[27])).toBeGreaterThan(0.01);
  });

  test('a stream bends nothing along its length', async () => {
    // The ramp is turned to run upwards, and the rays go down it at 30°.
    const eye = [0, 0.05 + 0.25, 0.433];
    const rows = await call('shootStream', {
      props: { ramp: { z: -0.1, turn: Math.PI / 2 } },
      width: 0.04,
      eye,
    });
    const heightAt = (column) => xOnRamp(rows[20][column]);
    // Crossing 13 mm at 22° for 30° lifts them by 2.3 mm. A ball would turn them by over 3 cm.
    expect(Math.abs(heightAt(SIDE / 2) - heightAt(2) - 0.0023)).toBeLessThan(0.001);
  });

  test('ice is clear, bends what is behind it, and leaves no trace', async () => {
    const scene = {
      glasses: [{ level: 0 }],
      props: ramp,
      eye: [0, 0.02, 0.5],
      at: [0, 0.02, 0],
      width: 0.024,
    };
    const { without, withIce, after } = await call('shootIce', scene);
    const placesIn = (rows) =>
      rows
        .flat()
        .filter(([red, green]) => red + green > 0.3)
        .map(xOnRamp);
    const farthest = (rows) => Math.max(...placesIn(rows).map(Math.abs));
    expect(placesIn(withIce).length).toBeGreaterThan(0.4 * SIDE * SIDE);
    expect(farthest(withIce)).toBeGreaterThan(farthest(without) + 0.01);
    expect(differenceOf(after, without)).toBeLessThan(1e-3);
  });

  test('a falling level leaves a film, which drains away', async () => {
    const glasses = [{ medium: { ...RED_DRINK, colorDepth: 0.002, viscosity: 0.05 } }];
    const { wet, dry } = await call('shootDraining', { glasses, props: white });
    const greenAt = (rows, row) => rows[row][SIDE / 2][1];
    // Rows 40 and 60 are under and over the level that it fell from.
    expect(greenAt(wet, 40)).toBeLessThan(0.8 * greenAt(dry, 40));
    expect(greenAt(wet, 60)).toBeCloseTo(greenAt(dry, 60), 2);
    expect(greenAt(dry, 40)).toBeCloseTo(greenAt(dry, 60), 2);
  });

  test('on a transparent canvas, a drink tints the page', async () => {
    const glasses = [{ medium: { color: 0xdc7316, colorDepth: 0.06 } }];
    const color = await call('shootOnPage', { glasses }, '#fff');
    // The drink's colour, less the 8 % that the glass reflects, plus the 4 % of white that it mirrors.
    for (const [channel, value] of [217, 124, 64].entries()) {
      expect(Math.abs(color[channel] - value), `${color}`).toBeLessThan(8);
    }
  });

  test('the application keeps its objects and its renderer as they were', async () => {
    const { states, isHooked, isOwnWhenAway, texturesLeft } = await call('liveAndDie', {
      props: { screen: { z: -0.1 } },
    });
    const untouched = { hasOwnMaterial: true, children: 2, autoClear: true, shadows: true };
    expect(states).toEqual([untouched, untouched, untouched]);
    expect({ isHooked, isOwnWhenAway }).toEqual({ isHooked: false, isOwnWhenAway: true });
    // Three.js keeps a target for the unbound glass's transmission, and a table for its shading.
    expect(texturesLeft).toBeLessThanOrEqual(2);
  });

  test('at rest nothing is traced again, and a change is captured a face at a time', async () => {
    const { still, afterMove } = await call('countRenderings', { props: white });
    expect(still).toEqual({ renderings: 1, sleeping: true });
    // The backdrop and a face, five more faces, and the backdrop of each of four clean pictures.
    const renderings = afterMove.map((frame) => frame.renderings);
    expect(renderings).toEqual([3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 1]);
    expect(afterMove.findIndex(({ sleeping }) => sleeping)).toBe(9);
  });

  test('a pour that is paused counts as at rest', async () => {
    const [paused, playing] = await call('countPausedRenderings', { props: white });
    expect(paused).toBe(1);
    expect(playing).toBeGreaterThan(1);
  });

  test('every solver shows in one traced view, and drawing changes nothing', async () => {
    const scene = {
      props: { wall: { z: -0.3, color: 'blue' }, sun: {} },
      eye: [0, 0.05, 0.3],
      width: 0.3,
    };
    const { pictures, isUnchanged } = await call('shootEverySolver', scene);
    expect(isUnchanged).toBe(true);
    for (const { drawn, bare } of pictures) {
      expect(drawn.flat(2).every(Number.isFinite)).toBe(true);
      expect(differenceOf(drawn, bare)).toBeGreaterThan(0);
    }
  });

  test('a device that cannot render half floats gets the standard liquid, and one warning', async () => {
    expect(await call('shootWithoutFloats', {})).toBe(2);
    expect(takeComplaints()).toEqual([expect.stringContaining("'traced' is drawn as 'standard'")]);
  });
});
