import { at, ease, tippedAbout } from '../../support/shapes.js';
import { bottle, goblet, onShelf, stage } from '../stage.js';

export const scenes = [
  {
    name: 'a pour with waves, from upright, with geometry',
    target: 0.6,
    worst: 2.5,
    frames: 360,
    async open(build, threads) {
      const { world, view, add } = await stage(build, threads);
      const [source, glass] = [add(bottle, 400, at(-0.2, 0)), add(goblet, 0, at(0, 0))];
      const frame = () => {
        const degrees = 80 * ease(world.time / 2.5) + 11 * ease((world.time - 2) / 5);
        const lip = at(-0.025 - 0.1 * (1 - ease(world.time / 1.5)), 0.25 - degrees / 1100);
        const [position, rotation] = tippedAbout(lip, { x: 0.011, y: 0.24 }, degrees);
        source.object.position.copy(position);
        source.object.quaternion.copy(rotation);
        view.update(1 / 60);
      };
      return { world, frame, holds: () => world.time < 4.5 || glass.body.volume > 0 };
    },
  },
  {
    name: '20 sloshing glasses, with geometry',
    target: 1.3,
    async open(build, threads) {
      const { world, view, add } = await stage(build, threads);
      const glasses = Array.from({ length: 20 }, (_, i) => add(goblet, 120 + 6 * i, onShelf(i)));
      const frame = () => {
        const sway = 0.003 * ease(world.time) * Math.sin(2 * Math.PI * 2.4 * world.time);
        for (const [i, { object }] of glasses.entries()) object.position.x = onShelf(i).x + sway;
        view.update(1 / 60);
      };
      return { world, frame, holds: () => !glasses.some(({ body }) => body.sleeping) };
    },
  },
];
