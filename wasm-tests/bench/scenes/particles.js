import { addBlock, tank } from '../../support/particles.js';
import { at } from '../../support/shapes.js';

const STEP = 0.005;
const DAM_BREAK = 'dam break of 10,000 particles, a step';

/** Water in the end of a 3 m tank. The walls are planes, or else boxes, which are traced. */
function damBreak(spacing, block, { ofBoxes = false, drawn = false, width = 1.05 } = {}) {
  return async ({ decant, three }, threads) => {
    const floor = ofBoxes ? [] : tank(3, width);
    const world = await decant.FluidWorld.create({ floor, step: STEP, threads });
    const slabs = [
      [at(1.5, -0.05, 0.525), at(3.2, 0.1, 1.25)],
      ...[-0.05, 3.05].map((x) => [at(x, 3, 0.525), at(0.1, 6.2, 1.25)]),
      ...[-0.05, 1.1].map((z) => [at(1.5, 3, z), at(3.2, 6.2, 0.1)]),
    ];
    for (const [position, size] of ofBoxes ? slabs : []) {
      world.addCollider({ shape: { type: 'box', size }, position });
    }
    const fluid = addBlock(world, spacing, block);
    const view = new three.FluidView(world);
    const count = block[0] * block[1] * block[2];
    return {
      world,
      frame: () => (drawn ? view.update(STEP) : world.advance(STEP)),
      holds: () => fluid.count === count && !fluid.sleeping,
    };
  };
}

const run = { warmUp: 0, frames: 400, rounds: 3 };
const block = [20, 25, 20];

export const scenes = [
  { name: DAM_BREAK, target: 9, speedup: 1.5, ...run, open: damBreak(0.05, block) },
  {
    name: 'the same particles in a tank of boxes',
    target: 9,
    ...run,
    rounds: 1,
    open: damBreak(0.05, block, { ofBoxes: true }),
  },
  {
    name: 'the same particles, with their surface',
    target: 10,
    ...run,
    open: damBreak(0.05, block, { drawn: true }),
  },
  {
    name: 'dam break of 100,000 particles in a wider tank, a step',
    versus: [DAM_BREAK, 12],
    ...run,
    rounds: 1,
    open: damBreak(0.05, [20, 25, 200], { width: 10.05 }),
  },
  {
    name: 'dam break of 100,000 finer particles, a step',
    versus: [DAM_BREAK, 12],
    ...run,
    rounds: 1,
    open: damBreak(0.0232, [43, 53, 44]),
  },
];
