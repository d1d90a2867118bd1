// Seeded pairs of vessels to pour between, with neighbours and ice.
import { media, ml, RevolvedVessel } from 'decant';
import { Box3, Group, Vector3 } from 'three';
import { modelStage } from '../meshes.js';
import { hasModels, loadModel } from '../models.js';
import { at, random } from '../shapes.js';

/** Radii and heights in millimetres. Those that start over 0 stand on a stem. */
// biome-ignore format: a table
export const LATHES = {
  tumbler: [[33, 0], [40, 90]],
  highball: [[29, 0], [31, 145]],
  pint: [[29, 0], [42, 110], [43, 150]],
  shot: [[15, 0], [22, 55]],
  beaker: [[40, 0], [40, 110]],
  jug: [[55, 0], [65, 80], [50, 170], [55, 200]],
  carafe: [[50, 0], [58, 60], [24, 170], [34, 230]],
  flask: [[45, 0], [15, 100], [15, 130]],
  wineBottle: [[37, 0], [37, 190], [9.5, 240], [9.5, 300]],
  bottle: [[35, 0], [35, 140], [12, 190], [12, 240]],
  wineGlass: [[0, 85], [24, 95], [40, 125], [40, 150], [32, 200]],
  martini: [[0, 95], [55, 160]],
  coupe: [[0, 80], [30, 88], [46, 105], [50, 130]],
  flute: [[0, 80], [18, 100], [26, 150], [23, 220]],
  bowl: [[35, 0], [62, 25], [75, 65]],
  jar: [[40, 0], [40, 85], [31, 98], [31, 110]],
};

/** Each with the options that it needs, and a capacity in ml if it is not life-size. */
const MODELS = [
  ['whiskey_glass.glb'],
  ['beaker.glb'],
  ['whiskey_bottle.glb', { ignore: ['whiskey_bottle_lid'] }],
  ['potion_bottle.glb', { ignore: ['cork', 'liquid'] }],
  ['mug_cm.obj', { capacity: ml(306) }],
  ['low_poly_wine_glass.gltf', { capacity: ml(300) }],
  ['milk_bottle_cm.fbx', { ignore: ['Cap', 'Liquid'], capacity: ml(750) }],
  ['decanter.glb'],
  ['octagonal_dish.glb'],
  ['glass_jar_01.glb', { hollow: true }],
  ['wine_bottle.glb', { hollow: true }],
  ['tea_set/tea_set_01_1k.gltf', {}, 'tea_set_01_teapot_01'],
];
const DRINKS = ['water', 'water', 'wine', 'whisky', 'milk', 'oliveOil', 'ethanol'];

export const latheOf = (name, across = 1, up = 1) =>
  LATHES[name].map(([x, y]) => ({ x: (across * x) / 1000, y: (up * y) / 1000 }));

const loaded = new Map();

async function copyOf(file, node) {
  if (!loaded.has(file)) loaded.set(file, await loadModel(file));
  const copy = (node ? loaded.get(file).getObjectByName(node) : loaded.get(file)).clone();
  const { min, max } = new Box3().setFromObject(copy);
  copy.position.sub(new Vector3((min.x + max.x) / 2, min.y, (min.z + max.z) / 2));
  return new Group().add(copy);
}

/** Stands vessels on the table of a world, and returns what to pour from, into, and how much. */
export async function layTable(world, seed) {
  const next = random(seed ** 2 + 1000 * seed);
  const between = (low, high) => low + (high - low) * next();
  const pick = (list) => list[Math.floor(next() * list.length)];
  const { view, add } = modelStage(world);
  const standing = [];

  async function makeVessel(isModel) {
    if (!isModel) {
      const name = pick(Object.keys(LATHES));
      const points = latheOf(name, between(0.85, 1.2), between(0.85, 1.2));
      const body = world.addBody({ shape: new RevolvedVessel(points) });
      return { name, body, points, radius: Math.max(...points.map(({ x }) => x)) + 0.002 };
    }
    const [name, options, node] = pick(MODELS);
    const model = await copyOf(name, node);
    const body = add(model, options);
    view.unbind(body);
    const { max } = new Box3().setFromObject(model);
    return { name, body, radius: 1.2 * Math.max(max.x, max.z) };
  }

  async function stand(mayBeModel, furthest) {
    const vessel = await makeVessel(mayBeModel && next() < 0.4 && hasModels);
    const [first] = standing;
    const isFree = ({ x, z }) =>
      standing.every(({ body, radius }) => {
        const apart = Math.hypot(x - body.position.x, z - body.position.z);
        return apart > radius + vessel.radius + 0.01;
      });
    let position = at(0, 0.002);
    while (!isFree(position)) {
      const [bearing, reach] = [between(0, 2 * Math.PI), between(0, furthest)];
      const distance = first.radius + vessel.radius + reach;
      position = at(distance * Math.cos(bearing), 0.002, distance * Math.sin(bearing));
    }
    const half = between(0, Math.PI);
    vessel.body.teleport(position, { x: 0, y: Math.sin(half), z: 0, w: Math.cos(half) });
    standing.push(vessel);
    return vessel;
  }

  const [target, source] = [await stand(true, 0), await stand(true, 0.25)];
  for (let count = Math.floor(4 * next()); count > 0; count--) await stand(false, 0.2);
  const medium = media[pick(DRINKS)];
  source.body.add({ medium, volume: between(0.3, 0.92) * source.body.capacity });
  if (next() < 0.3) target.body.add({ volume: between(0, 0.4) * target.body.capacity });
  if (next() < 0.4 && target.body.capacity > ml(150) && target.body.mouths[0].area > 15e-4) {
    const size = 0.11 * Math.cbrt(target.body.capacity) + 0.008;
    view.addIce(target.body, { count: pick([1, 2, 3]), size });
  }
  world.run(0.5);
  const volume = 0.25 * Math.min(source.body.capacity, target.body.capacity);
  return { source, target, standing, volume, medium };
}
