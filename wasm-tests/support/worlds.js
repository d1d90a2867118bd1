import { FluidError, FluidWorld, media, ml, RevolvedVessel } from 'decant';
import { expect, onTestFinished, vi } from 'vitest';
import { at, bottle, cylinder, table, tipped } from './shapes.js';

export const withoutTension = (medium) => ({ ...medium, surfaceTension: 0 });

function keptForTest(world) {
  onTestFinished(() => world.dispose());
  return world;
}

export const createWorld = async (options) =>
  keptForTest(await FluidWorld.create({ threads: 1, ...options }));

export const restoreWorld = async (bytes, options) =>
  keptForTest(await FluidWorld.restore(bytes, { threads: 1, ...options }));

export const addGlass = (world, options, points = cylinder()) =>
  world.addBody({ shape: new RevolvedVessel(points), ...options });

/** A bottle held over a tumbler on the table, just tipped far enough to pour into it. */
export async function pourScene(options) {
  const world = await createWorld({ floor: table, ...options });
  const source = addGlass(
    world,
    { medium: media.water, volume: ml(330), position: at(-0.27, 0.15), rotation: tipped(88) },
    bottle,
  );
  return { world, source, glass: addGlass(world, {}, cylinder(0.04)) };
}

/** What the accounts miss, over what was added. */
export function imbalance({ added, ...places }) {
  return Math.abs(Object.values(places).reduce((sum, each) => sum + each) / added - 1);
}

export function expectWithin(actual, expected, share) {
  expect(Math.abs(actual / expected - 1), `${actual} against ${expected}`).toBeLessThan(share);
}

export function expectError(action, code, message) {
  let error;
  try {
    action();
  } catch (thrown) {
    error = thrown;
  }
  expect(error).toBeInstanceOf(FluidError);
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
}

/** Keeps warnings off the console for this test, and gives the list that they go to. */
export function catchWarnings() {
  const warnings = [];
  const spy = vi.spyOn(console, 'warn').mockImplementation((text) => warnings.push(text));
  onTestFinished(() => spy.mockRestore());
  return warnings;
}

/** The list that a world's events of some types go to. */
export function catchEvents(world, ...types) {
  const events = [];
  for (const type of types) world.addEventListener(type, (event) => events.push(event));
  return events;
}

/** Runs the world until a pour has ended, and gives its result with the seconds that it took. */
export async function finish(world, pour, longest = 60) {
  const start = world.time;
  while (!['done', 'cancelled'].includes(pour.state)) {
    expect(world.time - start, 'The pour goes on').toBeLessThan(longest);
    world.run(0.1);
  }
  return { ...(await pour.finished), seconds: world.time - start };
}
