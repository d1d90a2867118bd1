// Runs in Node and in browsers.
import { FluidWorld } from 'decant';
import { addEverySolver, addLiteSolvers, playEverySolver } from '../support/every-solver.js';
import { table } from '../support/shapes.js';

/** The threads that a world got, and a hash of all its state after a scene with every solver. */
export async function fingerprint(threads) {
  const world = await FluidWorld.create({ floor: table, threads });
  addEverySolver(world, 20);
  return playAndHash(world);
}

/** The same for the solvers of `decant/lite`, in a world of either edition. */
export async function liteFingerprint(edition) {
  const world = await edition.FluidWorld.create({ floor: table, threads: 1 });
  addLiteSolvers(world);
  return playAndHash(world);
}

async function playAndHash(world) {
  playEverySolver(world, 40);
  const hash = await crypto.subtle.digest('SHA-256', world.snapshot());
  world.dispose();
  return { threads: world.threads, hash: new Uint32Array(hash).join() };
}
