import { media, ml } from 'decant';
import { expect, test } from 'vitest';
import { at, tipped } from '../../support/shapes.js';
import { validator } from '../../support/validation.js';
import { addGlass, createWorld, expectWithin } from '../../support/worlds.js';

const validate = validator('Vessels');
const BASE_AREA = Math.PI * 0.03 ** 2;

test.each([
  [0, 282.74],
  [15, 260.02],
  [30, 233.77],
  [45, 197.92],
  [60, 135.88],
  [75, 51.416],
  [85, 10.349],
])('a cylinder tipped %i° holds %f ml', async (degrees, milliliters) => {
  const glass = addGlass(await createWorld());
  // The table has five digits.
  validate.theory(
    `Capacity of a 60 × 100 mm cylinder tipped ${degrees}°, ml`,
    glass.capacityAt(tipped(degrees)) / ml(1),
    milliliters,
    5e-5,
  );
});

test('capacityAt and level follow the direction of gravity', async () => {
  const world = await createWorld({ gravity: at(9.81, -9.81) });
  const glass = addGlass(world, { volume: ml(100) });
  expectWithin(glass.capacityAt(tipped(0)), ml(197.92), 5e-5);
  expectWithin(glass.capacity, ml(282.74), 5e-5);
  expect(glass.level).toBeCloseTo((ml(100) / BASE_AREA) * Math.SQRT1_2, 9);
});

test('oil lies on water, whichever came first, and both press on the bottom', async () => {
  const world = await createWorld();
  const glass = addGlass(world, {
    medium: media.oliveOil,
    volume: BASE_AREA * 0.03,
    position: at(1, 2, 3),
  });
  glass.add({ medium: media.water, volume: BASE_AREA * 0.05 });

  expect(glass.layers.map((layer) => layer.medium)).toEqual([media.water, media.oliveOil]);
  expect(glass.layerTops).toEqual([expect.closeTo(2.05, 12), expect.closeTo(2.08, 12)]);
  expect(glass.level).toBeCloseTo(2.08, 12);
  expect(glass.pressureAt(at(1, 2, 3))).toBeCloseTo(9.81 * (998.2 * 0.05 + 915 * 0.03), 6);
  // The meniscus takes its volume from the rest of the surface.
  const sunk = world.jurinHeight(media.oliveOil, 0.03);
  expect(glass.surfaceHeightAt(1, 3)).toBeCloseTo(2.08 - sunk, 5);
  expect(glass.surfaceHeightAt(1.04, 3)).toBeNull();
});

test('a layer that is diluted until it is the lighter one rises', async () => {
  const glass = addGlass(await createWorld(), { medium: media.water, volume: ml(50) });
  glass.add({ medium: media.oliveOil, volume: ml(50) });
  glass.add({ medium: media.ethanol, volume: ml(50) });
  expect(glass.layers.map(({ medium }) => [medium.name, medium.density])).toEqual([
    ['oliveOil', 915],
    ['mixture', expect.closeTo((998.2 + 789) / 2, 9)],
  ]);
});

function orders(list) {
  if (list.length < 2) return [list];
  return list.flatMap((first, i) => orders(list.toSpliced(i, 1)).map((rest) => [first, ...rest]));
}

test('four liquids added in any order give one colour and one medium', async () => {
  const world = await createWorld();
  const portions = [
    { medium: { ...media.water, color: '#c01030', colorDepth: 0.02 }, volume: ml(17) },
    { medium: { ...media.ethanol, color: 0x2040ff, colorDepth: 0.1 }, volume: ml(41) },
    { medium: media.honey, volume: ml(23) },
    { medium: media.milk, volume: ml(5) },
  ];
  const mixtures = orders(portions).map((order) => {
    const glass = addGlass(world);
    for (const portion of order) glass.add(portion);
    return glass.layers[0].medium;
  });

  const mean = (of) =>
    portions.reduce((sum, each) => sum + of(each.medium) * each.volume, 0) / ml(86);
  const viscosity = Math.exp(mean((medium) => Math.log(medium.viscosity)));
  expect(new Set(mixtures.map((medium) => medium.color)).size).toBe(1);
  for (const mixture of mixtures) {
    expectWithin(
      mixture.density,
      mean((medium) => medium.density),
      1e-12,
    );
    expectWithin(mixture.viscosity, viscosity, 1e-12);
    expectWithin(mixture.colorDepth, mixtures[0].colorDepth, 1e-12);
  }
});

test('a liquid diluted with as much clear liquid shows its colour through twice the depth', async () => {
  const clear = { ...media.water, color: 0xffffff, colorDepth: 1e9 };
  const red = { ...media.water, color: 0xc01030, colorDepth: 0.02 };
  const glass = addGlass(await createWorld(), { medium: red, volume: ml(50) });
  glass.add({ medium: clear, volume: ml(50) });
  expect(glass.layers[0].medium).toMatchObject({
    color: 0xc01030,
    colorDepth: expect.closeTo(0.04, 9),
  });
});

test('take draws from the top, at most what is there, and add puts it back', async () => {
  const world = await createWorld();
  const glass = addGlass(world, { volume: ml(60), concentrations: { salt: 35 } });
  glass.add({ medium: media.oliveOil, volume: ml(10) });

  const taken = glass.take(ml(30));
  expect(taken).toEqual([
    { medium: media.oliveOil, volume: ml(10), temperature: 293.15, concentrations: {} },
    {
      medium: media.water,
      volume: expect.closeTo(ml(20), 18),
      temperature: 293.15,
      concentrations: { salt: expect.closeTo(35, 12) },
    },
  ]);
  glass.add(taken);
  expect(glass.concentration('salt')).toBeCloseTo(30, 12);
  expect(glass.concentration('never added')).toBe(0);

  expect(glass.take(1).reduce((sum, { volume }) => sum + volume, 0)).toBeCloseTo(ml(70), 18);
  expect([glass.volume, glass.layers, glass.take(1), glass.surfaceHeightAt(0, 0)]).toEqual([
    0,
    [],
    [],
    null,
  ]);
});

test('solutes may have any name', async () => {
  const concentrations = JSON.parse('{"__proto__": 1, "constructor": 2, "Na⁺ 🧂": 3}');
  const glass = addGlass(await createWorld(), { volume: 2 ** -13, concentrations });
  expect(Object.entries(glass.layers[0].concentrations)).toEqual(Object.entries(concentrations));
});

test('the presets cannot be changed', () => {
  expect([media, ...Object.values(media)].every(Object.isFrozen)).toBe(true);
});
