// How `pourInto` pours: how fast, how much, from how high, and by which way. Times are simulated.
import { media, ml } from 'decant';
import { Mesh, Quaternion, Vector3 } from 'three';
import { TeapotGeometry } from 'three/addons/geometries/TeapotGeometry.js';
import { describe, expect, test } from 'vitest';
import { lathe, modelStage } from '../../support/meshes.js';
import { hasModels, loadModel } from '../../support/models.js';
import { leastGap } from '../../support/pouring/lathe-gaps.js';
import { expectClean, play, stand } from '../../support/pouring/pours.js';
import { at, cylinder, profile, table } from '../../support/shapes.js';
import {
  catchEvents,
  createWorld,
  expectError,
  expectWithin,
  restoreWorld,
} from '../../support/worlds.js';

async function bar(kind = 'bottle', fill = 0.7, targetKind = 'tumbler') {
  const world = await createWorld({ floor: table });
  const [from, to] = [stand(world, kind, -0.22, { fill }), stand(world, targetKind, 0)];
  const [source, glass] = [from.body, to.body];
  const pour = (options, watch) => play(world, source, source.pourInto(glass, options), watch);
  const refuses = (options, why, code = 'impossible-pour') => {
    const before = world.snapshot();
    expectError(() => source.pourInto(glass, options), code, why);
    expect(Buffer.compare(world.snapshot(), before)).toBe(0);
  };
  return { world, from, to, source, glass, pour, refuses };
}

const addBox = (world, size, position) =>
  world.addCollider({ shape: { type: 'box', size }, position });

describe('its pace', () => {
  const cases = ['bottle', 'wineBottle', 'beaker', 'jug'].flatMap((kind) =>
    [0.3, 0.6, 0.9].map((fill) => [kind, fill]),
  );

  test.each(cases)('50 ml from a %s at %f starts in 2 s and is over in 6', async (kind, fill) => {
    const result = await (await bar(kind, fill)).pour({ volume: ml(50) });
    expectClean(result);
    expect(result.first).toBeLessThan(2);
    expect(result.seconds).toBeLessThan(6);
  });

  test.each(cases.filter(([, fill]) => fill > 0.5))(
    '250 ml from a %s at %f is over in 10 s',
    async (kind, fill) => {
      const result = await (await bar(kind, fill)).pour({ volume: ml(250) });
      expectClean(result);
      expect(result.seconds).toBeLessThan(10);
    },
  );

  test.each([0.3, 0.9])(
    '50 ml from a teapot at %f that faces away is over in 10 s',
    async (fill) => {
      const world = await createWorld({ floor: table });
      const pot = modelStage(world).add(
        new Mesh(new TeapotGeometry(0.05)).translateX(0.25).translateY(0.051),
      );
      pot.fill = fill;
      const cup = stand(world, 'tumbler', 0).body;
      const result = await play(world, pot, pot.pourInto(cup, { volume: ml(50) }));
      expectClean(result);
      expect(result.seconds).toBeLessThan(10);
    },
  );

  test.each(['bottle', 'beaker', 'jug'])('a %s pours in one go, and is left calm', async (kind) => {
    const { world, source, pour } = await bar(kind);
    const events = catchEvents(world, 'pourstart');
    await pour({ volume: ml(50) });
    expect(events).toHaveLength(1);
    let swell = 0;
    for (let frame = 0; frame < 30; frame++) {
      world.advance(1 / 60);
      swell = Math.max(swell, Math.abs(source.surfaceHeightAt(-0.2, 0) - source.level));
    }
    // A ripple that is no taller than the meniscus.
    expect(swell).toBeLessThan(0.002);
  });
});

describe('its options', () => {
  function addCubes(world, count) {
    for (let i = 0; i < count; i++) {
      const position = at(((i % 2) - 0.5) * 0.03, 0.02 + (i >> 1) * 0.03);
      world.addFloatingBody({
        shape: { type: 'box', size: at(0.028, 0.028, 0.028) },
        density: 917,
        position,
      });
    }
    world.run(2);
  }

  test.each([
    [0, 0.5],
    [4, 0.3],
    [4, 0.7],
    [6, undefined],
    [3, 1],
  ])('with %i cubes of ice, a fill of %s is the level that is reached', async (cubes, fill) => {
    const { world, glass, pour } = await bar('bottle', 0.9, cylinder(0.04, 0.08));
    addCubes(world, cubes);
    const result = await pour({ fill });
    world.run(3);
    expect(result.spilled).toBeLessThan(0.005 * result.asked);
    // The pour's own 2 %, and as much again for cubes that shift as they are lifted.
    expectWithin((glass.level - 0.002) / 0.08, fill ?? 0.85, 0.04);
  });

  test('room counts the ice that is lying in an empty glass', async () => {
    const { world, glass, refuses } = await bar('bottle', 0.9, cylinder(0.04, 0.08));
    addCubes(world, 6);
    const room = glass.capacity - (6 * 0.028 ** 3 * 917) / media.water.density;
    refuses({ volume: ml(350) }, new RegExp(`room for only ${(room / ml(1)).toFixed(1)} ml`));
  });

  test('room counts the pours that are under way, and two hands keep out of each other’s way', async () => {
    for (const [x, z] of [
      [0.25, 0],
      [-0.22, 0.08],
      [-0.32, 0],
    ]) {
      const { world, from, to, source, glass } = await bar();
      const other = stand(world, 'bottle', x, { z, fill: 0.8 });
      const first = source.pourInto(glass, { fill: 0.5 });
      expectError(
        () => other.body.pourInto(glass, { volume: ml(250) }),
        'impossible-pour',
        /being poured/,
      );
      const second = other.body.pourInto(glass);
      const watch = () => expect(leastGap([from, to, other])).toBeGreaterThan(0);
      expectClean(await play(world, other.body, second, watch));
      expectClean(await play(world, source, first, watch));
      expectWithin(glass.fill, 0.85, 0.02);
    }
  });

  test('what runs over the target’s rim is spilled, and the hand stops', async () => {
    const { world, source, glass, pour } = await bar();
    const held = source.volume;
    let added = 0;
    const result = await pour({ volume: ml(250) }, () => {
      if (added > 0 || glass.volume < ml(40)) return;
      added = glass.capacity - glass.volume + ml(5);
      glass.add({ volume: added });
    });
    expect(result.spilled).toBeGreaterThan(ml(5));
    expectWithin(result.delivered + result.spilled, held - source.volume, 1e-9);
    // A little more runs over after the pour has ended.
    expectWithin(result.delivered, glass.volume - added, 0.01);
    expect(held - source.volume).toBeLessThan(ml(80));
    expect(world.accounts.inPuddles).toBeGreaterThan(ml(4));
  });

  test.each([
    ['bottle', 5],
    ['bottle', 15],
    ['jug', 10],
  ])('a %s keeps to a flow of %i ml/s', async (kind, flow) => {
    const { source, pour } = await bar(kind);
    const volumes = [];
    const result = await pour({ volume: ml(60), flow: ml(flow) }, () =>
      volumes.push(source.volume),
    );
    expectClean(result);
    const flows = volumes.slice(6).map((volume, i) => (volumes[i] - volume) / 0.2 / ml(1));
    // Over any fifth of a second. The last of the waves add up to a tenth.
    expect(Math.max(...flows)).toBeLessThan(1.1 * flow);
    expect(result.seconds).toBeLessThan(1.3 * (60 / flow) + 6);
  });

  test.each([
    ['bottle', 0.24, 0.012, 0.3],
    ['beaker', 0.11, 0.04, 0.15],
  ])('a %s pours from a height', async (kind, top, radius, height) => {
    const { source, pour } = await bar(kind);
    let [last, heights] = [source.volume, []];
    const result = await pour({ volume: ml(100), height }, () => {
      const lip = new Vector3(radius, top, 0).applyQuaternion(
        new Quaternion().copy(source.rotation),
      );
      if (source.volume < last - ml(0.1)) heights.push(lip.y + source.position.y - 0.092);
      last = source.volume;
    });
    expectClean(result);
    // The lip itself is the wall's 2 mm further out.
    for (const each of heights) expect(Math.abs(each - height)).toBeLessThan(0.003);
    expect(result.seconds).toBeLessThan(12);
  });

  test('what makes no sense is refused', async () => {
    const { glass, refuses } = await bar('beaker', 0.5);
    refuses({ fill: 80 }, /fill.*share/, 'invalid-argument');
    refuses({ fill: 0.5, volume: ml(5) }, /not both/, 'invalid-argument');
    refuses({ flow: 0 }, /flow/, 'invalid-argument');
    refuses({ height: -1 }, /height/, 'invalid-argument');
    refuses({ fill: 1 }, /fill needs.*has only/);
    refuses({ volume: ml(50), height: 0.001 }, /no room.*height/);
    refuses({ volume: ml(50), height: 30 }, /too narrow.*lower height/);
    glass.fill = 0.6;
    refuses({ fill: 0.5 }, /as full as fill asks/);
  });
});

describe('its way', () => {
  test.each([0.28, 0.35, 0.5])('it keeps under a shelf at %f m', async (height) => {
    const { world, from, pour } = await bar();
    addBox(world, at(1, 0.02, 0.4), at(0, height + 0.01));
    const tops = [];
    expectClean(
      await pour({ volume: ml(100) }, () =>
        tops.push(Math.max(...from.points().map(({ y }) => y))),
      ),
    );
    expect(Math.max(...tops)).toBeLessThan(height - 0.002);
  });

  test.each([
    ['behind a wine bottle', [[-0.11, 0]]],
    [
      'in a ring of bottles with one gap',
      [0, 1, 2, 3, 4].map((i) => [0.1 * Math.cos(2.2 + 0.9 * i), 0.1 * Math.sin(2.2 + 0.9 * i)]),
    ],
    [
      'from between bottles that nearly touch it',
      [
        [-0.22, 0.077],
        [-0.22, -0.077],
        [-0.297, 0],
        [-0.143, 0],
      ],
    ],
  ])('it reaches a shot glass %s', async (_, places) => {
    const { world, from, to, pour } = await bar('bottle', 0.7, 'shot');
    const others = [to, ...places.map(([x, z]) => stand(world, 'wineBottle', x, { z }))];
    const watch = () =>
      expect(Math.min(...others.map((other) => from.gapTo(other)))).toBeGreaterThan(0);
    expectClean(await pour({ volume: ml(40) }, watch));
  });

  test('it fills each tube of a rack', async () => {
    const world = await createWorld({ floor: table });
    const from = stand(world, cylinder(0.035), -0.2, { fill: 0.78 });
    const tube = profile([0, 0], [0.006, 0.003], [0.008, 0.008], [0.008, 0.15]);
    const tubes = [0, 1, 2, 3, 4, 5].map((i) => stand(world, tube, 0.025 * i));
    const watch = () =>
      expect(Math.min(...tubes.map((each) => from.gapTo(each)))).toBeGreaterThan(0);
    for (const { body } of tubes) {
      expectClean(
        await play(world, from.body, from.body.pourInto(body, { volume: ml(15) }), watch),
      );
    }
  });

  test.each([
    ['jug', 'wineBottle', 500, 45],
    ['tumbler', 'wineBottle', 150, 20],
    ['tumbler', cylinder(0.0075, 0.045), 1.5, 20],
  ])('a %s pours into a narrow mouth', async (kind, target, milliliters, longest) => {
    const result = await (await bar(kind, 0.7, target)).pour({ volume: ml(milliliters) });
    expectClean(result);
    expect(result.seconds).toBeLessThan(longest);
  });

  // The hand gives way to the liquid on its way, and has to be back on its aim before it pours.
  test.skipIf(!hasModels).each([0.4, 0.56, 0.77])(
    'a decanter at %f pours into a bottle',
    async (fill) => {
      const world = await createWorld({ floor: table });
      const body = modelStage(world).add((await loadModel('decanter.glb')).translateX(-0.25));
      body.fill = fill;
      const target = stand(world, 'wineBottle', 0).body;
      expectClean(await play(world, body, body.pourInto(target, { volume: ml(110) })));
    },
  );

  test('a square tray pours from a corner', async () => {
    const world = await createWorld({ floor: table });
    const tray = new Mesh(lathe(cylinder(0.11, 0.04), 4).rotateY(Math.PI / 4))
      .translateX(-0.25)
      .translateY(0.003);
    const body = modelStage(world).add(tray, { interior: true, volume: ml(500) });
    const glass = stand(world, 'highball', 0).body;
    expectClean(await play(world, body, body.pourInto(glass, { volume: ml(100) })));
  });

  test('it stands on a table that is a collider, and takes a spoon in it for its own', async () => {
    const world = await createWorld();
    addBox(world, at(2, 0.1, 1), at(0, -0.049));
    const [from, to] = [stand(world, 'beaker', -0.2, { fill: 0.6 }), stand(world, 'tumbler', 0)];
    world.addCollider({
      shape: { type: 'capsule', radius: 0.003, length: 0.12 },
      position: at(-0.22, 0.08),
    });
    const watch = () =>
      expect(Math.min(...from.points().map(({ y }) => y))).toBeGreaterThan(0.0015);
    expectClean(
      await play(world, from.body, from.body.pourInto(to.body, { volume: ml(50) }), watch),
    );
  });

  test.each([0.3, 3])('it goes round a vase that is put in its way after %f s', async (time) => {
    const { world, from, source, glass } = await bar();
    source.teleport(at(-0.7, 0.002));
    const pour = source.pourInto(glass, { volume: ml(100) });
    world.run(time);
    const vase = stand(world, 'wineBottle', -0.42);
    expectClean(await play(world, source, pour, () => expect(from.gapTo(vase)).toBeGreaterThan(0)));
    expect(source.position).toEqual(at(-0.7, 0.002));
  });

  test('two hands at work continue from a snapshot, bit for bit', async () => {
    const { world, source, glass } = await bar();
    source.pourInto(glass, { volume: ml(50), flow: ml(20), height: 0.1 });
    stand(world, 'jug', -0.25, { z: 0.15, fill: 0.5 }).body.pourInto(glass, { fill: 0.4 });
    for (let second = 0; second < 12; second += 1.5) {
      const restored = await restoreWorld(world.snapshot());
      for (const each of [world, restored]) each.run(1.5);
      expect(Buffer.compare(restored.snapshot(), world.snapshot())).toBe(0);
    }
  });

  test.each([
    ['a vial', (set) => set, cylinder(0.003, 0.02), /6.0 mm across, and too narrow/],
    [
      'a glass under a low shelf',
      ({ world }) => addBox(world, at(0.3, 0.02, 0.6), at(0, 0.11)),
      'tumbler',
      /lies over|no room/,
    ],
    [
      'a glass under a coaster',
      ({ world }) => addBox(world, at(0.09, 0.004, 0.09), at(0, 0.095)),
      'tumbler',
      /lies over/,
    ],
    [
      'a glass beyond a wall',
      ({ world }) => addBox(world, at(0.01, 9, 9), at(-0.15, 0)),
      'tumbler',
      /no clear way/,
    ],
    [
      'a glass, from one that is brimming',
      ({ source }) => source.add({ volume: 0.305 * source.capacity }),
      'tumbler',
      /so full/,
    ],
  ])('into %s it throws before anything moves', async (_, prepare, target, why) => {
    const set = await bar('beaker', 0.7, target);
    prepare(set);
    set.refuses({ volume: ml(0.5) }, why);
  });
});
