import { FluidError, FluidWorld, media, ml, RevolvedVessel } from 'decant';
import { expect, onTestFinished } from 'vitest';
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
