import { Path, SphereGeometry } from 'three';
import { at } from '../../support/shapes.js';
import { bottle, stage } from '../stage.js';

// The four drinks of the gallery, in glasses of the same sizes and as many points.
const inMeters = (path) => path.getPoints(12).map((point) => point.divideScalar(1000));
const from = (y) => new Path().moveTo(0, y);
const pint = inMeters(
  from(9)
    .lineTo(20, 9)
    .quadraticCurveTo(26.5, 9, 27, 16)
    .bezierCurveTo(28, 62, 41, 78, 41, 118)
    .quadraticCurveTo(41, 140, 38.5, 158),
);
const highball = inMeters(
  from(14).lineTo(21, 14).quadraticCurveTo(27, 14, 27.3, 20).lineTo(32, 140),
);
const tumbler = inMeters(
  from(15).lineTo(25, 15).quadraticCurveTo(34.5, 15, 35, 24).lineTo(39.5, 92),
);
const pot = inMeters(
  from(5).lineTo(24, 5).bezierCurveTo(42, 5, 45, 32, 38, 48).quadraticCurveTo(35.5, 53, 35.5, 60),
);

const scene = (name, frames, open) => ({
  name: `${name}, with geometry`,
  target: 1,
  frames,
  async open(build, threads) {
    const set = await stage(build, threads);
    const { frame = () => undefined, holds } = open(set, build.decant);
    return {
      world: set.world,
      frame: () => {
        frame();
        set.view.update(1 / 60);
      },
      holds,
    };
  },
});

export const scenes = [
  scene('a pint from a tap, until its head runs over', 440, ({ world, add }, { media, ml }) => {
    const { body } = add(pint, 0, at(0, 0));
    const beer = { medium: media.beer, temperature: 276 };
    world.addTap({ ...beer, position: at(0, 0.205), diameter: 0.0095, flow: ml(65) });
    return { holds: () => body.foamHeight > 0 };
  }),
  scene('a sunrise, poured by hand past three cubes', 180, ({ view, add }, { media, ml }) => {
    const [glass, source] = [add(highball, 0, at(0.03, 0)).body, add(bottle, 0, at(-0.13, 0)).body];
    glass.add({ medium: media.juice, volume: ml(245), temperature: 281 });
    glass.stratify = true;
    source.add({ medium: { ...media.syrup, viscosity: 0.05 }, volume: ml(330) });
    view.addIce(glass, { count: 3, size: 0.022 });
    const pour = source.pourInto(glass, { volume: ml(18), flow: ml(4) });
    while (pour.delivered === 0) view.update(1 / 60);
    return { holds: () => glass.layers.length > 1 && pour.state === 'pouring' };
  }),
  scene('whisky on three melting cubes', 240, ({ view, add }, { media, ml }) => {
    const { body } = add(tumbler, 0, at(0, 0));
    body.add({ medium: media.whisky, volume: ml(90) });
    const cubes = view.addIce(body, { count: 3, size: 0.029, melts: true });
    return { holds: () => cubes.some(({ scale }) => scale < 1) };
  }),
  scene('honey from a spoon', 240, ({ world, view, add }, { media, ml }) => {
    add(pot, 0, at(0, 0)).body.add({ medium: media.honey, volume: ml(240), temperature: 291 });
    const { attributes, index } = new SphereGeometry(1, 20, 44).scale(0.014, 0.03, 0.002);
    const shape = { type: 'mesh', positions: attributes.position.array, indices: index.array };
    const spoon = world.addCollider({ shape, position: at(0, 0.045) });
    const frame = () => spoon.place(at(0, 0.045 + 0.095 * Math.min(world.time / 1.5, 1)));
    for (let i = 0; i < 80; i++) {
      frame();
      view.update(1 / 60);
    }
    return { frame, holds: () => world.jets[0].inFlight > 0 };
  }),
];
