import { join } from 'node:path';
import { runnerImport } from 'vite';
import { addDamAndBox, addTank, survey } from '../../support/flip.js';
import { at } from '../../support/shapes.js';

async function damBreak({ decant }, threads) {
  const world = await decant.FluidWorld.create({ step: 1 / 120, threads });
  const liquid = addTank(world, { cells: [64, 64, 64], step: 1 / 120 }, at(0.3125, 0.5, 1));
  return { world, frame: () => world.advance(liquid.step), holds: () => liquid.count === 327_680 };
}

async function overSharpBox({ decant }, threads) {
  const world = await decant.FluidWorld.create({ threads });
  const liquid = addDamAndBox(world, 64);
  const { energy } = survey(liquid);
  const holds = () => liquid.collisions.stuckAgain === 0 && survey(liquid).energy < 1.02 * energy;
  return { world, frame: () => world.advance(liquid.step), holds };
}

/** The example's own scene, from its own source. */
async function breakers({ decant, three }, threads, isStirred = false) {
  const source = join(import.meta.dirname, '..', '..', '..', 'examples', 'breakers', 'sea.ts');
  const { addSea, rockingAt } = (await runnerImport(source)).module;
  const world = await decant.FluidWorld.create({ step: 1 / 60, threads });
  const view = new three.FluidView(world);
  const { water, stirrer, tilt } = addSea(view);
  const frame = () => {
    tilt(rockingAt(world.time));
    if (isStirred) stirrer.place(at(-0.45 + 0.3 * Math.sin(4 * world.time), 0.45, 0.05));
    view.update(water.step);
  };
  return { world, frame, holds: () => !water.sleeping };
}

export const scenes = [
  {
    name: 'FLIP dam break on 64³, a step',
    target: 20,
    speedup: 1.5,
    warmUp: 0,
    frames: 30,
    rounds: 3,
    open: damBreak,
  },
  { name: 'FLIP example, with its surface', target: 8, warmUp: 120, rounds: 3, open: breakers },
  {
    name: 'FLIP example, stirred',
    warmUp: 120,
    rounds: 1,
    open: (build, threads) => breakers(build, threads, true),
  },
  {
    name: 'FLIP over a sharp box, 163,840 particles',
    warmUp: 0,
    frames: 300,
    rounds: 1,
    open: overSharpBox,
  },
];
