import { at, profile, tipped } from '../../support/shapes.js';
import { stage } from '../stage.js';

const shaker = profile(
  [0, 0],
  [0.032, 0],
  [0.041, 0.125],
  [0.036, 0.145],
  [0.02, 0.165],
  [0.02, 0.18],
);

const scene = (name, count, hertz, reach) => ({
  name: `${name} with 250 ml and five cubes, at ${hertz} Hz and ±${100 * reach} cm`,
  target: count === 1 ? 8 : undefined,
  warmUp: 120,
  frames: 180,
  rounds: 3,
  async open(build, threads) {
    const { world, view, add } = await stage(build, threads);
    const shakers = Array.from({ length: count }, (_, i) => add(shaker, 250, at(0.3 * i, 0.1)));
    for (const { body } of shakers) {
      view.addIce(body, { count: 5, size: 0.025, melts: true });
      Object.assign(body, { churn: true, closed: true });
    }
    const frame = () => {
      const rise = 1 - Math.cos(2 * Math.PI * hertz * world.time);
      for (const { object } of shakers) {
        object.position.y = 0.1 + reach * rise;
        object.quaternion.copy(tipped(10 * rise));
      }
      view.update(1 / 60);
    };
    return { world, frame, holds: () => shakers.every(({ body }) => body.churning) };
  },
});

export const scenes = [
  scene('a shaker', 1, 4, 0.1),
  scene('a shaker', 1, 6, 0.15),
  scene('four shakers, each', 4, 4, 0.1),
];
