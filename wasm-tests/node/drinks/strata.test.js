import { media, ml } from 'decant';
import { expect, test } from 'vitest';
import {
  addCube,
  addTumbler,
  cream,
  dispense,
  heatImbalance,
  shake,
  stir,
  TUMBLER,
} from '../../support/drinks.js';
import { at, ease, origin, random, table, tipped } from '../../support/shapes.js';
import { addGlass, createWorld, expectWithin, finish, imbalance } from '../../support/worlds.js';

const syrup = { medium: media.syrup, concentrations: { dye: 1 } };

/** The mean concentration of dye in the bottom fifth, and in the top fifth. */
function ends(glass) {
  const depth = glass.level - glass.position.y;
  const meanFrom = (start) => {
    const heights = Array.from({ length: 20 }, (_, i) => depth * (start + (i + 0.5) / 100));
    const samples = heights.map((y) => glass.sample(at(glass.position.x, glass.position.y + y)));
    return samples.reduce((sum, each) => sum + (each.concentrations.dye ?? 0), 0) / 20;
  };
  return [meanFrom(0), meanFrom(0.8)];
}

async function sunrise({ flow = ml(2), height = 0.11, stratify = true } = {}) {
  const world = await createWorld({ floor: table });
  const glass = addTumbler(world, { medium: media.juice, volume: ml(150), stratify });
  dispense(world, { ...syrup, volume: ml(15), flow, position: at(0, height) });
  return { world, glass };
}

test.each([1, 2, 5])(
  'syrup at %i ml/s sinks through juice into a gradient, which stirring ends',
  async (flow) => {
    const { world, glass } = await sunrise({ flow: ml(flow) });
    world.run(60);
    const [bottom, top] = ends(glass);
    expect(bottom).toBeGreaterThan(5 * top);
    const densities = glass.layers.map(({ medium }) => medium.density);
    expect(densities.length).toBeGreaterThan(5);
    expect(densities).toEqual(densities.toSorted((a, b) => b - a));
    expect(glass.layerTops).toHaveLength(densities.length);
    expect(world.sleeping).toBe(true);

    stir(world, 10, 1);
    expectWithin(...ends(glass), 0.1);
    expect(imbalance(world.soluteAccounts('dye'))).toBeLessThan(1e-10);
  },
);

test('a hand pours a sunrise too, and carrying it does not spoil it', async () => {
  const world = await createWorld({ floor: table });
  const glass = addTumbler(world, { medium: media.juice, volume: ml(150), stratify: true });
  const jug = addGlass(world, { ...syrup, volume: ml(150), position: at(-0.2, 0) });
  await finish(world, jug.pourInto(glass, { volume: ml(15), flow: ml(4) }));
  for (let frame = 1; frame <= 240; frame++) {
    glass.place(at(0.5 * ease(frame / 120), 0));
    world.advance(1 / 60);
  }
  world.run(60);
  const [bottom, top] = ends(glass);
  expect(bottom).toBeGreaterThan(5 * top);
});

test('without the option there is one layer, as there is after mix()', async () => {
  const plain = await sunrise({ stratify: false });
  const { glass } = await sunrise();
  glass.mix();
  for (const each of [plain.glass, glass]) {
    expect(each.layers).toHaveLength(1);
    expectWithin(each.concentration('dye'), 15 / 165, 1e-9);
  }
});

test('a hard pour mixes them, and so does a shake', async () => {
  const poured = await sunrise();
  dispense(poured.world, {
    medium: media.juice,
    volume: ml(120),
    flow: ml(40),
    diameter: 0.006,
    position: at(0, 0.25),
  });
  const shaken = await sunrise();
  shaken.glass.closed = true;
  shake(shaken.world, shaken.glass, 3);
  for (const { world, glass } of [poured, shaken]) {
    world.run(5);
    expectWithin(...ends(glass), 0.1);
  }
});

test('cream floats if it is poured gently, and not if it is poured hard', async () => {
  const contrasts = [];
  for (const [flow, height] of [
    [1.5, 0.05],
    [40, 0.25],
  ]) {
    const world = await createWorld();
    const sweet = { ...media.coffee, density: 1030 };
    const glass = addTumbler(world, { medium: sweet, volume: ml(150), stratify: true });
    const supply = { medium: cream, concentrations: { dye: 1 }, diameter: 0.006 };
    dispense(world, { ...supply, volume: ml(25), flow: ml(flow), position: at(0, height) });
    world.run(10);
    contrasts.push(ends(glass));
  }
  const [[bottom, top], hard] = contrasts;
  expect(top).toBeGreaterThan(Math.max(5 * bottom, 0.3));
  expectWithin(...hard, 0.2);
});

test('what is poured off, drained, taken or sampled is what was at that height', async () => {
  const layered = async () => {
    const world = await createWorld();
    const glass = addTumbler(world, { stratify: true, position: at(0, 0.2) });
    glass.setContents(
      [media.whisky, media.syrup, media.juice].map((medium) => ({ medium, volume: ml(100) })),
    );
    return { world, glass, names: () => glass.layers.map(({ medium }) => medium.name) };
  };
  const { glass, names } = await layered();
  expect(names()).toEqual(['syrup', 'juice', 'whisky']);
  const depth = ml(100) / TUMBLER.section;
  expect([0.9, 1.1, 2.1].map((y) => glass.sample(at(0, 0.2 + y * depth)).medium.name)).toEqual(
    names(),
  );
  expect(glass.take(ml(150)).map(({ medium }) => medium.name)).toEqual(['whisky', 'juice']);

  const drained = await layered();
  drained.glass.addHole({ position: origin, diameter: 0.004, opening: 0 }).dispense(ml(60));
  const tilted = await layered();
  for (let frame = 1; frame <= 600; frame++) {
    tilted.glass.place(at(0, 0.2), tipped(44 * ease(frame / 480)));
    for (const { world } of [drained, tilted]) world.advance(1 / 60);
  }
  const whiskyIn = (body) =>
    body.layers.reduce((sum, each) => sum + (each.volume * each.medium.alcohol) / 0.4, 0);
  expectWithin(drained.glass.layers[0].volume, ml(40), 0.01);
  expectWithin(whiskyIn(drained.glass), ml(100), 1e-6);
  const lost = ml(300) - tilted.glass.volume;
  expect(lost).toBeGreaterThan(ml(20));
  expectWithin(ml(100) - whiskyIn(tilted.glass), lost, 0.05);
});

test('hot water lies on cold, and meltwater on juice', async () => {
  const world = await createWorld();
  const glass = addTumbler(world, { volume: ml(100), temperature: 350, stratify: true });
  glass.add({ volume: ml(100), temperature: 280 });
  const juice = addTumbler(world, {
    medium: media.juice,
    volume: ml(200),
    stratify: true,
    position: at(1, 0),
  });
  addCube(world, 10, at(1, 0.045));
  world.run(20);
  expect(
    glass.sample(at(0, 0.04)).temperature - glass.sample(at(0, 0.01)).temperature,
  ).toBeGreaterThan(60);
  expect(juice.layers.at(-1).medium.density).toBeLessThan(1020);
  expect(heatImbalance(world)).toBeLessThan(1e-9);
});

test('oil and water turn cloudy when they are shaken, and part again', async () => {
  const world = await createWorld();
  const jar = addTumbler(world, { volume: ml(100), stratify: true });
  jar.add({ medium: media.oliveOil, volume: ml(60) });
  jar.closed = true;
  const turbidity = () => jar.sample(at(0, 0.005)).medium.turbidity;
  shake(world, jar, 3);
  world.run(3);
  expect(jar.cloudiness).toBeGreaterThan(0.8);
  expect(turbidity()).toBeGreaterThan(100);
  world.run(130);
  expect([jar.cloudiness, turbidity(), world.sleeping]).toEqual([0, 0, true]);
  expectWithin(jar.layers[1].volume, ml(60), 1e-12);
});

test.each([1, 2, 3, 4])('strata stay in order and balance, whatever is done (%i)', async (seed) => {
  const world = await createWorld({ floor: table });
  const next = random(seed);
  const glass = addTumbler(world, { stratify: true });
  const liquid = () => ({
    medium: [media.syrup, media.beer, media.whisky, media.oliveOil, media.honey, cream][
      Math.floor(6 * next())
    ],
    temperature: 275 + 70 * next(),
    concentrations: { dye: next() },
  });
  const actions = [
    () => glass.add({ ...liquid(), volume: ml(40 * next()) }),
    () => dispense(world, { ...liquid(), volume: ml(10), flow: ml(20), position: at(0, 0.15) }),
    () => glass.take(ml(20 * next())),
    () => stir(world, 0.3),
    () => Object.assign(glass, { fill: next() }),
  ];
  for (let turn = 0; turn < 30; turn++) {
    actions[turn < 3 ? 0 : Math.floor(5 * next())]();
    const { layers, layerTops, volume } = glass;
    expect(layers.length).toBeLessThanOrEqual(24);
    expect(layerTops).toEqual(layerTops.toSorted((a, b) => a - b));
    expectWithin(
      layers.reduce((sum, each) => sum + each.volume, 0),
      volume,
      1e-12,
    );
  }
  expect(Math.max(imbalance(world.accounts), imbalance(world.soluteAccounts('dye')))).toBeLessThan(
    1e-10,
  );
  expect(heatImbalance(world)).toBeLessThan(1e-9);
});
