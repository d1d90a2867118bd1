import { media, ml } from 'decant';
import { expect, test } from 'vitest';
import { at, random, table, tipped } from '../../support/shapes.js';
import {
  addGlass,
  catchEvents,
  createWorld,
  expectError,
  expectWithin,
  imbalance,
  restoreWorld,
} from '../../support/worlds.js';

const AREA = Math.PI * 0.03 ** 2;
const CAPACITY = AREA * 0.1;
const ROUNDING = 1e-12;
const dressing = [
  { volume: ml(90), concentrations: { salt: 2 } },
  { medium: media.oliveOil, volume: ml(30) },
];
const namesIn = (body) => body.layers.map(({ medium }) => medium.name);

async function stage(options) {
  const world = await createWorld({ floor: table });
  return { world, glass: addGlass(world, { position: at(0, 0.002), ...options }) };
}

test('a body that is taken away in equal parts ends empty, and says so once', async () => {
  const world = await createWorld();
  const events = catchEvents(world, 'empty');
  const next = random(5);
  for (let total = 1; total <= 100; total++) {
    const parts = total % 2 ? 10 : 2 + Math.floor(100 * next());
    const body = addGlass(world, { volume: ml(total) });
    for (let part = 0; part < parts; part++) body.take(ml(total / parts));
    world.run(0.01);
    expect([body.volume, events.length]).toEqual([0, total]);
    world.remove(body);
  }
  expect(imbalance(world.accounts)).toBeLessThan(ROUNDING);
});

test('a last microlitre that was not asked for stays', async () => {
  const { glass } = await stage({ volume: ml(100) });
  glass.take(ml(99.999));
  expectWithin(glass.volume, ml(0.001), 1e-9);
});

test('assigning fill keeps what the drink is made of, and goes through the accounts', async () => {
  const { world, glass } = await stage();
  glass.add(dressing);
  expectWithin(glass.fill, ml(120) / CAPACITY, ROUNDING);
  for (const share of [0.9, 0.1, 1]) {
    glass.fill = share;
    const [water, oil] = glass.layers;
    expectWithin(water.volume, 0.75 * share * CAPACITY, ROUNDING);
    expectWithin(oil.volume, 0.25 * share * CAPACITY, ROUNDING);
    expectWithin(water.concentrations.salt, 2, ROUNDING);
  }
  expectWithin(world.accounts.added, 1.8 * CAPACITY, ROUNDING);
  expectWithin(world.accounts.removed, 0.8 * CAPACITY, ROUNDING);
  expect(imbalance(world.soluteAccounts('salt'))).toBeLessThan(ROUNDING);
});

test('an empty body fills with what it last held, or was meant for, even after a snapshot', async () => {
  const { world, glass } = await stage({ medium: media.wine });
  const [plain, used] = [1, 2].map((x) => addGlass(world, { position: at(x, 0.002) }));
  used.add(dressing);
  used.fill = 0;
  const restored = await restoreWorld(world.snapshot());
  const bodies = [glass, plain, used].map(({ id }) => restored.get(id));
  for (const body of bodies) body.fill = 0.5;
  expect(bodies.map(namesIn)).toEqual([['wine'], ['water'], ['water', media.oliveOil.name]]);
});

test('a fill that is no share is refused', async () => {
  const { world, glass } = await stage({ volume: ml(50) });
  for (const share of [50, -0.1, Number.NaN, '0.5']) {
    expectError(() => Object.assign(glass, { fill: share }), 'invalid-argument', /fill/);
  }
  expect([glass.volume, world.accounts.added]).toEqual([ml(50), ml(50)]);
});

test('setContents replaces everything, or nothing if a portion is bad', async () => {
  const { world, glass } = await stage({ medium: media.milk, volume: ml(200) });
  const events = catchEvents(world, 'empty');
  expectError(() => glass.setContents([dressing[0], { volume: -1 }]), 'invalid-argument', /volume/);
  expect(namesIn(glass)).toEqual(['milk']);

  glass.setContents(dressing);
  world.run(0.1);
  expect(glass.layers.map(({ volume }) => volume)).toEqual([ml(90), ml(30)]);
  expect([world.accounts.removed, events]).toEqual([ml(200), []]);
  expectWithin(world.accounts.added, ml(320), ROUNDING);
  glass.setContents([]);
  world.run(0.1);
  expect([glass.volume, events.length]).toEqual([0, 1]);
});

test('a sample has the layer, the hydrostatic pressure and the velocity at its point', async () => {
  const { world, glass } = await stage({ position: at(0, 0) });
  glass.add(dressing);
  world.run(1);
  const [water, oil] = dressing.map(({ volume }) => volume / AREA);
  const weight = media.oliveOil.density * oil + media.water.density * (water - 0.01);
  expect(glass.sample(at(0.01, 0.01))).toMatchObject({
    medium: { name: 'water' },
    concentrations: { salt: 2 },
    temperature: 293.15,
    pressure: expect.closeTo(9.81 * weight, 6),
  });
  expect(glass.sample(at(0, water + oil / 2)).medium.name).toBe(media.oliveOil.name);
  const inAir = [at(0, water + oil + 0.002), at(0.031, 0.01), at(0, -0.001)];
  expect(inAir.map((point) => glass.sample(point))).toEqual([null, null, null]);

  // The waves that starting off raised have died to a hundredth of its speed.
  for (let frame = 1; frame <= 1200; frame++) {
    glass.place(at(0.001 * frame, 0));
    world.advance(1 / 60);
  }
  expectWithin(glass.sample(at(1.2, 0.01)).velocity.x, 0.06, 0.01);
});

test('full comes once as a tap brings the level to the rim, and again after room is made', async () => {
  const { world, glass } = await stage({ volume: ml(250) });
  const events = catchEvents(world, 'full', 'overflow');
  world.addTap({ position: at(0, 0.11), diameter: 0.005, flow: ml(10) });
  world.run(6);
  expect(events.map(({ type }) => type)).toEqual(['full', 'overflow']);
  // The stream takes under 0.05 s to fall.
  expect(events[0]).toMatchObject({
    body: glass,
    time: expect.closeTo((CAPACITY - ml(250)) / ml(10) + 0.03, 1),
  });
  glass.take(ml(30));
  world.run(6);
  expect(events.filter(({ type }) => type === 'full')).toHaveLength(2);
});

test('full counts ice and an assigned fill, but not a glass that began full or is only tipped', async () => {
  const { world } = await stage({ volume: CAPACITY });
  const events = catchEvents(world, 'full');
  const [iced, assigned] = [1, 2].map((x) =>
    addGlass(world, { volume: ml(278), position: at(x, 0.002) }),
  );
  addGlass(world, { volume: ml(200), position: at(3, 0.1), rotation: tipped(60) });
  world.run(1);
  expect(events).toEqual([]);
  const shape = { type: 'box', size: at(0.02, 0.02, 0.02) };
  world.addFloatingBody({ shape, density: 917, position: at(1, 0.11) });
  world.run(2);
  assigned.fill = 1;
  world.run(0.1);
  expect(events.map(({ body }) => body)).toEqual([iced, assigned]);
});

test('removed tells of any thing that has gone, and never throws', async () => {
  const { world, glass } = await stage({ volume: ml(50) });
  const hole = glass.addHole({ position: at(0, 0), diameter: 0.002 });
  const tap = world.addTap({ position: at(1, 1), diameter: 0.005, flow: 0 });
  const things = [glass, hole, tap];
  expect(things.map(({ removed }) => removed)).toEqual([false, false, false]);
  world.remove(glass);
  expect(things.map(({ removed }) => removed)).toEqual([true, true, false]);
  world.dispose();
  expect(tap.removed).toBe(true);
});
