import { MeshVessel, media, ml } from 'decant';
import { expect, test } from 'vitest';
import { heatImbalance } from '../../support/drinks.js';
import { enclosedVolume } from '../../support/geometry.js';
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
import { at, bottle, cylinder, ease, random, tipped, tippedAbout } from '../../support/shapes.js';
import { validator } from '../../support/validation.js';
import { addGlass, catchEvents, expectWithin, finish, imbalance } from '../../support/worlds.js';

const { theory } = validator('Churning');
const STEP_RATE = 240;
const tumbler = cylinder(0.035, 0.1);

/** Gives a function to call after each step, which lists what jumps at each hand-over. */
function watchHandovers({ view, body }, jumps) {
  const read = () => {
    view.update(0);
    const center = inFrameOf(body, body.centerOfMass);
    return { center, drawn: enclosedVolume(view.geometryOf(body)), churning: body.churning };
  };
  let last = read();
  return () => {
    const now = read();
    if (now.churning !== last.churning) {
      jumps.push([now.center.distanceTo(last.center), Math.abs(now.drawn / last.drawn - 1)]);
    }
    last = now;
  };
}

function shakeAndSettle(scene, poseAt, seconds, after) {
  move(scene, poseAt, seconds, after, STEP_RATE);
  expect(scene.body.churning).toBe(true);
  for (let i = 0; scene.body.churning; i++) {
    expect(i).toBeLessThan(4 * STEP_RATE);
    move(scene, null, 1 / STEP_RATE, after, STEP_RATE);
  }
}

test('over 100 hand-overs each way, volume, solutes and heat balance', async () => {
  const scene = await shakerScene({ points: tumbler, volume: ml(120), closed: false });
  const { world, body } = scene;
  const next = random(4);
  let handovers = 0;
  for (let round = 0; round < 100; round++) {
    const concentrations = { salt: next(), dye: next() };
    const medium = round % 9 === 4 ? media.oliveOil : media.water;
    body.add({
      medium,
      volume: ml(120) - Math.min(body.volume, ml(119)),
      concentrations,
      temperature: 300,
    });
    body.closed = round % 4 > 0;
    move(scene, (time) => [at(0.03 * Math.sin(10 * Math.PI * time), HOME.y)], 0.1);
    handovers += body.churning;
    expect(secondsToSettle(scene)).toBeLessThan(4);
    for (const accounts of [
      world.accounts,
      ...['salt', 'dye'].map((name) => world.soluteAccounts(name)),
    ]) {
      expect(imbalance(accounts)).toBeLessThan(1e-10);
    }
  }
  expect(handovers).toBe(100);
  expect(world.accounts.inPuddles).toBeGreaterThan(0);
  expect(heatImbalance(world)).toBeLessThan(1e-9);
});

const asMesh = (points) => new MeshVessel(trianglesIn(lathe(walled(points), 24)));
const sideways = (hertz, reach) => (time) => [
  at(reach * (1 - Math.cos(2 * Math.PI * hertz * time)), HOME.y),
];

test.each([
  ['a shaker', {}, stroke(4, 0.1)],
  ['a shaker with ice, rocked', { ice: {} }, stroke(4, 0.08, 30)],
  ['a mesh, sideways', { shape: asMesh(shaker) }, sideways(4, 0.04)],
  ['a bottle of oil on water', { points: bottle, oil: ml(100) }, sideways(6, 0.03)],
  ['a tumbler at resonance', { points: tumbler, volume: ml(200) }, sideways(3.5, 0.004), 2],
  ['beer with a head', { medium: media.beer, foam: 0.02 }, stroke(4, 0.1)],
])(
  'at a hand-over of %s, nothing jumps',
  async (_, { oil, foam, ...options }, poseAt, seconds = 0.5) => {
    const scene = await shakerScene(options);
    if (oil) scene.body.add({ medium: media.oliveOil, volume: oil });
    if (foam) scene.body.foamHeight = foam;
    scene.world.run(0.1);
    const jumps = [];
    shakeAndSettle(scene, poseAt, seconds, watchHandovers(scene, jumps));
    expect(jumps.length).toBeGreaterThanOrEqual(2);
    for (const [moved, swelled] of jumps) {
      expect(moved).toBeLessThan(0.002);
      expect(swelled).toBeLessThan(0.05);
    }
  },
);

test('set down, it is calm within 4 s, at its exact level and with waves and swirl left', async () => {
  const scene = await shakerScene({ points: cylinder(0.04, 0.14) });
  const { world, body } = scene;
  const settled = catchEvents(world, 'settle');
  // Round and round, anticlockwise from above, as fast as its waves can go.
  const swirl = (time) => {
    const reach = 0.02 * ease(4 * time) * ease(4 * (2 - time));
    return [at(reach * Math.cos(21 * time), HOME.y, -reach * Math.sin(21 * time))];
  };
  move(scene, swirl, 2);
  expect(body.churning).toBe(true);
  expect(secondsToSettle(scene)).toBeLessThan(4);
  theory('Level after churning, m', body.level - HOME.y, ml(250) / (Math.PI * 0.04 ** 2), 1e-9);

  const [heights, swirls] = [[], []];
  const speedAt = (x, z) => body.sample(at(x, HOME.y + 0.01, z)).velocity;
  move(scene, null, 0.6, () => {
    heights.push(body.surfaceHeightAt(0.03, 0));
    swirls.push(
      speedAt(-0.02, 0).z - speedAt(0.02, 0).z + speedAt(0, 0.02).x - speedAt(0, -0.02).x,
    );
  });
  expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(5e-4);
  expect(Math.min(...swirls)).toBeGreaterThan(0.005);
  expect(settled).toEqual([]);
});

test.each([
  ['straight', tumbler],
  ['flared', [at(0, 0), at(0.03, 0), at(0.04, 0.1)]],
])('a %s glass that is stopped dead from 2 m/s throws liquid forward', async (_, points) => {
  const scene = await shakerScene({ points, closed: false });
  const { world, body } = scene;
  const events = catchEvents(world, 'pourstart', 'pourend');
  move(scene, (time) => [at(0.5 * time ** 2, HOME.y)], 2);
  expect([body.churning, body.volume]).toEqual([false, ml(250)]);

  const seen = { streams: 0, drops: 0 };
  move(scene, null, 3, () => {
    seen.streams = Math.max(seen.streams, world.jets[0]?.inFlight ?? 0);
    seen.drops = Math.max(seen.drops, world.readDrops().length);
  });
  const spilt = ml(250) - body.volume;
  const ahead = world.puddles.reduce(
    (sum, { position, volume }) => sum + (position.x - 2) * volume,
    0,
  );
  expect(spilt).toBeGreaterThan(ml(30));
  expect(ahead / world.accounts.inPuddles).toBeGreaterThan(0.04);
  expect(seen.streams).toBeGreaterThan(ml(10));
  expect(seen.drops).toBeGreaterThan(10);
  expect([events[0].type, events.at(-1).type]).toEqual(['pourstart', 'pourend']);
  expect(imbalance(world.accounts)).toBeLessThan(1e-10);
});

const jitter = random(9);
const lip = { x: 0.035, y: 0.1 };
test.each([
  [
    'carried at a walk',
    (t) => [
      at(1.2 * t * ease(t / 2), HOME.y + 0.02 * Math.sin(12 * t) * ease(t), 0.01 * Math.sin(6 * t)),
    ],
  ],
  ['slid along a bar', (t) => [at(0.6 * ease(t), HOME.y)]],
  ['lifted briskly', (t) => [at(0, HOME.y + 0.3 * ease(2 * t))]],
  [
    'dragged by a shaky pointer',
    (t) => [at(0.1 * t + 0.001 * jitter(), HOME.y + 0.001 * jitter())],
  ],
  [
    'swirled gently',
    (t) => [at(0.01 * ease(t) * Math.cos(12 * t), HOME.y, 0.01 * ease(t) * Math.sin(12 * t))],
  ],
  ['poured slowly', (t) => tippedAbout(at(lip.x, HOME.y + lip.y), lip, 100 * ease(t / 3))],
  [
    'emptied in half a second',
    (t) => tippedAbout(at(lip.x, HOME.y + lip.y), lip, 120 * ease(2 * t)),
  ],
  ['tipped and stood up again', (t) => [HOME, tipped(60 * (ease(t) - ease(2 * t - 3)))]],
])('a glass that is %s never churns, and keeps the same volumes', async (_, poseAt) => {
  const poses = new Map();
  const replay = (time) => poses.get(time) ?? poses.set(time, poseAt(time)).get(time);
  for (const rate of [30, 60, 144]) {
    const volumes = [];
    for (const churn of [true, false]) {
      const scene = await shakerScene({ points: tumbler, closed: false, churn });
      const own = [];
      move(
        scene,
        replay,
        4,
        () => own.push(scene.body.churning ? 'churning' : scene.body.volume),
        rate,
      );
      volumes.push(own);
    }
    expect(volumes[0]).toEqual(volumes[1]);
  }
});

test('a bottle that a hand pours from never churns, and nor does the glass', async () => {
  const scene = await shakerScene({
    points: bottle,
    volume: ml(330),
    position: at(0, 0.003),
    closed: false,
  });
  const { world, body } = scene;
  const glass = addGlass(world, { position: at(0.2, 0.003), churn: true }, tumbler);
  const pour = body.pourInto(glass, { volume: ml(200) });
  while (pour.state !== 'done') {
    world.advance(1 / 60);
    expect([body.churning, glass.churning]).toEqual([false, false]);
  }
  expectWithin(glass.volume, ml(200), 0.01);
});

test('tipped while it still churns, it pours on through the hand-over', async () => {
  const scene = await shakerScene({ points: tumbler, volume: ml(150) });
  const { world, body } = scene;
  move(scene, stroke(4, 0.08), 1);
  world.run(0.4);
  body.closed = false;
  const events = catchEvents(world, 'pourstart', 'empty', 'pourend');
  let pouredChurning = 0;
  const tip = (time) =>
    tippedAbout(at(lip.x, HOME.y + lip.y), lip, 60 * ease(time) + 50 * ease(time / 5));
  move(scene, tip, 8, () => {
    if (body.churning) pouredChurning = ml(150) - body.volume;
  });
  expect(pouredChurning).toBeGreaterThan(ml(10));
  expect([body.volume, body.churning]).toEqual([0, false]);
  expect(events.slice(-2).map(({ type }) => type)).toEqual(['empty', 'pourend']);
  expect(imbalance(world.accounts)).toBeLessThan(1e-10);
});

test('a hand lets a shaken drink settle, and then pours its measure', async () => {
  const scene = await shakerScene({ points: bottle, volume: ml(200) });
  const { world, body } = scene;
  const glass = addGlass(world, { position: at(0.2, 0.003) }, tumbler);
  move(scene, stroke(4, 0.08), 1);
  world.run(0.3);
  expect(body.churning).toBe(true);
  body.closed = false;
  const { delivered, spilled } = await finish(world, body.pourInto(glass, { volume: ml(100) }));
  expectWithin(delivered, ml(100), 0.015);
  expect(spilled).toBeLessThan(ml(0.5));
});
