import { at, ease, tipped, tippedAbout } from '../../support/shapes.js';
import { bottle, goblet, onShelf, stage, tumbler } from '../stage.js';

export async function bottleToGlass(build, threads) {
  const { world, view, add } = await stage(build, threads);
  const [source, glass] = [add(bottle, 400, at(-0.2, 0)), add(goblet, 0, at(0, 0))];
  const frame = () => {
    const degrees = 82 + 9 * ease(world.time / 5);
    const [position, rotation] = tippedAbout(at(-0.025, 0.17), { x: 0.011, y: 0.24 }, degrees);
    source.object.position.copy(position);
    source.object.quaternion.copy(rotation);
    view.update(1 / 60);
  };
  return { world, frame, holds: () => world.jets[0].inFlight > 0 && glass.body.volume > 0 };
}

export const scenes = [
  {
    name: 'bottle-to-glass pour, with geometry',
    target: 0.3,
    worst: 2.5,
    open: bottleToGlass,
  },
  {
    name: '100 resting vessels, bound and drawn',
    target: 0.1,
    async open(build, threads) {
      const { world, view, add } = await stage(build, threads);
      for (let i = 0; i < 100; i++) add(goblet, 150, onShelf(i));
      const frame = () => view.update(1 / 60);
      return { world, frame, holds: () => world.bodies.every((body) => body.sleeping) };
    },
  },
  {
    name: 'a glass overflowing all round, with geometry',
    async open(build, threads) {
      const { world, view, add } = await stage(build, threads);
      const { body } = add(tumbler, 345, at(0, 0));
      const frame = () => {
        body.add({ volume: 5e-7 });
        view.update(1 / 60);
      };
      return { world, frame, holds: () => world.accounts.inPuddles > 0 };
    },
  },
  {
    name: '200 rocking vessels, simulation alone',
    async open(build, threads) {
      const { world, add } = await stage(build, threads);
      const bodies = Array.from({ length: 200 }, (_, i) => add(goblet, 150, onShelf(i)).body);
      const frame = () => {
        const rotation = tipped(20 * Math.sin(2 * world.time));
        for (const [i, body] of bodies.entries()) body.place(onShelf(i), rotation);
        world.advance(1 / 60);
      };
      return { world, frame, holds: () => !bodies.some((body) => body.sleeping) };
    },
  },
];
