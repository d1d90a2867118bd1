import { media, ml } from 'decant';
import { FluidView } from 'decant/three';
import { expect, test } from 'vitest';
import { addTumbler, celsius, TUMBLER } from '../../support/drinks.js';
import { enclosedVolume } from '../../support/geometry.js';
import { at, ease, table, tipped } from '../../support/shapes.js';
import { createWorld, expectWithin, finish, imbalance } from '../../support/worlds.js';

const honey = (milliliters) => ({ medium: media.honey, volume: ml(milliliters) });

/** Tips a body in half a second, and gives the time at which the first of its liquid leaves. */
function tip(world, body, degrees, longest = 30) {
  const [{ volume, position }, start] = [body, world.time];
  for (let frame = 1; body.volume === volume && frame < 60 * longest; frame++) {
    body.place(position, tipped(degrees * ease(frame / 30)));
    world.advance(1 / 60);
  }
  body.place(position, tipped(degrees));
  return world.time - start;
}

function move(world, thing, to, seconds) {
  const from = thing.position;
  for (let frame = 1; frame <= 60 * seconds; frame++) {
    const share = ease(frame / (60 * seconds));
    thing.place(at(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share));
    world.advance(1 / 60);
  }
}

test.each([100, 180])(
  '20 ml of honey tipped to %i° takes seconds to leave, and all does',
  async (degrees) => {
    const world = await createWorld();
    const glass = addTumbler(world, honey(20));
    // A film 5 mm thick runs at 17 mm/s on a vertical wall, and has 95 mm to go.
    const time = tip(world, glass, degrees);
    expect(time).toBeGreaterThan(2);
    expect(time).toBeLessThan(20);
    world.run(5);
    expect(glass.volume).toBeGreaterThan(ml(1));
    world.run(180);
    expect(glass.volume).toBe(0);
    expect(imbalance(world.accounts)).toBeLessThan(1e-10);
  },
);

test('warm honey gets there sooner, and water at once', async () => {
  const times = [];
  for (const contents of [
    honey(20),
    { ...honey(20), temperature: celsius(40) },
    { volume: ml(20) },
  ]) {
    const world = await createWorld();
    times.push(tip(world, addTumbler(world, contents), 100));
  }
  expect(times[1]).toBeLessThan(0.4 * times[0]);
  expect(times[2]).toBeLessThan(0.5);
});

test('it coats the wall that it leaves, and drains back to its old level', async () => {
  const world = await createWorld();
  const view = new FluidView(world);
  const glass = addTumbler(world, honey(100));
  const { level } = glass;
  const turn = (from, to) => {
    for (let frame = 1; frame <= 120; frame++) {
      glass.place(glass.position, tipped(from + (to - from) * ease(frame / 60)));
      world.advance(1 / 60);
    }
  };
  turn(0, 60);
  turn(60, 0);
  const onWall = () => (level - glass.level) * TUMBLER.section;
  const early = onWall();
  expect(glass.volume).toBe(ml(100));
  expect(view.geometryOf(glass).boundingBox.max.y).toBeGreaterThan(0.06);
  // The film's edges are open.
  expectWithin(enclosedVolume(view.geometryOf(glass)), ml(100), 0.05);
  world.run(10);
  // The whole of a wall twice this high could hold 28 ml by now (Jeffreys).
  expect(onWall()).toBeGreaterThan(ml(1));
  expect(onWall()).toBeLessThan(Math.min(0.7 * early, ml(10)));
  world.run(60);
  expectWithin(glass.level, level, 1e-12);
});

async function dipRod(contents) {
  const world = await createWorld({ floor: table });
  const glass = addTumbler(world, contents);
  const shape = { type: 'capsule', radius: 0.008, length: 0.1 };
  const rod = world.addCollider({ shape, position: at(0, 0.2) });
  move(world, rod, at(0, 0.08), 1);
  move(world, rod, at(0, 0.17), 0.7);
  return { world, glass, rod };
}

test('a rod that is dipped comes out coated, and runs off wherever it is taken', async () => {
  const { world, glass, rod } = await dipRod(honey(200));
  // About 1,600 mm² comes out, under a film of a few millimetres.
  expect(world.accounts.inJets).toBeGreaterThan(ml(2));
  expect(world.accounts.inJets).toBeLessThan(ml(5));
  expect(world.jets.map(({ source }) => source)).toEqual([rod]);
  move(world, rod, at(0.15, 0.17), 0.3);
  world.run(60);
  expect(world.accounts.inPuddles).toBeGreaterThan(ml(1));
  expect([world.sleeping, world.accounts.escaped]).toEqual([true, 0]);
  const left = world.jets.find(({ source }) => source === rod);
  const { boundingBox } = new FluidView(world).geometryOf(left);
  expectWithin(boundingBox.max.x - boundingBox.min.x, 0.0175, 0.1);

  const { volume } = glass;
  move(world, rod, at(0, 0.2), 1);
  move(world, rod, at(0, 0.07), 1);
  expect(glass.volume).toBeGreaterThan(volume);
  world.remove(rod);
  expect(imbalance(world.accounts)).toBeLessThan(1e-10);
});

test('a rod comes out of water with none', async () => {
  const { world, glass } = await dipRod({ volume: ml(200) });
  expect([glass.volume, world.jets.length]).toEqual([ml(200), 0]);
});

test.each([
  [40, 20],
  [100, 95],
])('a hand pours from %i ml of honey a measure of %i ml', async (held, wanted) => {
  const world = await createWorld({ floor: table });
  const pot = addTumbler(world, { ...honey(held), position: at(-0.2, 0) });
  const glass = addTumbler(world);
  const { cancelled } = await finish(world, pot.pourInto(glass, { volume: ml(wanted) }), 240);
  expect(cancelled).toBe(false);
  expectWithin(glass.volume, ml(wanted), 0.03);
  expect(world.accounts.inPuddles).toBe(0);
});
