import { media, ml } from 'decant';
import { Group, Object3D, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { modelStage } from '../../support/meshes.js';
import { hasModels, loadModel } from '../../support/models.js';
import { at, bottle, cylinder, profile, random, table, tipped } from '../../support/shapes.js';
import {
  addGlass,
  createWorld,
  expectError,
  imbalance,
  restoreWorld,
} from '../../support/worlds.js';

const HOME = at(-0.2, 0.002);
const GLASS = { radius: 0.03, height: 0.09 };
const beaker = cylinder(0.04, 0.11);
const flask = profile([0, 0], [0.045, 0], [0.015, 0.1], [0.015, 0.13]);

async function bench(points = bottle, contents = { volume: ml(400) }) {
  const world = await createWorld({ floor: table });
  const glass = addGlass(world, { position: at(0, 0.002) }, cylinder(GLASS.radius, GLASS.height));
  const source = points && addGlass(world, { position: HOME, ...contents }, points);
  return { world, glass, source };
}

function runOut(world, source, rate = 30, watch = () => undefined) {
  while (source.pour && world.time < 70) {
    world.advance(1 / rate);
    watch();
  }
}

async function expectMeasure(world, source, glass, milliliters, { rate, within = 20 }) {
  const [before, position] = [source.volume, source.position];
  const pour = source.pourInto(glass, { volume: ml(milliliters) });
  runOut(world, source, rate);
  const { delivered, spilled, cancelled } = await pour.finished;
  expect(Math.abs(glass.volume / ml(1) - milliliters)).toBeLessThan(
    Math.max(0.5, milliliters / 50),
  );
  expect(delivered / glass.volume).toBeCloseTo(1, 9);
  expect(spilled).toBeLessThan(0.005 * ml(milliliters));
  expect((before - source.volume) / (delivered + spilled)).toBeCloseTo(1, 9);
  expect([cancelled, pour.state, source.position]).toEqual([false, 'done', position]);
  expect(world.time).toBeLessThan(within);
  expect(imbalance(world.accounts)).toBeLessThan(1e-10);
}

const MEASURES = [
  ['water', 10, 30],
  ['water', 50, 144],
  ['oliveOil', 10, 144],
  ['oliveOil', 50, 30],
];

test.each(MEASURES)('a bottle pours %s, %i ml, at %i Hz', async (name, milliliters, rate) => {
  const { world, source, glass } = await bench(bottle, { medium: media[name], volume: ml(400) });
  await expectMeasure(world, source, glass, milliliters, { rate });
});

test.each([10, 50])('a beaker pours %i ml of honey within a minute', async (milliliters) => {
  const { world, source, glass } = await bench(beaker, { medium: media.honey, volume: ml(300) });
  await expectMeasure(world, source, glass, milliliters, { within: 60 });
});

describe.skipIf(!hasModels).each([
  ['beaker.glb', undefined, 400],
  ['tea_set/tea_set_01_1k.gltf', 'tea_set_01_teapot_01', 900],
])('%s', (file, name, milliliters) => {
  test.each(MEASURES)('pours %s, %i ml, at %i Hz', async (liquid, measure, rate) => {
    const { world, glass } = await bench(null);
    const model = await loadModel(file);
    model.position.set(-0.3, 0, -0.2);
    const source = modelStage(world).add(name ? model.getObjectByName(name) : model, {
      lid: name && `${name}_lid`,
      medium: media[liquid],
      volume: ml(milliliters),
    });
    await expectMeasure(world, source, glass, measure, { rate });
  });
});

test.each([1, 2, 3, 4, 5, 6])(
  'any lathe pours its measure, from anywhere, seed %i',
  async (seed) => {
    const next = random(1000 * seed ** 2);
    const { world, glass } = await bench(null);
    const [bearing, reach] = [2 * Math.PI * next(), 0.1 + 0.2 * next()];
    const position = at(reach * Math.cos(bearing), 0.002, reach * Math.sin(bearing));
    const source = addGlass(world, { position }, [bottle, beaker, flask][seed % 3]);
    source.add({ volume: (0.3 + 0.65 * next()) * source.capacity });
    await expectMeasure(world, source, glass, 5 + 45 * next(), {});
  },
);

test.each([
  ['bottle', bottle, 500],
  ['nearly full beaker', beaker, 530],
])(
  'a %s passes through neither the glass, a vase in its way nor the table',
  async (_, points, held) => {
    const { world, source, glass } = await bench(points, { volume: ml(held) });
    source.teleport(at(-0.5, 0.002));
    addGlass(world, { position: at(-0.38, 0.002) }, cylinder(0.03, 0.2));
    const rings = points.flatMap((a, i) =>
      [0, 0.2, 0.4, 0.6, 0.8, 1].map((t) =>
        new Vector3().lerpVectors({ ...a, z: 0 }, { ...(points[i + 1] ?? a), z: 0 }, t),
      ),
    );
    const skin = rings.flatMap((ring) =>
      Array.from({ length: 16 }, (_, k) =>
        ring.clone().applyAxisAngle(new Vector3(0, 1, 0), (k * Math.PI) / 8),
      ),
    );
    let gap = Infinity;
    source.pourInto(glass, { volume: ml(30) });
    runOut(world, source, 30, () => {
      const [turn, { position }] = [new Quaternion().copy(source.rotation), source];
      for (const { x, y, z } of skin.map((point) =>
        point.clone().applyQuaternion(turn).add(position),
      )) {
        const from = (axis, radius, top) =>
          Math.max(Math.hypot(x - axis, z) - radius, y - top) - 0.002;
        gap = Math.min(
          gap,
          y,
          from(0, GLASS.radius, GLASS.height + 0.002),
          from(-0.38, 0.03, 0.202),
        );
      }
    });
    expect(gap, "the source's own wall is 2 mm").toBeGreaterThan(0.00199);
    expect(glass.volume / ml(30)).toBeCloseTo(1, 1);
  },
);

test('with no volume it pours all that there is', async () => {
  const { world, source, glass } = await bench(bottle, { volume: ml(60) });
  source.pourInto(glass);
  runOut(world, source);
  expect(glass.volume).toBeGreaterThan(ml(59));
});

test.each([0.8, 2.3])(
  'cancelled after %d s, it sets the bottle down without a spill',
  async (time) => {
    const { world, source, glass } = await bench();
    const pour = source.pourInto(glass, { volume: ml(200) });
    world.run(time);
    pour.cancel();
    runOut(world, source);
    const { delivered, spilled, cancelled } = await pour.finished;
    expect([cancelled, pour.state, source.position]).toEqual([true, 'cancelled', HOME]);
    expect(delivered).toBeCloseTo(glass.volume, 12);
    expect(delivered).toBeLessThan(ml(100));
    expect(spilled).toBeLessThan(ml(0.1));
  },
);

test.each([
  ['place', ({ source }) => source.place(HOME)],
  ['teleport', ({ source }) => source.teleport(HOME)],
  ['removal', ({ world, source }) => world.remove(source)],
  ['disposal', ({ world }) => world.dispose()],
  ['another pour', ({ source, glass }) => source.pourInto(glass, { volume: ml(5) })],
])('%s ends it at once', async (_, interrupt) => {
  const scene = await bench();
  const pour = scene.source.pourInto(scene.glass, { volume: ml(50) });
  scene.world.run(1);
  interrupt(scene);
  expect(await pour.finished).toEqual({ delivered: 0, spilled: 0, cancelled: true });
});

test('it follows a glass that is moved, and goes home if the glass is removed', async () => {
  const { world, source, glass } = await bench();
  source.pourInto(glass, { volume: ml(30) });
  world.run(1);
  glass.teleport(at(0.05, 0.002, 0.05));
  runOut(world, source);
  expect(glass.volume / ml(30)).toBeCloseTo(1, 1);

  const pour = source.pourInto(glass, { volume: ml(30) });
  world.run(1);
  world.remove(glass);
  runOut(world, source);
  expect([pour.state, source.position]).toEqual(['cancelled', HOME]);
});

test('a restored world carries on with the pour, bit for bit', async () => {
  const { world, source, glass } = await bench();
  source.pourInto(glass, { volume: ml(30) });
  world.run(2.4);
  const restored = await restoreWorld(world.snapshot());
  const { pour } = restored.get(source.id);
  expect([pour.state, pour.delivered]).toEqual(['pouring', source.pour.delivered]);
  for (const each of [world, restored]) each.run(10);
  expect((await pour.finished).cancelled).toBe(false);
  expect(restored.snapshot()).toEqual(world.snapshot());
});

test('it moves a bound object through its parents, and then gives it back', async () => {
  const { world, source, glass } = await bench();
  const { view, scene } = modelStage(world);
  const object = new Object3D();
  scene.add(new Group().add(object).translateZ(0.15));
  object.position.copy(HOME);
  view.bind(source, object);
  source.pourInto(glass, { volume: ml(20) });
  while (source.pour.state !== 'pouring') view.update(1 / 60);
  expect(object.getWorldPosition(new Vector3()).distanceTo(source.position)).toBeLessThan(1e-9);
  expect(object.position.y).toBeGreaterThan(0.03);
  while (source.pour) view.update(1 / 60);
  expect(object.position.distanceTo(HOME)).toBeLessThan(1e-9);
  object.position.x = -0.3;
  view.update(1 / 60);
  expect(source.position.x).toBeCloseTo(-0.3, 9);
});

test('a body that is emptied before the hand has moved stays put, and delivers nothing', async () => {
  const { world, source, glass } = await bench();
  const pour = source.pourInto(glass, { volume: ml(50) });
  source.take(ml(400));
  runOut(world, source);
  expect((await pour.finished).delivered).toBe(0);
  expect([pour.state, source.position]).toEqual(['done', HOME]);
});

test('a bottle that has been left far off is still fetched, and its pour planned', async () => {
  const { world, source, glass } = await bench();
  source.teleport(at(-30, 0.002));
  await expectMeasure(world, source, glass, 50, { within: 40 });
  source.teleport(at(-1e7, 0.002));
  expect(source.pourInto(glass, { volume: ml(50) }).state).toBe('lifting');
});

test('an impossible pour throws at once, and says why', async () => {
  const { world, source, glass } = await bench();
  const refuses = (from, to, volume, why, code = 'impossible-pour') =>
    expectError(() => from.pourInto(to, { volume: ml(volume) }), code, why);
  refuses(source, glass, 401, /401.0 ml.*only 400.0 ml/);
  refuses(source, glass, 300, /room for only 254.5 ml/);
  refuses(source, source, 10, /itself/);
  refuses(glass, source, 10, /empty/);
  refuses(source, glass, 0, /volume.*over 0/, 'invalid-argument');
  refuses(source, {}, 10, /target/, 'invalid-argument');
  source.closed = true;
  refuses(source, glass, 10, /body.closed = false/);
  [source.closed, glass.closed] = [false, true];
  refuses(source, glass, 10, /target.closed = false/);
  glass.closed = false;
  glass.teleport(at(0, 0.1), tipped(120));
  refuses(source, glass, 10, /faces up/);
  world.gravity = at(0, 0);
  refuses(source, glass, 10, /gravity/);
  expect(source.pour).toBe(null);
});
