import { setHeroPour, startHeroPour } from '../../support/hero.js';
import { bottle, stage } from '../stage.js';

/** Each frame seeks to another of the clip's frames, far from the last, and nearly to its end. */
const seeking = (vessels, triangles) => ({
  name: `a seek in 10 s of the hero, between ${vessels}, with geometry`,
  target: 5,
  worst: 5,
  frames: 600,
  rounds: 3,
  async open(build, threads) {
    const { world, view } = await stage(build, threads);
    const { glass } = setHeroPour(build, view, { triangles });
    const clip = world.record({ duration: 10 });
    let count = 0;
    const frame = () => {
      clip.seek((((373 * count++) % 600) + 0.9) / 60);
      view.update(0);
    };
    const holds = () => clip.byteLength <= 3e6 && (clip.time < 9 || glass.volume > 4.9e-5);
    return { world, frame, holds };
  },
});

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
  seeking('lathes'),
  seeking('models of 20,000 triangles', 20_000),
];
