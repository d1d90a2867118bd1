import { at, ease, profile, tipped } from '../../support/shapes.js';
import { stage } from '../stage.js';

const bucket = profile([0.1, 0], [0.14, 0.27]);

/** It is turned over in 0.6 s, from 1.5 m up, above six steps. */
const emptied = (liters, isDrawn = false) => ({
  name: `a bucket of ${liters} l emptied on stairs, ${isDrawn ? 'with geometry' : 'simulation alone'}`,
  slowest: 10,
  warmUp: 9,
  frames: 120,
  rounds: 3,
  async open(build, threads) {
    const { world, view, add } = await stage(build, threads);
    const { body, object } = add(bucket, 1000 * liters, at(0, 1.5));
    for (let step = 1; step <= 6; step++) {
      world.addCollider({
        shape: { type: 'box', size: at(0.28, 0.18 * step, 1) },
        position: at(0.28 * (step - 5), 0.09 * step),
      });
    }
    const frame = () => {
      const rotation = tipped(-180 * ease((world.time - 0.15) / 0.6));
      if (isDrawn) {
        object.quaternion.copy(rotation);
        view.update(1 / 60);
      } else {
        body.place(object.position, rotation);
        world.advance(1 / 60);
      }
    };
    const isSpilled = () => body.volume < 1e-5 * liters && world.puddles.length > 0;
    return { world, frame, holds: () => world.time < 2 || isSpilled() };
  },
});

export const scenes = [...[9.86, 9, 8, 5, 2].map((liters) => emptied(liters)), emptied(9.86, true)];
