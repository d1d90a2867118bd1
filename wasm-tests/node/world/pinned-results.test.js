// These hold results still while the code is rearranged. They say nothing of whether the results
// are right: after a change that is meant to alter them, write them again with Vitest's `--update`.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { addEverySolver, playEverySolver } from '../../support/every-solver.js';
import { at, table } from '../../support/shapes.js';
import { drinksOf, summaryOf } from '../../support/summary.js';
import { createWorld, restoreWorld } from '../../support/worlds.js';

const EVENTS = ['pourstart', 'pourend', 'receive', 'overflow', 'empty', 'settle', 'glug', 'splash'];

/** What `summaryOf` leaves out: every particle, cell and drop, and what is worked out on demand. */
function detailsOf(world) {
  const solid = { shape: { type: 'sphere', radius: 0.01 }, position: at(0.3, 0.03) };
  return [
    world.sleeping,
    drinksOf(world),
    world.forcesOn({ ...solid, velocity: at(0.1, 0) }),
    world.bodies.map((body) => [body.level, body.centerOfMass, body.pour?.delivered]),
    world.puddles.map(({ id, position, radius, volume }) => [id, position, radius, volume]),
    world.readDrops(),
    world.floatingBodies.map(({ rotation, displacedVolume }) => [rotation, displacedVolume]),
    world.particleFluids.map((fluid) => [...fluid.readPositions(), ...fluid.readVelocities()]),
    world.smokes.map((smoke) => [...smoke.readDensity(), ...smoke.readVelocity()]),
  ];
}

test('the readings of the scene with every solver keep their bits', async () => {
  const world = await createWorld({ floor: table });
  const hash = createHash('sha256');
  // JSON writes the fewest digits that tell one double from every other.
  const note = (value) => hash.update(JSON.stringify(value));
  for (const type of EVENTS) {
    world.addEventListener(type, ({ time, body, volume }) => note([type, time, body.id, volume]));
  }
  const play = (frames) => {
    playEverySolver(world, frames);
    note([summaryOf(world), detailsOf(world)]);
  };

  addEverySolver(world, 12);
  play(40);
  play(120);
  const [bottle, glass, , , , , iced] = world.bodies;
  iced.teleport(at(0.4, 0));
  glass.teleport(at(6.1, 0, 0.1));
  world.taps[0].teleport(at(4.1, 0.3, 0.1));
  world.gravity = at(0.2, -9);
  play(30);
  for (const thing of [bottle, world.pipes[0], world.colliders[0], world.puddles[0]]) {
    world.remove(thing);
  }
  play(20);

  expect(hash.digest('hex')).toMatchInlineSnapshot(
    `"d7991048686b9406a53523feea03d0cc951b33341488301d41621aad294928e0"`,
  );
});

// native-tests/systems/every_system_test.cpp holds the native build to this file.
test('half a second on from the format 1 snapshot, the readings are those on file', async () => {
  const fixture = new URL('../../fixtures/format-1.snapshot', import.meta.url);
  const world = await restoreWorld(readFileSync(fixture));
  world.run(0.5);
  const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
  const meanHeight = (xyz) => sum(xyz.filter((_, i) => i % 3 === 1)) / (xyz.length / 3);
  const readings = [
    ...Object.entries(world.accounts),
    ...world.bodies.map(({ id, volume }) => [`volume${id}`, volume]),
    ...world.floatingBodies.map(({ id, position }) => [`height${id}`, position.y]),
    ...[...world.rodNetworks, ...world.particleFluids].map((thing) => [
      `height${thing.id}`,
      meanHeight(thing.readPositions()),
    ]),
    ...world.smokes.map((smoke) => [`smoke${smoke.id}`, sum(smoke.readDensity())]),
  ];
  const lines = readings.map(([name, value]) => `${name} ${value}\n`);
  await expect(lines.join('')).toMatchFileSnapshot('../../fixtures/wasm-readings.txt');
});
