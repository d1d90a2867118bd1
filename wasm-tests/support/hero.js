import { LatheGeometry, Mesh, Object3D } from 'three';
import { at, profile } from './shapes.js';

const rocksGlass = profile(
  [0, 0.015],
  [0.025, 0.015],
  [0.032, 0.018],
  [0.035, 0.024],
  [0.0395, 0.092],
);

/** The gallery's first scene: a bottle that pours a measure over ice. Given `add` from a stage. */
export function startHeroPour({ world, view, add }, bottleProfile, medium, milliliters) {
  const source = add(bottleProfile, 0, at(-0.11, 0)).body;
  const glass = add(rocksGlass, 0, at(0.085, 0)).body;
  for (const position of [at(0.07, 0.029, 0.006), at(0.101, 0.029, -0.005), at(0.081, 0.056)]) {
    const shape = { type: 'box', size: at(0.026, 0.026, 0.026) };
    view.bind(world.addFloatingBody({ shape, density: 917, position }), new Object3D());
  }
  source.add({ medium, volume: 3.8e-4 });
  const pour = source.pourInto(glass, { volume: 1e-6 * milliliters });
  while (pour.delivered === 0) view.update(1 / 60);
  return pour;
}

/** A piece of glassware as a model of so many triangles, which nothing marks as a lathe. */
function modelOf({ geometry, material }, triangles) {
  const { profile } = geometry.userData.decantLathe;
  const sides = Math.ceil(triangles / (2 * (profile.length - 1)));
  return new Mesh(new LatheGeometry(profile, sides), material);
}

/** The same pour as the gallery sets it up, about to begin. With `triangles`, of two such models. */
export function setHeroPour({ decant, three }, view, { triangles, medium = 'whisky' } = {}) {
  const add = (name, x, options) => {
    const glassware = three.createGlassware(name);
    const object = triangles ? modelOf(glassware, triangles) : glassware;
    view.parent.add(object.translateX(x));
    return view.addVessel(object, options);
  };
  const bottle = add('whisky-bottle', -0.11, { medium: decant.media[medium], volume: 3.8e-4 });
  const glass = add('tumbler', 0.085);
  const ice = view.addIce(glass, { count: 3, size: 0.028 });
  return { bottle, glass, ice, pour: bottle.pourInto(glass, { volume: 5e-5 }) };
}
