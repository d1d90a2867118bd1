import { media, ml } from 'decant';
import { PlaneGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { ball, box } from '../../support/floats.js';
import { trianglesIn } from '../../support/meshes.js';
import { at, table, tipped } from '../../support/shapes.js';
import { addGlass, createWorld, imbalance } from '../../support/worlds.js';

function addHills(world, segments) {
  const ground = new PlaneGeometry(1, 1, segments, segments).rotateX(-Math.PI / 2);
  const points = ground.attributes.position;
  for (let i = 0; i < points.count; i++) {
    points.setY(i, 0.05 + 0.02 * Math.sin(20 * points.getX(i)) * Math.cos(17 * points.getZ(i)));
  }
  world.addCollider({ shape: { type: 'mesh', ...trianglesIn(ground) } });
}

const GROUNDS = {
  floor: () => {},
  hills: (world) => addHills(world, 16),
  steps: (world) => {
    for (const step of [1, 2, 3]) {
      world.addCollider({
        shape: box(0.28 - 0.07 * step, 0.04 * step, 0.3),
        position: at(0, 0.02 * step),
      });
    }
  },
  ramp: (world) => {
    world.addCollider({ shape: box(0.6, 0.01, 0.4), position: at(0, 0.08), rotation: tipped(8) });
  },
};

describe('a spill', () => {
  function spill(world, medium, milliliters) {
    const flow = ml(milliliters / 2);
    const tap = world.addTap({
      position: at(0, 0.2),
      diameter: Math.sqrt(flow) * 1.2,
      flow,
      medium,
    });
    world.run(2);
    tap.flow = 0;
    world.run(60);
  }

  test.each([
    ['wine', 750, 'floor'],
    ['honey', 100, 'floor'],
    ['water', 200, 'hills'],
    ['oliveOil', 100, 'hills'],
    ['honey', 200, 'steps'],
    ['whisky', 200, 'steps'],
    ['milk', 100, 'ramp'],
  ])('of %s, %s ml, on the %s sleeps within a minute', async (name, milliliters, ground) => {
    const world = await createWorld({ floor: table });
    GROUNDS[ground](world);
    spill(world, media[name], milliliters);
    expect(world.sleeping).toBe(true);
    expect(imbalance(world.accounts)).toBeLessThan(1e-10);
  });

  test('spreads again when more is spilt, and runs off when its ground is tipped', async () => {
    const world = await createWorld({ floor: table });
    const tray = world.addCollider({ shape: box(1, 0.01, 1), position: at(0, 0.15) });
    const width = () => Math.max(...world.puddles.map(({ radius }) => radius));
    spill(world, media.oliveOil, 20);
    const before = width();
    spill(world, media.oliveOil, 20);
    expect(width()).toBeGreaterThan(1.2 * before);
    tray.place(at(0, 0.6), tipped(70));
    world.run(20);
    expect(world.puddles.some(({ position }) => position.y < 0.01)).toBe(true);
  });
});

describe('what falls for ever', () => {
  test('a floating body sleeps, and falls again once it is brought back', async () => {
    const world = await createWorld();
    addGlass(world, { volume: ml(100) });
    const lost = world.addFloatingBody({ shape: ball(0.01), density: 900, position: at(1, 0) });
    world.run(7);
    expect(world.sleeping).toBe(true);
    lost.teleport(at(0, 0.1));
    world.run(1);
    expect(lost.displacedVolume).toBeGreaterThan(0);
  });

  test('so does one that slides down a slope with no end', async () => {
    const world = await createWorld({ floor: [{ normal: at(0.5, Math.sqrt(0.75)), offset: 0 }] });
    world.addFloatingBody({ shape: box(0.02), density: 900, position: at(0, 0.02) });
    world.run(15);
    expect(world.sleeping).toBe(true);
  });

  test('so does a network of rods that has left its vessel', async () => {
    const world = await createWorld();
    const body = addGlass(world, { volume: ml(100) });
    world.addRodNetwork({ nodes: [at(1, 0), at(1.02, 0)], rods: [{ from: 0, to: 1 }], body });
    world.run(7);
    expect(world.sleeping).toBe(true);
  });

  test('one with a floor far under it goes all the way', async () => {
    const world = await createWorld({ floor: table });
    const body = world.addFloatingBody({ shape: ball(0.1), density: 900, position: at(0, 500) });
    world.run(12);
    expect(body.position.y).toBeCloseTo(0.1, 2);
  });
});
