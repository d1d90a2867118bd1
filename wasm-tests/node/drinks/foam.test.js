import { media, ml } from 'decant';
import { FluidView } from 'decant/three';
import { expect, test } from 'vitest';
import { addTumbler, dispense, TUMBLER } from '../../support/drinks.js';
import { at, bottle, cylinder, table, tipped, tippedAbout } from '../../support/shapes.js';
import { validator } from '../../support/validation.js';
import {
  addGlass,
  catchEvents,
  createWorld,
  expectError,
  expectWithin,
  finish,
  imbalance,
  restoreWorld,
} from '../../support/worlds.js';

const { data, formula } = validator('Drinks');
const beer = { medium: media.beer, flow: ml(40), diameter: 0.009, position: at(0, 0.2) };

async function halfPint(medium = media.beer) {
  const world = await createWorld({ floor: table });
  const glass = addTumbler(world);
  dispense(world, { ...beer, medium, volume: ml(200) });
  return { world, glass };
}

test.each([10, 90])(
  'a head sinks by its foamLife of %i s, back into the drink',
  async (foamLife) => {
    const { world, glass } = await halfPint({ ...media.beer, foamLife });
    const { foamHeight, level, volume } = glass;
    expect(foamHeight).toBeGreaterThan(0.008);
    world.run(foamLife);
    formula(
      `Share of a head that is left after a foamLife of ${foamLife} s`,
      glass.foamHeight / foamHeight,
      1 / Math.E,
      0.01,
    );
    expect(glass.level).toBeGreaterThan(level);
    world.run(6 * foamLife);
    expect([glass.foamHeight, glass.volume]).toEqual([0, volume]);
    expectWithin(glass.level, volume / TUMBLER.section, 1e-6);
  },
);

test('it never jumps, however the drink is topped up', async () => {
  const { world, glass } = await halfPint();
  const tap = world.addTap({ ...beer, flow: 0 });
  const changes = {
    30: () => glass.add({ medium: media.beer, volume: ml(20) }),
    60: () => glass.add({ medium: media.oliveOil, volume: ml(1) }),
    90: () => Object.assign(glass, { fill: 0.5 }),
    120: () => glass.take(ml(30)),
    150: () => Object.assign(tap, { flow: ml(30) }),
    240: () => Object.assign(tap, { flow: 0 }),
  };
  const first = glass.foamHeight;
  for (let frame = 0; frame < 400; frame++) {
    const before = glass.foamHeight;
    changes[frame]?.();
    world.advance(1 / 60);
    // A frame's flow, all turned to foam, would be 0.13 mm.
    expect(Math.abs(glass.foamHeight - before), `frame ${frame}`).toBeLessThan(1.3e-4);
  }
  expect(glass.foamHeight).toBeGreaterThan(first);
});

test('it domes over the rim, and then slides down to the table before any drink spills', async () => {
  const world = await createWorld({ floor: table });
  const view = new FluidView(world);
  const glass = addTumbler(world, { medium: media.beer, volume: ml(330) });
  const events = catchEvents(world, 'overflow');
  glass.foamHeight = 0.023;
  expectWithin(glass.foamHeight, 0.023, 1e-6);
  world.run(1);
  expect(glass.volume).toBe(ml(330));
  expect(view.geometryOf(glass).boundingBox.max.y).toBeGreaterThan(TUMBLER.height + 0.004);

  glass.foamHeight = 0.04;
  world.run(0.3);
  expect(world.accounts.inJets).toBeGreaterThan(0);
  const { boundingBox } = view.geometryOf(world.jets[0]);
  // It slides at no more than 25 cm/s. Beer would be on the table by now.
  expect(boundingBox.min.y).toBeGreaterThan(0.01);
  expect(boundingBox.min.y).toBeLessThan(0.07);
  world.run(15);
  expect(events).toHaveLength(1);
  expect(glass.level + glass.foamHeight).toBeLessThan(TUMBLER.height + 0.01);
  expect(world.accounts.inPuddles).toBeGreaterThan(ml(3));
  expect(glass.volume).toBeGreaterThan(ml(320));
  expect(imbalance(world.accounts)).toBeLessThan(1e-10);
});

test('a bottle that foams over keeps only a bead of foam on its mouth', async () => {
  const world = await createWorld({ floor: table });
  const body = addGlass(world, {}, bottle);
  world.addTap({ ...beer, diameter: 0.006, position: at(0, 0.3) });
  world.run(14);
  expect(ml(560) - body.volume).toBeGreaterThan(ml(8));
  // It is 24 cm high, and its mouth is 22 mm across.
  expect(body.level + body.foamHeight).toBeLessThan(0.24 + 0.033);
});

test('pouring down a tilted glass makes about half as much', async () => {
  const heads = [];
  for (const degrees of [0, 45]) {
    const world = await createWorld();
    const [position, rotation] = tippedAbout(
      at(degrees ? 0.025 : 0, 0.15),
      { x: degrees ? 0.04 : 0, y: 0.15 },
      degrees,
    );
    const glass = addGlass(world, { position, rotation }, cylinder(0.04, 0.15));
    dispense(world, { ...beer, volume: ml(250) });
    expectWithin(glass.volume, ml(250), 0.01);
    glass.teleport(at(0, 0), tipped(0));
    world.run(0.1);
    heads.push(glass.foamHeight);
  }
  // What was measured is the gas that champagne loses, so this is only a likeness.
  data('Head from a tilted pour over a straight one (Liger-Belair)', heads[1] / heads[0], 0.5, 0.4);
});

test('a hand pours a beer with a head and no spill, and water makes none', async () => {
  const world = await createWorld({ floor: table });
  const heads = [];
  for (const [z, medium] of [media.beer, media.water].entries()) {
    const jug = addGlass(
      world,
      { medium, volume: ml(500), position: at(-0.2, 0, z) },
      cylinder(0.04, 0.15),
    );
    const glass = addTumbler(world, { position: at(0, 0, z) });
    await finish(world, jug.pourInto(glass));
    expectWithin(glass.fill, 0.85, 0.02);
    heads.push(glass.foamHeight);
  }
  expect(heads[0]).toBeGreaterThan(0.008);
  expect([heads[1], world.accounts.inPuddles]).toEqual([0, 0]);
});

test('it is in a snapshot, goes with the last of the drink, and stays under a lid', async () => {
  const { world, glass } = await halfPint();
  const copy = (await restoreWorld(world.snapshot())).get(glass.id);
  expect(copy.foamHeight).toBe(glass.foamHeight);
  copy.take(Infinity);
  expect(copy.foamHeight).toBe(0);
  expectError(() => Object.assign(copy, { foamHeight: 0.01 }), 'invalid-argument', /foamLife/);

  glass.closed = true;
  glass.foamHeight = 0.2;
  world.run(1);
  expect(glass.level + glass.foamHeight).toBeLessThan(TUMBLER.height + 1e-6);
  expect(world.jets.every(({ source }) => source !== glass)).toBe(true);
});
