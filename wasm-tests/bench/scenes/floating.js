import { Object3D } from 'three';
import { addIce } from '../../support/floats.js';
import { sheet } from '../../support/rods.js';
import { at, ease, profile, tippedAbout } from '../../support/shapes.js';
import { bottle, stage } from '../stage.js';

const highball = profile([0, 0], [0.028, 0], [0.034, 0.003], [0.036, 0.01], [0.04, 0.14]);

export const scenes = [
  {
    name: 'a glass with ten ice cubes, being poured into, with geometry',
    target: 1,
    async open(build, threads) {
      const { world, view, add } = await stage(build, threads);
      const [source, glass] = [add(bottle, 400, at(-0.2, 0)), add(highball, 120, at(0, 0))];
      const cubes = addIce(world, 10, { side: 0.024, from: 0.02, rise: 0.014, out: 0.016 });
      for (const cube of cubes) view.bind(cube, new Object3D());
      const frame = () => {
        const degrees = 82 + 9 * ease(world.time / 5);
        const [position, rotation] = tippedAbout(at(-0.025, 0.19), { x: 0.011, y: 0.24 }, degrees);
        source.object.position.copy(position);
        source.object.quaternion.copy(rotation);
        view.update(1 / 60);
      };
      const isAfloat = (cube) => cube.body === glass.body && !cube.sleeping;
      return { world, frame, holds: () => world.jets[0].inFlight > 0 && cubes.every(isAfloat) };
    },
  },
  {
    name: '10,000 rods in a waving sheet, one step',
    target: 1,
    async open(build, threads) {
      const world = await build.decant.FluidWorld.create({ threads });
      const { nodes, rods } = sheet(59, 58, 0.01);
      const muscles = rods.map((rod) => ({
        ...rod,
        muscle: { amplitude: 0.1, frequency: 1, phase: 20 * nodes[rod.from].x },
      }));
      const rippled = nodes.map(({ x, y }) => at(x, y, 0.01 * Math.sin(30 * x + 20 * y)));
      const network = world.addRodNetwork({ nodes: rippled, rods: muscles });
      const frame = () => world.advance(world.step);
      return { world, frame, holds: () => network.rodCount >= 10_000 && !network.sleeping };
    },
  },
];
