import { MeshVessel, media, ml, RevolvedVessel } from 'decant';
import { describe, expect, test } from 'vitest';
import { lathe, trianglesIn } from '../../support/meshes.js';
import { at, profile, table } from '../../support/shapes.js';
import {
  addGlass,
  createWorld,
  expectWithin,
  imbalance,
  restoreWorld,
} from '../../support/worlds.js';

const inMillimeters = (...pairs) =>
  profile(...pairs.map((pair) => pair.map((each) => each / 1000)));
const OUTSIDE = inMillimeters(
  [0, 0],
  [35, 0],
  [35, 2],
  [4, 6],
  [4, 66],
  [26, 73],
  [44, 89],
  [50, 110],
);
const INSIDE = inMillimeters([0, 70], [25, 75], [42, 90], [48, 110]);
const COUPE = [...OUTSIDE, ...INSIDE.toReversed()];

describe('a lathe with an outside', () => {
  test('keeps it, whichever way it is drawn, and whether or not it reaches the axis', () => {
    const outside = [INSIDE.at(-1), ...OUTSIDE.toReversed()];
    for (const points of [COUPE, COUPE.toReversed(), COUPE.slice(1)]) {
      expect(new RevolvedVessel(points)).toEqual({ points: INSIDE, outside });
    }
  });

  test('has none if the profile only rolls over at the rim', () => {
    expect(new RevolvedVessel(COUPE.slice(6))).toEqual({ points: INSIDE });
  });

  test('stops a jet with its stem, also after JSON, a snapshot or a lid', async () => {
    const beyondStem = async (shape, change) => {
      let world = await createWorld({ gravity: at(0, 0) });
      world.addBody({ shape });
      world = (await change?.(world)) ?? world;
      const cup = addGlass(world, {
        position: at(0.2, 0.035),
        rotation: { x: 0, y: 0, z: 1, w: 1 },
      });
      const jet = { position: at(-0.06, 0.035), direction: at(1, 0), diameter: 0.004 };
      world.addTap({ ...jet, flow: ml(20) });
      world.run(0.5);
      return cup.volume;
    };
    expect(await beyondStem(new RevolvedVessel(INSIDE))).toBeGreaterThan(ml(5));
    const shape = new RevolvedVessel(COUPE);
    const shut = (world) => {
      world.bodies[0].closed = true;
    };
    expect(await beyondStem(shape)).toBe(0);
    expect(await beyondStem(JSON.parse(JSON.stringify(shape)))).toBe(0);
    expect(await beyondStem(shape, (world) => restoreWorld(world.snapshot()))).toBe(0);
    expect(await beyondStem(shape, shut)).toBe(0);
  });

  test('sheds a stream off its lid', async () => {
    const world = await createWorld({ floor: table });
    const glass = addGlass(world, {}, COUPE);
    glass.closed = true;
    world.addTap({ position: at(0.04, 0.15), diameter: 0.006, flow: ml(20) });
    world.run(2);
    expect(glass.volume).toBe(0);
    expect(world.accounts.inPuddles).toBeGreaterThan(ml(10));
  });
});

test.each([
  ['lathes', () => new RevolvedVessel(COUPE)],
  ['meshes', () => new MeshVessel(trianglesIn(lathe(COUPE, 48)))],
])('a tower of %s fills every tier, and glasses placed alike fill alike', async (_, shapeOf) => {
  const world = await createWorld({ floor: table });
  const shape = shapeOf();
  const alike = new Map();
  for (let across = 1; across <= 3; across++) {
    for (let i = 0; i < across * across; i++) {
      const [x, z] = [i % across, Math.floor(i / across)].map((k) => k - (across - 1) / 2);
      const position = at(0.101 * x, (3 - across) * 0.1102, 0.101 * z);
      const place = `${across} ${Math.abs(x) + Math.abs(z)}`;
      alike.set(place, [...(alike.get(place) ?? []), world.addBody({ shape, position })]);
    }
  }
  // The upper tiers start nearly full, which spares the time that they would take.
  for (const body of world.bodies.slice(0, 5)) {
    body.add({ medium: media.wine, volume: 0.9 * body.capacity });
  }
  world.addTap({ position: at(0, 0.42), diameter: 0.008, flow: ml(80), medium: media.wine });
  world.run(14);
  for (const bodies of alike.values()) {
    const mean = bodies.reduce((sum, { fill }) => sum + fill / bodies.length, 0);
    expect(mean).toBeGreaterThan(0.25);
    for (const { fill } of bodies) expectWithin(fill, mean, 0.15);
  }
  expect(imbalance(world.accounts)).toBeLessThan(1e-10);
});

describe('a stream wider than a neck', () => {
  async function shareAdmitted(neck, diameter, speed, offset) {
    const world = await createWorld({ floor: table });
    const flask = profile([0.1, 0], [0.1, 0.19], [neck / 2, 0.24], [neck / 2, 0.3]);
    const body = addGlass(world, { wallThickness: 0.001, position: at(0, 0.002) }, flask);
    const flow = (speed * Math.PI * diameter ** 2) / 4;
    const tap = world.addTap({ position: at(offset, 0.352), diameter, flow });
    world.run(1);
    tap.flow = 0;
    world.run(1);
    expect(imbalance(world.accounts)).toBeLessThan(1e-10);
    return body.volume / flow;
  }
  /** By continuity, after a fall of 5 cm. */
  const diameterAtNeck = (diameter, speed) =>
    diameter * Math.sqrt(speed / Math.hypot(speed, Math.sqrt(2 * 9.81 * 0.05)));

  test.each([
    [0.01, 0.02, 1],
    [0.004, 0.02, 1],
    [0.019, 0.04, 0.6],
  ])('gives a neck of %s m its share of the section', async (neck, diameter, speed) => {
    const share = (neck / diameterAtNeck(diameter, speed)) ** 2;
    // The section is taken up to a step before the neck, where it is 3 % larger.
    expectWithin(await shareAdmitted(neck, diameter, speed, 0), share, 0.05);
  });

  test('gives less as it is moved off the neck, and at last none', async () => {
    const shares = [];
    for (const offset of [0, 0.006, 0.009, 0.012, 0.016]) {
      shares.push(await shareAdmitted(0.01, 0.02, 1, offset));
    }
    expect(shares).toEqual(shares.toSorted((a, b) => b - a));
    expect(shares[2]).toBeLessThan(0.7 * shares[0]);
    expect(shares[4]).toBe(0);
  });
});
