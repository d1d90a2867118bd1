import { at, ease, tippedAbout } from '../../support/shapes.js';
import { bottle, goblet, stage } from '../stage.js';

const FRAMES = 240;
const LEAST_PEAK = 500;

export const scenes = [
  {
    name: 'a pour that misses and splashes, with geometry',
    target: 1.1,
    worst: 4,
    frames: FRAMES,
    async open(build, threads) {
      const { world, view, add } = await stage(build, threads);
      const [source, glass] = [add(bottle, 450, at(-0.3, 0)), add(goblet, 0, at(0.09, 0))];
      let [timed, peak] = [0, 0];
      const frame = () => {
        const degrees = 80 + 14 * ease(world.time / 5);
        const [position, rotation] = tippedAbout(at(-0.1, 0.6), { x: 0.011, y: 0.24 }, degrees);
        source.object.position.copy(position);
        source.object.quaternion.copy(rotation);
        view.update(1 / 60);
      };
      const holds = () => {
        // Reading every drop makes garbage, which a timed frame might have to collect.
        if (peak < LEAST_PEAK && world.dropCount >= LEAST_PEAK) {
          peak = world.readDrops().filter((drop) => !drop.onWall).length;
        }
        const misses = glass.body.volume < 0.05 * world.jets[0].emitted;
        return misses && world.dropCount > 0 && (++timed < FRAMES || peak >= LEAST_PEAK);
      };
      return { world, frame, holds };
    },
  },
];
