import { readFileSync } from 'node:fs';
import { FluidWorld } from 'decant';
import { expect, test } from 'vitest';
import { addEverySolver, playEverySolver } from '../../support/every-solver.js';
import { at, table, tipped } from '../../support/shapes.js';
import { drinksOf, summaryOf } from '../../support/summary.js';
import { createWorld, imbalance, pourScene, restoreWorld } from '../../support/worlds.js';

function play(world, frames) {
  const events = [];
  const listener = ({ type, time, body, volume }) => events.push([type, time, body.id, volume]);
  for (const type of ['pourstart', 'receive', 'pourend']) world.addEventListener(type, listener);
  playEverySolver(world, frames);
  return events;
}

test('a world restored mid-pour continues bit for bit, on any number of threads', async () => {
  const original = await createWorld({ floor: table });
  addEverySolver(original, 20);
  play(original, 30);
  original.bodies[0].place(at(-0.271, 0.15), tipped(89));
  const { inJets, inPipes, inParticles, inPuddles } = original.accounts;
  expect(Math.min(inJets, inPipes, inParticles, inPuddles)).toBeGreaterThan(0);

  const bytes = original.snapshot();
  const events = play(original, 30);
  for (const threads of [1, 2, 4]) {
    const restored = await restoreWorld(bytes, { threads });
    expect(restored.threads).toBe(threads);
    expect(Buffer.compare(restored.snapshot(), bytes)).toBe(0);
    expect(play(restored, 30)).toEqual(events);
    expect(Buffer.compare(restored.snapshot(), original.snapshot())).toBe(0);
  }
});

test('a restored world has the same ids, names and settings', async () => {
  const original = await createWorld({ floor: table, gravity: at(0, -3), step: 0.005 });
  addEverySolver(original, 4);
  play(original, 10);
  expect(summaryOf(await restoreWorld(original.snapshot()))).toEqual(summaryOf(original));
});

// Never write these files again: they stand for what users have saved.
test.each([1, 2])('a snapshot in format %i opens whole, and carries on', async (version) => {
  const read = (type) =>
    readFileSync(new URL(`../../fixtures/format-${version}.${type}`, import.meta.url));
  const world = await restoreWorld(read('snapshot'));
  expect(JSON.parse(JSON.stringify(summaryOf(world)))).toEqual(JSON.parse(read('json')));
  expect(new Set([world.airTemperature, ...world.bodies.map((body) => body.temperature)])).toEqual(
    new Set([293.15]),
  );
  const [, glass] = world.bodies;
  const before = glass.volume;
  world.run(1);
  expect(glass.volume).toBeGreaterThan(before);
  expect(imbalance(world.accounts)).toBeLessThan(1e-10);
});

test('a snapshot in format 2 with heat, foam, strata, ice and honey opens whole, and carries on', async () => {
  const read = (type) =>
    readFileSync(new URL(`../../fixtures/format-2-drinks.${type}`, import.meta.url));
  const world = await restoreWorld(read('snapshot'));
  expect(JSON.parse(JSON.stringify([summaryOf(world), drinksOf(world)]))).toEqual(
    JSON.parse(read('json')),
  );
  const ice = world.floatingBodies.find(({ melts }) => melts);
  const { mass } = ice;
  world.run(1);
  expect(ice.mass).toBeLessThan(mass);
  expect(imbalance(world.accounts)).toBeLessThan(1e-10);
});

test('a snapshot in format 2 of a drink in mid-shake opens whole, and settles', async () => {
  const read = (type) =>
    readFileSync(new URL(`../../fixtures/format-2-churn.${type}`, import.meta.url));
  const world = await restoreWorld(read('snapshot'));
  const [body] = world.bodies;
  const readings = [summaryOf(world), drinksOf(world), body.churning, body.centerOfMass];
  expect(JSON.parse(JSON.stringify(readings))).toEqual(JSON.parse(read('json')));
  world.run(4);
  expect([body.churn, body.churning]).toEqual([true, false]);
  expect(imbalance(world.accounts)).toBeLessThan(1e-10);
});

test('a snapshot in format 2 keeps a field that format 1 did not have', async () => {
  const fixture = new URL('../../fixtures/format-2.snapshot', import.meta.url);
  const [bottle] = (await restoreWorld(readFileSync(fixture))).bodies;
  expect(bottle.layers[1].medium).toMatchObject({ name: 'oliveOil', refractiveIndex: 1.47 });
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
