import { at, cylinder, origin, profile } from '../../support/shapes.js';
import { goblet, stage } from '../stage.js';

const flask = profile([0, 0], [0.034, 0], [0.036, 0.006], [0.012, 0.068], [0.012, 0.09]);

export const scenes = [
  {
    name: 'the chemistry bench, all of it running, with geometry',
    target: 1.5,
    async open(build, threads) {
      const { media, ml } = build.decant;
      const { world, view, add } = await stage(build, threads);
      const join = (from, to, diameter, length) =>
        world.addPipe({
          from: { body: from, position: origin },
          to: { body: to, position: origin },
          diameter,
          length,
        });
      const tube = (radius, height, volume, x, y = 0) =>
        add(cylinder(radius, height), volume, at(x, y)).body;

      const small = goblet.map(({ x, y }) => ({ x: x / 5, y }));
      for (let i = 0; i < 4; i++) add(small, 10, at(-0.4 + 0.025 * i, 0));
      const [oil, beaker] = [tube(0.02, 0.06, 0, -0.25), tube(0.028, 0.08, 70, -0.17)];
      oil.add({ medium: media.oliveOil, volume: ml(50) });
      const acid = add(flask, 20, origin).body;
      const burette = tube(0.0045, 0.18, 10, 0, 0.1);
      const swing = join(tube(0.007, 0.14, 18, 0.1), tube(0.007, 0.14, 10, 0.15), 0.014, 0.08);
      const dish = tube(0.035, 0.03, 55, 0.25);
      const capillaries = [0.5, 0.9, 1.5].map((mm) => tube(mm / 1000, 0.13, 0, 0.23 + mm / 50));
      const pour = oil.pourInto(beaker, { volume: ml(40), flow: ml(10) });
      while (pour.delivered === 0) view.update(1 / 60);

      for (const capillary of capillaries) join(dish, capillary, 0.001, 0.02);
      burette.addHole({ position: origin, diameter: 0.0008 });
      const frame = () => {
        acid.setConcentration('pink', world.time);
        view.update(1 / 60);
        return world.accounts;
      };
      return { world, frame, holds: () => swing.flow !== 0 && pour.state === 'pouring' };
    },
    frames: 120,
  },
];
