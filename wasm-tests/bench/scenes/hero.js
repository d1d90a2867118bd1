import { startHeroPour } from '../../support/hero.js';
import { bottle, stage } from '../stage.js';

export const scenes = [
  {
    name: 'the hero pour over ice, with geometry',
    target: 0.8,
    warmUp: 10,
    frames: 150,
    async open(build, threads) {
      const set = await stage(build, threads);
      // A single measure would be over before the last timed frame.
      const pour = startHeroPour(set, bottle, build.decant.media.whisky, 170);
      const frame = () => set.view.update(1 / 60);
      return { world: set.world, frame, holds: () => pour.state === 'pouring' };
    },
  },
];
