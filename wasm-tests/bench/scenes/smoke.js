import { at } from '../../support/shapes.js';
import { stage } from '../stage.js';

/** A hot plume round a ball in a closed box 1 m across, at the default settings. */
function plume(cells, isStirred = false) {
  return async (build, threads) => {
    const { world } = await stage(build, threads);
    const z = cells.length === 3 ? 0.5 : 0;
    const smoke = world.addSmoke({ cells, confinement: 5 });
    const ball = world.addCollider({
      shape: { type: 'sphere', radius: 0.1 },
      position: at(0.5, 0.5, z),
    });
    smoke.addSource({ position: at(0.49, 0.15, z), radius: 0.08, density: 0.01, temperature: 400 });
    const frame = () => {
      if (isStirred) ball.place(at(0.5 + 0.2 * Math.sin(2 * world.time), 0.5, z));
      world.advance(smoke.step);
    };
    return { world, frame, holds: () => smoke.divergenceLeft <= 0.02 && !smoke.sleeping };
  };
}

const CUBE = 'smoke 64³, a step';
const few = { warmUp: 60, frames: 40, rounds: 3 };

export const scenes = [
  { name: 'smoke 256², a step', target: 3, warmUp: 120, rounds: 3, open: plume([256, 256]) },
  { name: CUBE, target: 14, speedup: 1.5, ...few, open: plume([64, 64, 64]) },
  { name: 'smoke 64³ round a moving ball, a step', ...few, open: plume([64, 64, 64], true) },
  {
    name: 'smoke 128³, a step',
    versus: [CUBE, 10],
    ...few,
    open: plume([128, 128, 128]),
  },
];
