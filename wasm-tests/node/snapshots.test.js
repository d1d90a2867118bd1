import { FluidWorld, media, ml } from 'decant';
import { expect, test } from 'vitest';
import { box } from '../support/floats.js';
import { at, tipped } from '../support/shapes.js';
import { addGlass, pourScene, restoreWorld } from '../support/worlds.js';

/** Every solver at work, and enough bodies to share among threads. New solvers join it here. */
async function busyScene(options) {
  const { world, source } = await pourScene(options);
  world.defineSolute('dye', { color: 0x0000ff, colorDepth: 0.1 });
  source.add({ medium: media.oliveOil, volume: ml(20), concentrations: { dye: 3 } });
  const body = addGlass(world, { volume: ml(330), position: at(0.3, 0) });
  for (const y of [0.05, 0.06, 0.07]) {
    world.addFloatingBody({ shape: box(0.02), density: 917, position: at(0.3 + y / 10, y) });
  }
  const nodes = [at(0.29, 0.03), at(0.31, 0.04)];
  const muscle = { amplitude: 0.2, frequency: 2 };
  world.addRodNetwork({ nodes, rods: [{ from: 0, to: 1, muscle }], body });
  for (let i = 0; i < 40; i++) addGlass(world, { volume: ml(265), position: at(0.2 * i, 0, 1) });
  world.addTap({
    position: at(-0.6, 0.6),
    diameter: 0.004,
    flow: ml(20),
    concentrations: { dye: 1 },
  });
  return world;
}

function play(world, frames) {
  const events = [];
  const listener = ({ type, time, body, volume }) => events.push([type, time, body.id, volume]);
  for (const type of ['pourstart', 'receive', 'pourend']) world.addEventListener(type, listener);
  for (let frame = 0; frame < frames; frame++) {
    for (const body of world.bodies.slice(3)) {
      body.place(body.position, tipped(12 * Math.sin(3 * world.time + body.id)));
    }
    world.advance(0.0173);
  }
  return events;
}

test('a world restored mid-pour continues bit for bit, on any number of threads', async () => {
  const original = await busyScene();
  play(original, 30);
  original.bodies[0].place(at(-0.271, 0.15), tipped(89));
  const { inJets, inParticles, inPuddles } = original.accounts;
  expect(Math.min(inJets, inParticles, inPuddles)).toBeGreaterThan(0);

  const bytes = original.snapshot();
  const events = play(original, 60);
  for (const threads of [1, 2, 4]) {
    const restored = await restoreWorld(bytes, { threads });
    expect(restored.threads).toBe(threads);
    expect(Buffer.compare(restored.snapshot(), bytes)).toBe(0);
    expect(play(restored, 60)).toEqual(events);
    expect(Buffer.compare(restored.snapshot(), original.snapshot())).toBe(0);
  }
});

test('a restored world has the same ids, names and settings', async () => {
  const original = await busyScene({ gravity: at(0, -3), step: 0.005 });
  play(original, 10);
  const restored = await restoreWorld(original.snapshot());
  const summary = (world) => ({
    settings: [world.time, world.step, world.gravity],
    bodies: world.bodies.map(({ id, layers, position }) => ({ id, layers, position })),
    jets: world.jets.map(({ id, emitted }) => ({ id, emitted })),
    dye: world.soluteAccounts('dye'),
  });
  expect(summary(restored)).toEqual(summary(original));
});

test.each([
  ['foreign', () => new TextEncoder().encode('<!doctype html>'), /not a Decant snapshot/],
  ['truncated', (bytes) => bytes.subarray(0, bytes.length - 1), /truncated/],
  ['damaged', (bytes) => bytes.with(100, bytes[100] ^ 1), /checksum/],
  ['newer', (bytes) => bytes.with(4, 9), /newer format 9.*Update/],
])('a %s snapshot gets a clear error', async (_, spoil, message) => {
  const { world } = await pourScene();
  await expect(FluidWorld.restore(spoil(world.snapshot()))).rejects.toMatchObject({
    code: 'invalid-snapshot',
    message: expect.stringMatching(message),
  });
});
