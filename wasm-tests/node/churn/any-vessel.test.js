// Seeded vessels and shakes, and artists' models. None of them may lose liquid or fail to settle.
import { media, ml } from 'decant';
import { Box3, Group, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { enclosedVolume } from '../../support/geometry.js';
import { modelStage } from '../../support/meshes.js';
import { hasModels, loadModel } from '../../support/models.js';
import { HOME, inFrameOf, move, secondsToSettle, shakerScene } from '../../support/shaking.js';
import { ease, profile, random, table, tipped } from '../../support/shapes.js';
import { catchWarnings, createWorld, expectWithin, imbalance } from '../../support/worlds.js';

const TEAPOT = 'tea_set_01_teapot_01';

/** One second of hard shaking along a seeded line, which ends tipped by some degrees. */
function anyShake(next, tilt) {
  const way = new Vector3(next() - 0.5, next(), next() - 0.5).setLength(0.05 + 0.08 * next());
  const [strokes, rocking] = [4 + Math.floor(3 * next()), 40 * next()];
  return (time) => {
    const out = 1 - Math.cos(2 * Math.PI * strokes * time);
    return [
      way.clone().multiplyScalar(out).add(HOME),
      tipped(tilt * ease(time) + 0.5 * rocking * out),
    ];
  };
}

test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  'lathe %i keeps all that it holds, and settles',
  async (seed) => {
    const next = random(seed);
    const height = 0.08 + 0.15 * next();
    const walls = [0, 0.3, 0.6, 0.8, 1].map((share) => [0.015 + 0.035 * next(), share * height]);
    const scene = await shakerScene({
      points: profile([0, 0], ...walls),
      medium: [media.water, media.whisky, media.beer, media.syrup][seed % 4],
      volume: ml(10),
      ice: seed % 2 ? { count: 2, size: 0.015, melts: true } : undefined,
      world: { step: [1 / 240, 1 / 120, 1 / 60][seed % 3] },
    });
    const { world, view, body, cubes } = scene;
    body.fill = 0.15 + 0.6 * next();
    move(scene, anyShake(next, 180 * next()), 1, undefined, [30, 60, 144, 60][seed % 4]);
    expect(body.churning).toBe(true);
    view.update(0);
    const { x, y, z } = view.geometryOf(body).boundingBox.getSize(new Vector3());
    expect(Math.max(x, z)).toBeLessThan(2 * Math.max(...walls.map(([radius]) => radius)));
    expect(y).toBeLessThan(height);

    expect(secondsToSettle(scene)).toBeLessThan(4);
    expect(world.accounts.inJets + world.accounts.inPuddles + world.accounts.escaped).toBe(0);
    expect(imbalance(world.accounts)).toBeLessThan(1e-10);
    for (const cube of cubes.filter(({ removed }) => !removed)) {
      expect(Math.abs(inFrameOf(body, cube.position).y / height - 0.5)).toBeLessThan(0.5);
    }
  },
);

test
  .skipIf(!hasModels)
  .each([
    ['whiskey_glass.glb'],
    ['decanter.glb'],
    ['mug_cm.obj'],
    ['octagonal_dish.glb'],
    ['potion_bottle.glb', { lid: 'cork', ignore: ['liquid'] }],
    ['tea_set/tea_set_01_1k.gltf', { lid: `${TEAPOT}_lid` }, TEAPOT],
  ])('%s churns and settles', async (name, options, node) => {
  catchWarnings();
  const world = await createWorld({ floor: table });
  const { view, add } = modelStage(world);
  const file = await loadModel(name);
  const parts = node && [node, options.lid].map((each) => file.getObjectByName(each));
  const model = parts ? new Group().add(...parts) : file;
  model.scale.multiplyScalar(0.15 / new Box3().setFromObject(model).getSize(new Vector3()).y);
  const object = new Group().add(model);
  object.position.copy(HOME);
  const body = add(object, { ...options, churn: true });
  body.fill = 0.5;
  view.update(1 / 60);
  let churned = 0;
  for (let frame = 1; frame <= 30; frame++) {
    object.position.x = 0.04 * (1 - Math.cos((8 * Math.PI * frame) / 60));
    view.update(1 / 60);
    churned += body.churning;
    if (body.volume > 0.2 * body.capacity)
      expectWithin(enclosedVolume(view.geometryOf(body)), body.volume, 0.1);
  }
  expect(churned).toBeGreaterThan(10);
  expect(secondsToSettle({ world, body })).toBeLessThan(4);
  expect(imbalance(world.accounts)).toBeLessThan(1e-10);
});
