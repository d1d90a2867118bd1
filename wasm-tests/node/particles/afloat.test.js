import { media, ml } from 'decant';
import { CylinderGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { addTank } from '../../support/flip.js';
import { ball, box, heelOf, vector } from '../../support/floats.js';
import { addBlock, mean, pointsOf, tank, toPoints } from '../../support/particles.js';
import { at, table } from '../../support/shapes.js';
import { validator } from '../../support/validation.js';
import {
  catchEvents,
  createWorld,
  expectWithin,
  imbalance,
  restoreWorld,
} from '../../support/worlds.js';

const validate = validator('Floating things and rods');
const WATER = media.water.density;
const CELL = 0.02;
const DEPTH = 0.12;
const SIDE = 16 * CELL;
const disc = {
  type: 'convex',
  positions: new CylinderGeometry(0.06, 0.06, 0.04, 32).attributes.position.array,
};

async function flipTank(options) {
  const world = await createWorld(options);
  const grid = { cells: [16, 12, 16], cellSize: CELL, step: 1 / 60 };
  return { world, water: addTank(world, grid, at(SIDE, DEPTH, SIDE)) };
}

async function particleTank() {
  const world = await createWorld({ floor: tank(0.2, 0.16) });
  return { world, water: addBlock(world, 0.01, [20, 8, 16]) };
}

const over = (y) => at(SIDE / 2, y, SIDE / 2);
const countWithin = (water, point, radius) =>
  pointsOf(water).filter((each) => vector(each).distanceTo(point) < radius).length;

describe('on a FLIP liquid', () => {
  test.each([
    ['disc', disc, 0.5, 0.02, 0.02],
    ['slab', box(0.14, 0.06, 0.12), 0.8, 0.03, 0.048],
    ['light ball', ball(0.05), 0.25, 0.05, 0.6527 * 0.05],
  ])(
    'a %s floats at its draft, raises the level, and sleeps',
    async (name, shape, ratio, half, draft) => {
      const { world, water } = await flipTank();
      const float = world.addFloatingBody({
        shape,
        density: ratio * WATER,
        position: over(DEPTH + half),
      });
      for (let second = 0; second < 60 && !world.sleeping; second++) world.run(1);
      expect(world.sleeping).toBe(true);
      const level = DEPTH + float.mass / WATER / SIDE ** 2;
      const error = (level - float.position.y + half - draft) / CELL;
      validate.theory(`Error in the draft of a ${name} on FLIP, cells`, error, 0, 0.5);
      const corners = [0.03, SIDE - 0.03].flatMap((x) => [0.03, SIDE - 0.03].map((z) => [x, z]));
      const read = mean(corners.map((corner) => water.surfaceHeightAt(...corner)));
      expect(Math.abs(read - level)).toBeLessThan(0.25 * CELL);
      expect(countWithin(water, float.position, 0.95 * half)).toBe(0);
      if (name !== 'light ball') expect(heelOf(float.rotation)).toBeLessThan(5);
    },
  );

  test('a stone sinks to the bed, and a cork from there rises without flying off', async () => {
    const { world } = await flipTank();
    const add = (density, position) =>
      world.addFloatingBody({ shape: ball(0.03), density, position });
    const [stone, cork] = [add(2500, at(0.08, 0.2, 0.08)), add(100, at(0.22, 0.035, 0.22))];
    let highest = 0;
    for (let frame = 0; frame < 300; frame++) {
      world.advance(1 / 60);
      highest = Math.max(highest, cork.position.y);
    }
    expect(stone.position.y).toBeCloseTo(0.03, 3);
    expect(cork.position.y).toBeGreaterThan(DEPTH);
    // With no drag at all, its buoyancy would throw it ten times as high as it was deep.
    expect(highest).toBeLessThan(0.4);
  });

  test('a body pushes the liquid along, and is slowed by it', async () => {
    const { world, water } = await flipTank();
    const start = { position: at(0.08, 0.06, SIDE / 2), velocity: at(1, 0) };
    const body = world.addFloatingBody({ shape: ball(0.04), density: WATER, ...start });
    world.run(0.1);
    const speeds = toPoints(water.readVelocities());
    const ahead = pointsOf(water).flatMap((point, i) =>
      vector(point).distanceTo(vector(body.position).add(at(0.05, 0))) < 0.02 ? [speeds[i].x] : [],
    );
    expect(mean(ahead)).toBeGreaterThan(0.2 * body.velocity.x);
    expect(body.velocity.x).toBeLessThan(0.9);
  });

  test('a sleeping float is woken by a wave, carried by it, and kept in the tank', async () => {
    const { world } = await flipTank();
    const float = world.addFloatingBody({
      shape: disc,
      density: 400,
      position: over(DEPTH + 0.02),
    });
    for (let second = 0; second < 30 && !float.sleeping; second++) world.run(1);
    world.flipLiquids[0].fillBox({ min: at(0, 0.14), max: at(0.08, 0.24, SIDE) });
    let furthest = 0;
    const { x } = float.position;
    for (let frame = 0; frame < 240; frame++) {
      world.advance(1 / 60);
      furthest = Math.max(furthest, Math.abs(float.position.x - x));
      expect(Math.abs(float.position.x - SIDE / 2)).toBeLessThan(SIDE / 2 - 0.02);
    }
    expect(furthest).toBeGreaterThan(0.02);
    expect(float.position.y).toBeGreaterThan(DEPTH + 0.01);
  });

  test('a body beside the tank, or behind a wall in it, stays dry', async () => {
    const world = await createWorld({ floor: table });
    world.addCollider({ shape: box(0.004, 1, 1), position: at(0.16, 0) });
    addTank(world, { cells: [16, 12, 8], cellSize: CELL, step: 1 / 60 }, at(0.15, DEPTH, 0.16));
    const corks = [0.1825, -0.0205].map((x) =>
      world.addFloatingBody({ shape: box(0.04), density: 100, position: at(x, 0.02, 0.08) }),
    );
    world.run(1);
    for (const cork of corks) expect(cork.position.y).toBeCloseTo(0.02, 3);
  });

  test('a snapshot goes on with the same bits', async () => {
    const { world } = await flipTank();
    world.addFloatingBody({ shape: disc, density: 500, position: over(0.2) });
    world.run(0.213);
    const copy = await restoreWorld(world.snapshot());
    for (const each of [world, copy]) each.run(0.5);
    expect(copy.snapshot()).toEqual(world.snapshot());
  });
});

test('on a particle fluid, a block floats at its draft and keeps the particles out', async () => {
  const { world, water } = await particleTank();
  const position = at(0.1, 0.11, 0.08);
  const block = world.addFloatingBody({ shape: box(0.08, 0.04, 0.07), density: 600, position });
  world.run(8);
  const level = 0.08 + block.mass / WATER / (0.2 * 0.16);
  // The surface is known to half a spacing, and the level is held to 7 % of its depth.
  expect(Math.abs(level - block.position.y + 0.02 - 0.024)).toBeLessThan(0.01);
  expect(countWithin(water, block.position, 0.02)).toBe(0);
});

test.each([
  ['FLIP liquid', flipTank, at(0.16, 0.2, 0.16)],
  ['particle fluid', particleTank, at(0.1, 0.16, 0.08)],
])('a %s raises receive for a stream, and splash for a stone', async (_, open, position) => {
  const { world, water } = await open();
  const [received, splashes] = ['receive', 'splash'].map((type) => catchEvents(world, type));
  const tap = world.addTap({ position, diameter: 0.01, flow: ml(40) });
  const before = water.volume;
  world.run(0.5);
  tap.flow = 0;
  world.run(0.6);
  for (const event of received) expect([event.body, event.target]).toEqual([water, water]);
  const total = received.reduce((sum, { volume }) => sum + volume, 0);
  expectWithin(total, water.volume - before, 1e-9);
  expectWithin(total, ml(20), 0.01);

  const stone = world.addFloatingBody({
    shape: ball(0.02),
    density: 2000,
    position: { ...position, y: 0.3 },
  });
  world.run(0.4);
  expect(splashes.filter(({ solid }) => solid === stone)).toMatchObject([{ body: water }]);
  expect(imbalance(world.accounts)).toBeLessThan(1e-10);
});
