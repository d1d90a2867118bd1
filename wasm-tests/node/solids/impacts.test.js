import { media, ml } from 'decant';
import { BoxGeometry, OctahedronGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { addIce, ball, box, ICE_DENSITY, quaternion, vector } from '../../support/floats.js';
import { at, cylinder, origin, table } from '../../support/shapes.js';
import { validator } from '../../support/validation.js';
import {
  addGlass,
  catchEvents,
  createWorld,
  expectWithin,
  imbalance,
  restoreWorld,
} from '../../support/worlds.js';

const validate = validator('Floating things and rods');
const G = 9.81;
const WATER = media.water.density;
const convex = (geometry) => ({ type: 'convex', positions: geometry.attributes.position.array });

describe('a stream on a floating body', () => {
  // Square on, a jet leaves along the face, and so gives up ρQv in each second.
  test.each([
    ['box', box(0.06), 1.5],
    ['convex body', convex(new BoxGeometry(0.06, 0.06, 0.06)), 3],
  ])('gives a %s the momentum that it loses', async (name, shape, speed) => {
    const world = await createWorld({ gravity: origin });
    const block = world.addFloatingBody({ shape, density: 1e5, position: at(0.15, 0) });
    const flow = speed * Math.PI * 0.003 ** 2;
    world.addTap({ position: origin, direction: at(1, 0), diameter: 0.006, flow });
    world.run(0.3);
    const before = block.velocity.x;
    world.run(0.5);
    const gained = block.mass * (block.velocity.x - before);
    validate.theory(`Momentum from a jet, ${name}, N·s`, gained, WATER * flow * speed * 0.5, 0.1);
  });

  test('presses a raft under by its force, and runs off into the drink', async () => {
    const world = await createWorld();
    const glass = addGlass(world, { volume: ml(3000) }, cylinder(0.1, 0.2));
    const shape = box(0.08, 0.02, 0.08);
    const raft = world.addFloatingBody({ shape, density: 400, position: at(0, 0.1) });
    world.run(5);
    const atRest = raft.displacedVolume;
    const [flow, bore] = [ml(40), 0.007];
    const tap = world.addTap({ position: at(0, 0.2), diameter: bore, flow });
    world.run(0.7);
    let pressed = 0;
    for (let frame = 0; frame < 30; frame++) {
      world.advance(1 / 60);
      pressed += (raft.displacedVolume - atRest) / 30;
    }
    const fall = 0.2 - raft.position.y - 0.01;
    const speed = Math.hypot(flow / (Math.PI * (bore / 2) ** 2), Math.sqrt(2 * G * fall));
    // The sheet lies on it too, for as long as it takes to reach an edge: under a tenth of a second.
    expect(pressed).toBeGreaterThan((flow * speed) / G);
    expect(pressed).toBeLessThan((flow * speed) / G + 0.1 * flow);
    tap.flow = 0;
    world.run(2);
    expectWithin(glass.volume - ml(3000), 1.2 * flow, 0.01);
  });

  test('a crumb is carried off no faster than the jet', async () => {
    const world = await createWorld({ gravity: origin });
    const crumb = world.addFloatingBody({ shape: box(0.003), density: 50, position: at(0.05, 0) });
    const flow = Math.PI * 0.005 ** 2;
    world.addTap({ position: origin, direction: at(1, 0), diameter: 0.01, flow });
    world.run(0.3);
    expect(crumb.velocity.x).toBeGreaterThan(0.1);
    expect(vector(crumb.velocity).length()).toBeLessThan(1.05);
  });

  test('all of a pour over ice arrives, and a snapshot of it goes on with the same bits', async () => {
    const world = await createWorld({ floor: table });
    const glass = addGlass(world, {}, cylinder(0.036, 0.11));
    addIce(world, 4, { side: 0.024, from: 0.016, rise: 0.02 });
    world.run(2);
    const tap = { position: at(0.005, 0.2), diameter: 0.006, flow: ml(25), medium: media.whisky };
    world.addTap(tap);
    world.run(1);
    const copy = await restoreWorld(world.snapshot());
    for (const each of [world, copy]) each.run(3);
    expect(copy.snapshot()).toEqual(world.snapshot());
    world.taps[0].flow = 0;
    world.run(30);
    expectWithin(glass.volume, ml(100), 0.002);
    expect(imbalance(world.accounts)).toBeLessThan(1e-10);
    expect(world.sleeping).toBe(true);
  });

  test('no drop is ever inside a body that tumbles through spray', async () => {
    const world = await createWorld({ floor: table });
    const shape = convex(new OctahedronGeometry(0.03));
    const gem = world.addFloatingBody({ shape, density: 300, position: at(0, 0.03) });
    world.addTap({ position: at(0.004, 0.5), diameter: 0.003, flow: ml(6) });
    let touched = 0;
    for (let frame = 0; frame < 240; frame++) {
      if (frame % 40 === 39) gem.angularVelocity = at(10, 25, 0);
      world.advance(1 / 60);
      const toLocal = quaternion(gem.rotation).invert();
      for (const { position } of world.readDrops()) {
        const { x, y, z } = vector(position).sub(gem.position).applyQuaternion(toLocal);
        const over = Math.abs(x) + Math.abs(y) + Math.abs(z) - 0.03;
        expect(over).toBeGreaterThan(-1e-8);
        if (over < 3e-4) touched++;
      }
    }
    expect(touched).toBeGreaterThan(100);
  });
});

describe('splash', () => {
  async function pool(options) {
    const world = await createWorld({ floor: table });
    const glass = addGlass(world, { volume: ml(2000), ...options }, cylinder(0.1, 0.2));
    return { world, glass, splashes: catchEvents(world, 'splash') };
  }

  // Cossali's threshold is 1.7 m/s for a drip of 5 mm, which a fall of 15 cm gives.
  test.each([
    [0.1, false],
    [0.3, true],
  ])('drips from %s m throw a crown: %s', async (height, throws) => {
    const { world, glass, splashes } = await pool();
    world.addTap({ position: at(0, glass.level + height), diameter: 0.005, flow: ml(0.2) });
    let most = 0;
    for (let frame = 0; frame < 120; frame++) {
      world.advance(1 / 60);
      most = Math.max(most, world.readDrops().filter(({ velocity }) => velocity.y > 0).length);
    }
    expect([splashes.length > 0, most > 1]).toEqual([throws, throws]);
    for (const { body, solid, speed, position } of splashes) {
      expect([body, solid]).toEqual([glass, null]);
      // The air takes a few per cent.
      expectWithin(speed, Math.sqrt(2 * G * height), 0.05);
      expect(position.y).toBeCloseTo(glass.level, 3);
    }
  });

  test('a cube that is dropped in throws droplets, which are taken from the drink', async () => {
    const { world, glass, splashes } = await pool({ concentrations: { salt: 3 } });
    const { level } = glass;
    const position = at(0.02, level + 0.0125 + 0.15);
    const cube = world.addFloatingBody({ shape: box(0.025), density: ICE_DENSITY, position });
    world.run(0.22);
    expect(splashes).toHaveLength(1);
    expect(splashes[0]).toMatchObject({ body: glass, solid: cube });
    // It is seen within a step, in which the speed grows by 2.4 %.
    expectWithin(splashes[0].speed, Math.sqrt(2 * G * 0.15), 0.05);
    expect(vector(splashes[0].position).distanceTo(at(0.02, level))).toBeLessThan(0.002);
    expect(world.dropCount).toBeGreaterThan(10);
    expect(imbalance(world.accounts)).toBeLessThan(1e-12);
    expect(imbalance(world.soluteAccounts('salt'))).toBeLessThan(1e-12);
  });

  test('nothing splashes in honey, or when it is set down gently', async () => {
    for (const [medium, height] of [
      [media.honey, 0.03],
      [media.water, 0.003],
    ]) {
      const { world, glass, splashes } = await pool({ medium });
      const position = at(0, glass.level + 0.01 + height);
      world.addFloatingBody({ shape: ball(0.01), density: ICE_DENSITY, position });
      world.run(1);
      expect(splashes).toEqual([]);
    }
  });
});

describe('clink', () => {
  test('ice clinks once as it lands in a dry glass, at the speed of its fall', async () => {
    const world = await createWorld({ floor: table });
    const glass = addGlass(world, { position: at(0, 0.01) });
    const clinks = catchEvents(world, 'clink');
    const drop = (y) =>
      world.addFloatingBody({ shape: box(0.02), density: ICE_DENSITY, position: at(0, y) });
    const first = drop(0.07);
    world.run(3);
    expect(clinks).toHaveLength(1);
    expect(clinks[0]).toMatchObject({ body: glass, solid: first, other: glass });
    // It is seen within a step, in which the speed grows by 4 %.
    expectWithin(clinks[0].speed, Math.sqrt(2 * G * 0.05), 0.05);
    expectWithin(clinks[0].time, Math.sqrt((2 * 0.05) / G), 0.05);

    const second = drop(0.08);
    world.run(3);
    expect(clinks.slice(1)).toMatchObject([{ body: glass, solid: first, other: second }]);
  });

  test('ice is silent in a glass that is carried, and rattles in one that is shaken', async () => {
    const countFor = async (amplitude, frequency) => {
      const world = await createWorld();
      const glass = addGlass(world, {}, cylinder(0.035, 0.1));
      addIce(world, 2);
      world.run(3);
      const clinks = catchEvents(world, 'clink');
      for (let frame = 1; frame <= 120; frame++) {
        glass.place(at(amplitude * (1 - Math.cos((2 * Math.PI * frequency * frame) / 60)), 0));
        world.advance(1 / 60);
      }
      return clinks.length;
    };
    expect(await countFor(0.05, 0.4)).toBe(0);
    expect(await countFor(0.03, 4)).toBeGreaterThan(12);
  });

  test('on the floor it has no body', async () => {
    const world = await createWorld({ floor: table });
    const clinks = catchEvents(world, 'clink');
    const solid = world.addFloatingBody({ shape: ball(0.01), density: 900, position: at(0, 0.1) });
    world.run(1);
    expect(clinks).toMatchObject([{ body: null, solid, other: null }]);
  });
});
