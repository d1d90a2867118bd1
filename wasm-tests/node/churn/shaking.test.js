import { MeshVessel, media, ml, RevolvedVessel } from 'decant';
import { Mesh, Scene } from 'three';
import { expect, test } from 'vitest';
import { celsius, heatImbalance } from '../../support/drinks.js';
import { enclosedVolume, trianglesOf } from '../../support/geometry.js';
import { lathe, trianglesIn, walled } from '../../support/meshes.js';
import {
  HOME,
  inFrameOf,
  move,
  secondsToSettle,
  shaker,
  shakerScene,
  stroke,
} from '../../support/shaking.js';
import { at, cylinder, profile, tipped } from '../../support/shapes.js';
import { validator } from '../../support/validation.js';
import {
  catchEvents,
  expectError,
  expectWithin,
  imbalance,
  restoreWorld,
} from '../../support/worlds.js';

const { formula, theory } = validator('Churning');
/** A gap of 1.4 mm between two cones. */
const SHELL = profile([0, 0.09], [0.01, 0.09], [0.1, 0], [0.1, 0.002], [0.01, 0.092]);
const STROKES = [
  [4, 0.1],
  [6, 0.15],
];

/** The radius of a profile's wall at a height. */
function radiusAt(points, y) {
  const i = Math.max(
    points.findIndex((point) => point.y >= y),
    2,
  );
  const [low, high] = [points[i - 1], points[i]];
  return low.x + ((high.x - low.x) * (y - low.y)) / (high.y - low.y);
}

/** The upward force of a body's liquid on its wall, floor and lid, from the pressure on them. N. */
function forceOnWalls(body, points) {
  const outline = [...points, at(0, points.at(-1).y)];
  let force = 0;
  for (const [i, to] of outline.slice(1).entries()) {
    const from = outline[i];
    for (let k = 0; k < 32; k++) {
      // Each point stands for the same area, as seen from above.
      const radius = Math.sqrt(from.x ** 2 + ((k + 0.5) / 32) * (to.x ** 2 - from.x ** 2));
      const y = from.y + ((to.y - from.y) * (radius - from.x)) / (to.x - from.x || 1);
      const [x, z] = [Math.cos, Math.sin].map((f) => radius * f(2.4 * k));
      const area = (Math.PI * (to.x ** 2 - from.x ** 2)) / 32;
      force -= area * body.pressureAt(at(x, body.position.y + y, z));
    }
  }
  return force;
}

test.each(STROKES)(
  'at %i Hz and ±%f m, a shut shaker loses no liquid and no ice',
  async (hertz, reach) => {
    const scene = await shakerScene({ ice: {} });
    const { world, body, cubes } = scene;
    const clinks = catchEvents(world, 'clink');
    const [heights, turns] = [[], []];
    move(scene, stroke(hertz, reach, 20), 3, () => {
      for (const cube of cubes) {
        const { x, y, z } = inFrameOf(body, cube.position);
        expect(y > 0 && y < 0.18 && Math.hypot(x, z) < radiusAt(shaker, y)).toBe(true);
      }
      heights.push(inFrameOf(body, cubes[0].position).y);
      turns.push(Math.abs(cubes[0].rotation.w));
    });
    expect(body.churning).toBe(true);
    expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(0.07);
    expect(Math.min(...turns)).toBeLessThan(Math.cos(Math.PI / 4));
    expect(clinks.filter(({ other }) => other === body).length).toBeGreaterThan(10);

    expect(secondsToSettle(scene)).toBeLessThan(4);
    expect([body.volume, world.accounts.inVessels]).toEqual([ml(250), ml(250)]);
  },
);

test.each(
  STROKES.flatMap((each) => [
    [...each, 'shaker', shaker],
    [...each, 'tin', cylinder(0.04, 0.14)],
  ]),
)(
  'at %i Hz and ±%f m, the liquid in a %s presses with its own weight',
  async (hertz, reach, name, points) => {
    const scene = await shakerScene({ points });
    const { body } = scene;
    move(scene, stroke(hertz, reach), 0.5);
    let force = 0;
    move(scene, stroke(hertz, reach), 4, () => {
      force += forceOnWalls(body, points) / 240;
    });
    formula(`Mean force on a ${name} at ${hertz} Hz, N`, -force, 9.81 * body.mass, 0.1);
  },
);

test.each([
  ['a lathe', () => new RevolvedVessel(shaker)],
  ['a mesh', () => new MeshVessel(trianglesIn(lathe(walled(shaker), 64)))],
])(
  'in %s it is drawn closed, with its volume, inside the wall and flush with it',
  async (_, shape) => {
    const scene = await shakerScene({ shape: shape() });
    const { view, body } = scene;
    for (let look = 0; look < 8; look++) {
      move(scene, (time) => stroke(4, 0.1, 20)(time + 0.15 * look), 0.15);
      view.update(0);
      const geometry = view.geometryOf(body);
      // The net cuts corners off the liquid, and most off its smallest drops.
      expectWithin(enclosedVolume(geometry), body.volume, 0.05);

      const triangles = trianglesOf(geometry);
      const edges = new Map();
      for (const corners of triangles) {
        const names = corners.map((corner) => corner.toArray().join());
        for (const [i, name] of names.entries()) {
          const other = names[(i + 1) % 3];
          const key = [name, other].sort().join();
          if (name !== other) edges.set(key, (edges.get(key) ?? 0) + (name < other ? 1 : -1));
        }
      }
      expect([...edges.values()].filter(Boolean)).toEqual([]);

      const gaps = triangles
        .flat()
        .filter(({ y }) => y > 0.005 && y < 0.12)
        .map(({ x, y, z }) => radiusAt(shaker, y) - Math.hypot(x, z));
      expect(Math.min(...gaps)).toBeGreaterThan(0);
      expect(gaps.filter((gap) => gap < 3e-4).length).toBeGreaterThan(0.2 * gaps.length);
    }
  },
);

test('it is the same body while it churns: it is sampled, added to, taken from and poured into', async () => {
  const scene = await shakerScene({ concentrations: { salt: 2 } });
  const { world, view, body } = scene;
  const shake = (seconds) => move(scene, stroke(4, 0.08, 10), seconds);
  shake(0.5);
  const heights = Array.from({ length: 17 }, (_, i) => HOME.y + 0.01 * (i + 1));
  const samples = [-0.02, 0, 0.02].flatMap((x) => heights.map((y) => body.sample(at(x, y))));
  const wet = samples.filter(Boolean);
  expect(wet.length).toBeGreaterThan(8);
  expect(wet.length).toBeLessThan(40);
  for (const { concentrations } of wet) expectWithin(concentrations.salt, 2, 1e-12);
  expect(
    Math.max(...wet.map(({ velocity }) => Math.hypot(velocity.x, velocity.z))),
  ).toBeGreaterThan(0.1);
  expect(body.surfaceHeightAt(0, 0)).toBeGreaterThan(HOME.y);
  expect(body.surfaceHeightAt(0.1, 0)).toBeNull();

  const expectDrawn = (milliliters) => {
    shake(0.5);
    view.update(0);
    expect(body.churning).toBe(true);
    expectWithin(body.volume, ml(milliliters), 1e-12);
    expectWithin(enclosedVolume(view.geometryOf(body)), body.volume, 0.06);
  };
  body.add({ volume: ml(150) });
  expectDrawn(400);
  expectWithin(body.take(ml(300))[0].concentrations.salt, 1.25, 1e-12);
  expectDrawn(100);

  body.closed = false;
  const received = catchEvents(world, 'receive');
  world.addTap({ position: at(0, HOME.y + 0.2), diameter: 0.008, flow: ml(40) });
  world.run(0.5);
  expect(body.churning).toBe(true);
  expect(received.reduce((sum, { volume }) => sum + volume, 0)).toBeGreaterThan(ml(8));
  expect(imbalance(world.accounts)).toBeLessThan(1e-10);

  body.take(Infinity);
  world.remove(world.taps[0]);
  world.advance(1 / 60);
  expect(body.churning).toBe(false);
});

test('a hole runs while liquid covers it', async () => {
  const scene = await shakerScene();
  const [floor, lid] = [0, 0.18].map((y) =>
    scene.body.addHole({ position: at(0, y), diameter: 0.002 }),
  );
  const flows = [];
  move(scene, stroke(4, 0.1), 1.5, () => flows.push([floor.flow, lid.flow]));
  expect(flows.some(([low, high]) => low > 0 && high === 0)).toBe(true);
  expect(flows.some(([low, high]) => low === 0 && high > 0)).toBe(true);
  expect(imbalance(scene.world.accounts)).toBeLessThan(1e-10);
});

test('it mixes layers, clouds oil, and froths what can foam', async () => {
  const layered = await shakerScene({ stratify: true, medium: media.juice, volume: ml(150) });
  layered.body.add({ medium: media.syrup, volume: ml(30), concentrations: { sugar: 6 } });
  expect(layered.body.layers).toHaveLength(2);
  move(layered, stroke(4, 0.1), 2);
  for (const { concentrations } of layered.body.layers) expectWithin(concentrations.sugar, 1, 0.05);

  const dressing = await shakerScene({ volume: ml(100) });
  dressing.body.add({ medium: media.oliveOil, volume: ml(100) });
  move(dressing, stroke(4, 0.1), 1);
  expect(dressing.body.cloudiness).toBeGreaterThan(0.9);
  expect(dressing.body.foamHeight).toBe(0);
  secondsToSettle(dressing);
  dressing.world.run(150);
  expect(dressing.body.cloudiness).toBe(0);

  const beer = await shakerScene({ medium: media.beer });
  move(beer, stroke(4, 0.1), 2);
  secondsToSettle(beer);
  expect(beer.body.foamHeight).toBeGreaterThan(0.01);
  expect(beer.body.volume).toBe(ml(250));
});

test('ten seconds with plenty of ice all but reach the heat balance', async () => {
  const spirit = { medium: media.whisky, volume: ml(90), heatTransfer: 0 };
  const scene = await shakerScene({ ...spirit, ice: { count: 8, melts: true } });
  const { world, body } = scene;
  move(scene, stroke(4, 0.1, 20), 10);
  // The balance ends at −13.4 °C and 47 % diluted, and bartenders find a shake all but done by now.
  expect(body.temperature).toBeLessThan(celsius(20 - 0.8 * 33.4));
  expect(body.temperature).toBeGreaterThan(celsius(-13.4));
  expect(body.volume / ml(90) - 1).toBeGreaterThan(0.3);
  expect(heatImbalance(world)).toBeLessThan(1e-9);
});

test('a snapshot taken in mid-shake goes on bit for bit, on any number of threads', async () => {
  const scene = await shakerScene({ ice: { melts: true }, closed: false });
  const poseAt = (start) => (time) => stroke(4, 0.04, 30)(start + time);
  move(scene, poseAt(0), 0.4);
  expect(scene.body.churning).toBe(true);
  const bytes = scene.world.snapshot();
  scene.view.update(0);
  move(scene, poseAt(0.4), 0.3);
  for (const threads of [1, 2, 4]) {
    const world = await restoreWorld(bytes, { threads });
    const [body] = world.bodies;
    expect([body.churn, body.churning]).toEqual([true, true]);
    move({ world, body }, poseAt(0.4), 0.3);
    expect(Buffer.compare(world.snapshot(), scene.world.snapshot())).toBe(0);
  }
});

test('bodies that churn at once share one budget', async () => {
  const scene = await shakerScene();
  const { world, body } = scene;
  const before = world.snapshot().length;
  const others = [1, 2, 3].map((i) => {
    const shape = new RevolvedVessel(shaker);
    const other = world.addBody({
      shape,
      volume: ml(250),
      position: at(0.2 * i, HOME.y),
      churn: true,
    });
    other.closed = true;
    return other;
  });
  // The cells and the particles are nearly all of a snapshot.
  move(scene, stroke(4, 0.1), 0.5);
  const alone = world.snapshot().length - before;
  move(scene, stroke(4, 0.1), 0.5, () => {
    for (const other of others) other.place(at(other.position.x, body.position.y));
  });
  expect(world.bodies.every(({ churning }) => churning)).toBe(true);
  expect(world.snapshot().length - before).toBeLessThan(1.5 * alone);
  expect(secondsToSettle(scene)).toBeLessThan(4);
});

test('turned end over end, its liquid is flung to the ends; a jump is no shake', async () => {
  const scene = await shakerScene({ points: profile([0, -0.09], [0.035, -0.09], [0.035, 0.09]) });
  const { world, body } = scene;
  body.teleport(at(5, 5), tipped(180));
  world.run(0.5);
  body.teleport(HOME, tipped(0));
  world.run(0.5);
  expect(body.churning).toBe(false);

  // The pressure of a turning column grows as ρω²r²/2 from its free surface.
  const spin = 30;
  move(
    scene,
    (time) => [
      HOME,
      tipped(((spin * 180) / Math.PI) * (time < 0.3 ? time ** 2 / 0.6 : time - 0.15)),
    ],
    3,
    undefined,
    240,
  );
  expect(body.churning).toBe(true);
  const pressures = [];
  move(
    scene,
    (time) => [HOME, tipped(((spin * 180) / Math.PI) * (time + 2.85))],
    (4 * Math.PI) / spin,
    () => {
      const { x, y, z, w } = body.rotation;
      const axis = at(2 * (x * y - w * z), 1 - 2 * (x * x + z * z));
      pressures.push(
        [-0.09, 0.09].map((end) => body.pressureAt(at(end * axis.x, HOME.y + end * axis.y))),
      );
    },
    240,
  );
  // Each surface is a cylinder about 6 cm from the axis, so it is shallower in the middle by R²/8r.
  const column = ml(250) / (Math.PI * 0.035 ** 2) - (2 * 0.035 ** 2) / (8 * 0.06);
  const [low, high] = [0, 1].map(
    (end) => pressures.reduce((sum, each) => sum + each[end], 0) / pressures.length,
  );
  const depthOf = (pressure) => 0.09 - Math.sqrt(0.09 ** 2 - (2 * pressure) / (998.2 * spin ** 2));
  theory(
    'Length of liquid that a spun tube holds at its ends, m',
    depthOf(low) + depthOf(high),
    column,
    0.1,
  );
});

test('a bound object that is shaken is not taken to jump', async () => {
  const { view, body } = await shakerScene();
  const object = new Mesh();
  object.position.copy(HOME);
  new Scene().add(view, object);
  view.bind(body, object);
  for (let frame = 1; frame <= 40; frame++) {
    object.position.copy(stroke(6, 0.15)(frame / 60)[0]);
    view.update(1 / 60);
  }
  expect(body.churning).toBe(true);
});

test('without weight it stays as it was thrown, and its world can sleep', async () => {
  const scene = await shakerScene({ volume: ml(60), world: { gravity: at(0, 0) } });
  move(scene, stroke(2, 0.05, 20), 0.5);
  scene.world.run(40);
  expect([scene.body.churning, scene.world.sleeping]).toEqual([true, true]);
  scene.world.gravity = at(0, -9.81);
  expect(secondsToSettle(scene)).toBeLessThan(4);
});

test.each([
  ['honey', { medium: media.honey }],
  ['a few drops', { volume: ml(3) }],
  ['a body that is full', { points: cylinder(0.03, 0.05), volume: Math.PI * 0.03 ** 2 * 0.05 }],
  ['a thin shell', { points: SHELL, volume: ml(15) }],
  ['a body without the option', { churn: false }],
])('%s does not churn', async (_, options) => {
  const scene = await shakerScene(options);
  move(scene, stroke(4, 0.1), 0.5, () => expect(scene.body.churning).toBe(false));
});

test('the option has to be a boolean', async () => {
  const { world, body } = await shakerScene();
  const shape = new RevolvedVessel(shaker);
  expectError(() => world.addBody({ shape, churn: 'yes' }), 'invalid-argument', /churn/);
  expectError(() => Object.assign(body, { churn: 1 }), 'invalid-argument', /churn/);
  expect([body.churn, world.bodies.length]).toEqual([true, 1]);
});
