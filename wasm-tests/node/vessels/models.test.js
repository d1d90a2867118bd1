import { ml } from 'decant';
import { Group, Quaternion, Vector3 } from 'three';
import { beforeEach, describe, expect, test } from 'vitest';
import { fillFromAbove, modelStage, scrambled, soupOf } from '../../support/meshes.js';
import { hasModels, loadModel, modelFolder } from '../../support/models.js';
import { at, cylinder } from '../../support/shapes.js';
import {
  addGlass,
  catchWarnings,
  createWorld,
  expectError,
  expectWithin,
  finish,
  imbalance,
} from '../../support/worlds.js';

if (!hasModels) console.warn(`Skipped the tests on artists' models: ${modelFolder} is absent.`);

const TEAPOT = 'tea_set_01_teapot_01';
// Capacities in ml, from 2,100 exact level sections of each file, and the share they are good to.
const MODELS = {
  whiskeyGlass: { file: 'whiskey_glass.glb', holds: 295, within: 0.01 },
  beaker: { file: 'beaker.glb', holds: 566.4, within: 0.01 },
  potion: {
    file: 'potion_bottle.glb',
    options: { lid: 'cork', ignore: ['liquid'] },
    holds: 107.1,
    within: 0.01,
  },
  mug: { file: 'mug_cm.obj', scale: 0.01, holds: 305.7, within: 0.01 },
  denseMug: { file: 'dense_mug.gltf', options: { capacity: ml(350) }, holds: 350, within: 1e-6 },
  wineGlass: { file: 'low_poly_wine_glass.gltf', holds: 2690, within: 0.02 },
  milk: {
    file: 'milk_bottle_cm.fbx',
    scale: 0.01,
    options: { lid: 'Cap', ignore: ['Liquid'] },
    holds: 10_600,
    within: 0.02,
  },
  soda: {
    file: 'soda_glass.gltf',
    options: { ignore: ['straw', 'lemon'] },
    holds: 1650,
    within: 0.03,
  },
  teapot: {
    file: 'tea_set/tea_set_01_1k.gltf',
    node: TEAPOT,
    options: { lid: `${TEAPOT}_lid` },
    holds: 1500,
    within: 0.1,
  },
  decanter: { file: 'decanter.glb', holds: 450, within: 0.1 },
  dish: { file: 'octagonal_dish.glb', holds: 300, within: 0.1 },
  jar: { file: 'glass_jar_01.glb', options: { hollow: true }, holds: 330, within: 0.1 },
  waterBottle: { file: 'water_bottle.glb', options: { hollow: true }, holds: 1450, within: 0.1 },
};
const WHISKEY_BOTTLE = { file: 'whiskey_bottle.glb', options: { lid: 'whiskey_bottle_lid' } };

async function stand({ file, node, scale = 1, options }, more = {}, change = () => undefined) {
  const world = await createWorld();
  const { view, scene, add } = modelStage(world);
  const root = await loadModel(file);
  root.scale.multiplyScalar(scale);
  scene.add(root);
  change(root, scene);
  const object = node ? root.getObjectByName(node) : root;
  const body = add(object, { ...options, ...more });
  view.unbind(body);
  return { world, view, body, root };
}

const inWorld = (body, point) =>
  new Vector3()
    .copy(point)
    .applyQuaternion(new Quaternion().copy(body.rotation))
    .add(body.position);

/** Tips a body by `degrees` about its origin, so that its own level direction `toward` goes down. */
function tip(world, body, toward, degrees) {
  const axis = new Vector3(toward.z, 0, -toward.x).normalize();
  const turn = new Quaternion().setFromAxisAngle(axis, (degrees * Math.PI) / 180);
  body.teleport(body.position, new Quaternion().copy(body.rotation).multiply(turn));
  world.run(0.05);
}

/** The indices of the mouths that a stream leaves from. */
function mouthsInUse(world, view, body) {
  const [jet] = world.jets;
  const { attributes, index, drawRange } = view.geometryOf(jet);
  const points = Array.from(index.array.subarray(0, drawRange.count), (i) =>
    new Vector3().fromBufferAttribute(attributes.position, i),
  );
  const isWet = (at) => points.some((point) => point.distanceTo(at) < 0.01);
  return body.mouths.flatMap(({ rim }, mouth) =>
    rim.map((at) => inWorld(body, at)).some(isWet) ? [mouth] : [],
  );
}

/** The volume of a vessel with one round cavity, from the innermost wall in 500 level sections. */
function volumeBySections(geometry, low, high) {
  const soup = soupOf(geometry).map((t) => [0, 3, 6].map((k) => new Vector3().fromArray(t, k)));
  const [slices, rays] = [500, 48];
  let volume = 0;
  for (let slice = 0; slice < slices; slice++) {
    const y = low + ((slice + 0.5) * (high - low)) / slices;
    const segments = soup
      .map((corners) =>
        corners.flatMap((a, k) => {
          const b = corners[(k + 1) % 3];
          return a.y < y === b.y < y ? [] : [a.clone().lerp(b, (y - a.y) / (b.y - a.y))];
        }),
      )
      .filter((ends) => ends.length === 2);
    for (let ray = 0; ray < rays; ray++) {
      const [c, s] = [Math.cos, Math.sin].map((f) => f((2 * Math.PI * (ray + 0.37)) / rays));
      const radii = segments
        .flatMap(([a, b]) => {
          const [sideA, sideB] = [a, b].map((p) => p.z * c - p.x * s);
          const point = a.clone().lerp(b, sideA / (sideA - sideB));
          return sideA < 0 === sideB < 0 ? [] : [point.x * c + point.z * s];
        })
        .filter((radius) => radius > 0)
        .sort((a, b) => b - a);
      // From outside: the outer wall, the inner wall, and then perhaps the dome in the base.
      const [, inner = 0, dome = 0] = radii;
      volume += ((Math.PI / rays) * (inner ** 2 - dome ** 2) * (high - low)) / slices;
    }
  }
  return volume;
}

describe.skipIf(!hasModels)("artists' models", () => {
  let warnings;
  beforeEach(() => {
    warnings = catchWarnings();
  });

  test.each(Object.entries(MODELS))('%s holds its measure, and keeps 50 ml', async (_, model) => {
    const { world, body } = await stand(model);
    expectWithin(body.capacity, ml(model.holds), model.within);
    // The soda glass has a false floor.
    expect(warnings).toHaveLength(model === MODELS.soda ? 1 : 0);
    body.closed = false;
    fillFromAbove(world, inWorld(body, body.mouths[0].center), ml(50));
    // A few drops of the splash stay on the wall.
    expect(world.accounts.escaped).toBe(0);
    expectWithin(body.volume, world.accounts.added, 0.005);
    expect(imbalance(world.accounts)).toBeLessThan(1e-10);
  });

  test.each(Object.entries(MODELS).filter(([name]) => !/mug/i.test(name)))(
    '%s holds the same when scrambled, mirrored and turned under a parent',
    async (_, model) => {
      const { body } = await stand(model);
      const { body: changed } = await stand(model, {}, (root, scene) => {
        root.traverse((node) => {
          if (node.isMesh) node.geometry = scrambled(node.geometry, 7);
        });
        const parent = new Group().add(root);
        parent.position.set(3, -1, 2);
        parent.rotation.y = 1.1;
        parent.scale.x = -1;
        scene.add(parent);
      });
      expectWithin(changed.capacity, body.capacity, 0.005);
    },
  );

  test('the whiskey bottle holds what its sections enclose, and keeps it under its lid', async () => {
    const { world, body, root } = await stand(WHISKEY_BOTTLE, { volume: ml(400) });
    const glass = root.getObjectByName('whiskey_bottle');
    const geometry = glass.geometry.clone().applyMatrix4(glass.matrixWorld);
    const rim = Math.min(...body.mouths[0].rim.map((point) => inWorld(body, point).y));
    const floor = 0.0047; // The lowest ring of the inner wall's vertices.
    expectWithin(body.capacity, volumeBySections(geometry, floor, rim), 0.01);

    expect(body.closed).toBe(true);
    tip(world, body, { x: 1, z: 0 }, 130);
    world.run(2);
    expect(body.volume).toBe(ml(400));
    body.closed = false;
    world.run(2);
    expect(body.volume).toBeLessThan(ml(390));
  });

  test('the beaker pours from its spout before its rim', async () => {
    const { body } = await stand(MODELS.beaker);
    const [{ rim, center }] = body.mouths;
    const out = rim.map((point) => new Vector3().subVectors(point, center).setY(0));
    const spout = out.reduce((a, b) => (b.length() > a.length() ? b : a));
    const heldToward = ({ x, z }) =>
      body.capacityAt(new Quaternion().setFromAxisAngle(new Vector3(z, 0, -x).normalize(), 0.6));
    expect(heldToward(spout)).toBeLessThan(0.95 * heldToward(spout.clone().negate()));
  });

  test('the teapot pours from its spout alone while its lid is on', async () => {
    const { world, view, body } = await stand(MODELS.teapot, { volume: ml(1200) });
    const [main, spout] = body.mouths;
    expect([main.hasLid, spout.hasLid, body.mouths.length]).toEqual([true, false, 2]);
    tip(world, body, new Vector3().subVectors(spout.center, main.center), 80);
    expect(mouthsInUse(world, view, body)).toEqual([1]);
  });

  test.each([0, 1])('the decanter pours first from mouth %i when that is lower', async (lower) => {
    const { world, view, body } = await stand(MODELS.decanter, { volume: ml(300) });
    const { mouths } = body;
    expect(mouths).toHaveLength(2);
    const toward = new Vector3().subVectors(mouths[lower].center, mouths[1 - lower].center);
    while (world.jets.length === 0) tip(world, body, toward, 2);
    world.run(0.2);
    expect(mouthsInUse(world, view, body)).toEqual([lower]);
  });

  test('the funnel holds nothing, and passes on what it is given', async () => {
    const { world, body } = await stand({ file: 'funnel.glb' });
    expect(body.capacity).toBeLessThan(ml(0.01));
    fillFromAbove(world, inWorld(body, body.mouths[0].center), ml(50));
    world.run(5);
    expectWithin(world.accounts.escaped, ml(50), 0.01);
  });

  test('a bottle that is only a skin asks for hollow, and with it pours', async () => {
    await expect(stand({ file: 'wine_bottle.glb' })).rejects.toThrow(/hollow/);
    const { world, body } = await stand({ file: 'wine_bottle.glb' }, { hollow: true });
    body.add({ volume: 0.8 * body.capacity });
    const before = body.volume;
    tip(world, body, { x: 1, z: 0 }, 100);
    world.run(2);
    expect(body.volume).toBeLessThan(before - ml(20));
  });

  test('hollow takes the false floor out of the soda glass', async () => {
    const { body } = await stand(MODELS.soda, { hollow: true });
    expect(body.capacity).toBeGreaterThan(4 * ml(MODELS.soda.holds));
  });

  test.each(['coffee_cup.glb', 'water_bottle.glb'])(
    'the sealed %s asks for hollow',
    async (file) => {
      await stand({ file });
      await stand({ file }, { capacity: ml(500) });
      expect(warnings).toEqual(Array(2).fill(expect.stringMatching(/small beside it.*hollow/)));
    },
  );

  test('the scanned mug, laid on its side, is not taken for its own belly', async () => {
    const layDown = (root) => root.traverse((node) => node.geometry?.rotateZ(Math.PI / 2));
    const said = await stand(MODELS.mug, { capacity: ml(300) }, layDown).then(
      () => warnings.join(),
      (error) => error.message,
    );
    expect(said).toMatch(/on its side|\+y/);
  });

  /** Pours 50 ml into a tumbler that stands beside the body. */
  function pourMeasure(world, body) {
    body.fill = 0.5;
    const glass = addGlass(world, { position: at(0.3, body.position.y) }, cylinder(0.04));
    return finish(world, body.pourInto(glass, { volume: ml(50) }), 120);
  }

  test('the dish pours from a corner of its straight lip', async () => {
    const { world, body } = await stand(MODELS.dish);
    const { delivered, spilled } = await pourMeasure(world, body);
    expectWithin(delivered, ml(50), 0.02);
    expect(spilled).toBeLessThan(ml(0.5));
  });

  test('the sauce bottle says that its nozzle makes a pour slow', async () => {
    const { world, body } = await stand({ file: 'sauce_bottle.glb' }, { hollow: true });
    const { delivered, seconds } = await pourMeasure(world, body);
    expectWithin(delivered, ml(50), 0.02);
    const [, least] = /will take ([\d.]+) s or more.*mm across/.exec(warnings.join());
    expect(seconds).toBeGreaterThan(Number(least));
  });

  test('a mug in centimetres warns of its size, and a wrong name lists the right ones', async () => {
    const { view, root } = await stand({ file: 'mug_cm.obj' });
    expect(warnings).toEqual([expect.stringMatching(/litres.*unitsPerMeter/)]);
    root.add(Object.assign(new Group(), { name: 'handle' }));
    expectError(() => view.addVessel(root, { lid: 'cap' }), 'invalid-argument', /"cap".*"handle"/);
  });
});
