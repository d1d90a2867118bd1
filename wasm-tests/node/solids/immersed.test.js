import { MeshVessel, media, ml } from 'decant';
import { BoxGeometry, PlaneGeometry, SphereGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { ball, box, ICE_DENSITY } from '../../support/floats.js';
import { faceting, lathe, trianglesIn, walled } from '../../support/meshes.js';
import { at, cylinder, ease, random, table, tipped } from '../../support/shapes.js';
import { validator } from '../../support/validation.js';
import {
  addGlass,
  catchEvents,
  createWorld,
  expectWithin,
  imbalance,
  restoreWorld,
  withoutTension,
} from '../../support/worlds.js';

const validate = validator('Floating things and rods');
const TUMBLER = cylinder(0.035, 0.1);
const SECTION = Math.PI * 0.035 ** 2;
const ballVolume = (radius) => (4 / 3) * Math.PI * radius ** 3;
const meshOf = (geometry) => ({ type: 'mesh', ...trianglesIn(geometry) });

/** Moves a thing smoothly, and checks the accounts in every frame. */
function glide(world, thing, to, seconds, rotation) {
  const from = thing.position;
  for (let frame = 1; frame <= 60 * seconds; frame++) {
    const along = (axis) => from[axis] + (to[axis] - from[axis]) * ease(frame / (60 * seconds));
    thing.place(at(along('x'), along('y'), along('z')), rotation);
    world.advance(1 / 60);
    expect(imbalance(world.accounts)).toBeLessThan(1e-10);
  }
}

async function tumbler(volume, options) {
  const world = await createWorld({ floor: table });
  return { world, glass: addGlass(world, { volume, position: at(0, 0.002), ...options }, TUMBLER) };
}

describe('a collider in a vessel', () => {
  test.each([
    ['ball', ball(0.025), ballVolume(0.025)],
    ['box', box(0.03, 0.04, 0.035), 0.03 * 0.04 * 0.035],
    // So fine a mesh is within 0.5 % of its sphere.
    ['mesh', meshOf(new SphereGeometry(0.025, 64, 48)), ballVolume(0.025)],
  ])('a %s pushed into a full glass spills what it displaces', async (name, shape, volume) => {
    const { world, glass } = await tumbler(ml(400));
    const solid = world.addCollider({ shape, position: at(0, 0.15) });
    world.run(20);
    const before = glass.volume;
    glide(world, solid, at(0, 0.04), 2);
    world.run(20);
    validate.theory(`Spilt by a ${name} in a full glass, m³`, before - glass.volume, volume, 0.03);
  });

  test('the level follows a solid that is added, half drawn out, and removed', async () => {
    const { world, glass } = await tumbler(0.05 * SECTION);
    world.run(2);
    expect(world.sleeping).toBe(true);
    const rise = () => {
      world.run(8);
      return (glass.level - 0.052) * SECTION;
    };
    const post = world.addCollider({ shape: box(0.02, 0.2, 0.02), position: at(0, 0.122) });
    // It is wet to 30 mm over its foot, and to as much again as the level rises.
    expectWithin(rise(), (0.03 * 4e-4) / (1 - 4e-4 / SECTION), 1e-4);
    post.teleport(at(0, 0.137));
    expectWithin(rise(), (0.015 * 4e-4) / (1 - 4e-4 / SECTION), 1e-4);
    world.remove(post);
    expect(rise()).toBeCloseTo(0, 12);
    expect(world.sleeping).toBe(true);
  });

  test('it takes up room beside ice, and moves the centre of the liquid', async () => {
    const { world, glass } = await tumbler(0.06 * SECTION);
    const cube = world.addFloatingBody({
      shape: box(0.015),
      density: ICE_DENSITY,
      position: at(0, 0.06),
    });
    world.addCollider({ shape: ball(0.015), position: at(0.018, 0.02) });
    world.run(30);
    const displaced = ballVolume(0.015) + cube.mass / media.water.density;
    expectWithin((glass.level - 0.062) * SECTION, displaced, 1e-3);
    // The cube drifts, but has under a quarter of the ball's volume.
    const moment = -0.018 * ballVolume(0.015) - cube.position.x * cube.displacedVolume;
    expectWithin(glass.centerOfMass.x, moment / glass.volume, 0.05);
  });

  test('scenery displaces nothing: a tray under the glass, a box beside it, a room round it', async () => {
    const { world, glass } = await tumbler(0.05 * SECTION, { position: at(0, 0.1) });
    world.addCollider({ shape: box(0.25, 0.02, 0.25), position: at(0, 0.0905) });
    world.addCollider({ shape: box(0.05), position: at(0.063, 0.126) });
    world.addCollider({ shape: meshOf(new BoxGeometry(3, 3, 3)) });
    world.run(1);
    expect(glass.level).toBeCloseTo(0.15, 12);
  });

  test('a solid through the wall displaces about what is inside', async () => {
    const { world, glass } = await tumbler(0.06 * SECTION);
    world.addCollider({ shape: box(0.06, 0.01, 0.01), position: at(0.035, 0.03) });
    world.run(2);
    // It is counted in patches 6 mm wide, of the 30 mm that are inside.
    expectWithin((glass.level - 0.062) * SECTION, 0.03 * 1e-4, 0.2);
  });

  test('a quick plunge raises waves and a splash, and a slow one hardly either', async () => {
    const plunge = async (seconds) => {
      const { world, glass } = await tumbler(0.05 * SECTION);
      const splashes = catchEvents(world, 'splash');
      const solid = world.addCollider({ shape: ball(0.012), position: at(0.015, 0.09) });
      glide(world, solid, at(0.015, 0.02), seconds);
      let swing = 0;
      for (let frame = 0; frame < 20; frame++) {
        world.advance(1 / 60);
        const [near, far] = [0.025, -0.025].map((x) => glass.surfaceHeightAt(x, 0));
        swing = Math.max(swing, Math.abs(near - far));
      }
      return { swing, solids: splashes.map((event) => event.solid === solid) };
    };
    const [quick, slow] = [await plunge(0.1), await plunge(4)];
    expect(quick.swing).toBeGreaterThan(1e-3);
    expect(slow.swing).toBeLessThan(0.1 * quick.swing);
    expect([quick.solids, slow.solids]).toEqual([[true], []]);
  });
});

describe('stirring', () => {
  const SPOONS = {
    paddle: box(0.018, 0.12, 0.002),
    'open sheet': meshOf(new PlaneGeometry(0.018, 0.12)),
    rod: { type: 'capsule', radius: 0.004, length: 0.112 },
  };

  /** Circles at 2 Hz, face on, anticlockwise from above if `way` is 1. */
  function stir(world, spoon, way, seconds, afterFrame) {
    for (let frame = 0; frame < 60 * seconds; frame++) {
      const angle = way * 4 * Math.PI * (world.time + 1 / 60);
      const turn = { x: 0, y: Math.sin(angle / 2), z: 0, w: Math.cos(angle / 2) };
      spoon.place(at(0.022 * Math.cos(angle), 0.07, -0.022 * Math.sin(angle)), turn);
      world.advance(1 / 60);
      afterFrame?.();
    }
  }
  const spinOf = (glass) => -glass.sample(at(0.01, 0.01)).velocity.z / 0.01;

  test.each([
    ['paddle', 1],
    ['open sheet', -1],
    ['rod', 1],
  ])('a %s turns the drink its own way, with a dip, until that dies away', async (name, way) => {
    const { world, glass } = await tumbler(0.06 * SECTION, { medium: withoutTension(media.water) });
    const spoon = world.addCollider({ shape: SPOONS[name], position: at(0.022, 0.07) });
    stir(world, spoon, way, 8);
    glide(world, spoon, { ...spoon.position, y: 0.2 }, 0.5);
    world.run(8);
    const spin = way * spinOf(glass);
    expect(spin).toBeGreaterThan(0.3 * 4 * Math.PI);
    expect(spin).toBeLessThan(4 * Math.PI);
    // Newton's bucket. The mean over a second leaves out what is left of the sloshing.
    let [dip, expected] = [0, 0];
    for (let frame = 0; frame < 60; frame++) {
      world.advance(1 / 60);
      const [left, middle, right] = [-0.025, 0, 0.025].map((x) => glass.surfaceHeightAt(x, 0));
      dip += (left + right) / 2 - middle;
      expected += (spinOf(glass) * 0.025) ** 2 / (2 * 9.81);
    }
    expectWithin(dip, expected, 0.15);
    world.run(240);
    expect(world.sleeping).toBe(true);
    expect(glass.volume).toBeCloseTo(0.06 * SECTION, 12);
  });

  test('a cube goes on round after the spoon has left', async () => {
    const { world } = await tumbler(0.06 * SECTION);
    const spoon = world.addCollider({ shape: SPOONS.paddle, position: at(0.022, 0.07) });
    stir(world, spoon, 1, 5);
    glide(world, spoon, { ...spoon.position, y: 0.2 }, 0.3);
    const cube = world.addFloatingBody({
      shape: box(0.012),
      density: ICE_DENSITY,
      position: at(0.02, 0.058),
    });
    let [turned, last] = [0, 0];
    for (let frame = 0; frame < 180; frame++) {
      world.advance(1 / 60);
      const angle = Math.atan2(-cube.position.z, cube.position.x);
      turned += Math.asin(Math.sin(angle - last));
      last = angle;
    }
    expect(turned).toBeGreaterThan(4 * Math.PI);
  });

  test('honey follows the spoon without passing it, and stops with it', async () => {
    const { world, glass } = await tumbler(0.06 * SECTION, { medium: media.honey });
    const spoon = world.addCollider({ shape: SPOONS.paddle, position: at(0.022, 0.07) });
    stir(world, spoon, 1, 2, () => expect(Math.abs(spinOf(glass))).toBeLessThan(4 * Math.PI));
    expect(spinOf(glass)).toBeGreaterThan(0.5);
    world.run(5);
    expect(world.sleeping).toBe(true);
  });

  test('a snapshot taken while stirring goes on with the same bits', async () => {
    const { world } = await tumbler(0.06 * SECTION);
    world.addCollider({ shape: SPOONS.paddle, position: at(0.022, 0.07) });
    world.addFloatingBody({ shape: box(0.012), density: ICE_DENSITY, position: at(-0.01, 0.058) });
    stir(world, world.colliders[0], 1, 1);
    const copy = await restoreWorld(world.snapshot());
    for (const each of [world, copy]) stir(each, each.colliders[0], 1, 1);
    expect(copy.snapshot()).toEqual(world.snapshot());
  });
});

describe('a vessel in a vessel', () => {
  const BUCKET = cylinder(0.12, 0.3);
  const LEVEL = 0.2;

  async function bucket(options) {
    const world = await createWorld({ floor: table });
    const volume = LEVEL * Math.PI * 0.12 ** 2;
    return { world, host: addGlass(world, { volume, ...options }, BUCKET) };
  }
  const modelled = () => new MeshVessel(trianglesIn(lathe(walled(TUMBLER), 32)));

  test.each([
    ['lathe', undefined, 1],
    ['mesh', modelled, faceting(32)],
  ])('a dipped %s scoops a full cup, solutes and all', async (name, shapeOf, share) => {
    const { world, host } = await bucket({ concentrations: { salt: 7 } });
    const position = at(0, 0.35);
    const cup = shapeOf
      ? world.addBody({ shape: shapeOf(), position })
      : addGlass(world, { position }, TUMBLER);
    const received = catchEvents(world, 'receive');
    glide(world, cup, at(0, 0.03), 2);
    world.run(1);
    glide(world, cup, position, 2);
    world.run(3);
    validate.theory(`Scooped by a ${name} cup, m³`, cup.volume, 0.1 * SECTION * share, 0.03);
    expect(cup.concentration('salt')).toBeCloseTo(7, 9);
    expect(received[0]).toMatchObject({ body: cup, source: host });
    expect(imbalance(world.soluteAccounts('salt'))).toBeLessThan(1e-10);
  });

  test('an empty cup held with its rim clear displaces its whole bulk, and stays dry', async () => {
    const { world, host } = await bucket();
    const cup = addGlass(world, { position: at(0, 0.152) }, TUMBLER);
    world.run(5);
    const share = (0.037 / 0.12) ** 2;
    expectWithin(host.level - LEVEL, (0.05 * share) / (1 - share), 1e-3);
    expect(cup.volume).toBe(0);
  });

  test('a cup lowered upside down keeps its air, and a shut one stays dry', async () => {
    const { world } = await bucket();
    const bell = addGlass(world, { position: at(-0.05, 0.45), rotation: tipped(180) }, TUMBLER);
    const jar = addGlass(world, { position: at(0.05, 0.35) }, TUMBLER);
    jar.closed = true;
    glide(world, bell, at(-0.05, 0.13), 1);
    glide(world, jar, at(0.05, 0.03), 1);
    world.run(2);
    expect(bell.volume + jar.volume).toBeLessThan(ml(0.01));
  });

  test('a cup that lies half under fills to the level outside, from either side', async () => {
    const held = [];
    for (const volume of [0, ml(380)]) {
      const { world, host } = await bucket();
      const pose = { position: at(-0.05, LEVEL), rotation: tipped(90) };
      const cup = addGlass(world, { volume, ...pose }, TUMBLER);
      world.run(400);
      expect(cup.level).toBeCloseTo(host.level, 4);
      expect(world.sleeping).toBe(true);
      held.push(cup.volume);
    }
    expect(held[1]).toBeGreaterThan(held[0]);
  });

  test('a glass in a bowl that fills is flooded once the level tops its rim', async () => {
    const { world, host } = await bucket({ volume: ml(3000) });
    const glass = addGlass(world, { position: at(0.05, 0.002) }, TUMBLER);
    const tap = world.addTap({ position: at(-0.06, 0.15), diameter: 0.02, flow: ml(150) });
    while (host.level < 0.099) world.run(0.1);
    expect(glass.volume).toBeLessThan(ml(0.1));
    while (host.level < 0.11) world.run(0.1);
    tap.flow = 0;
    world.run(150);
    expectWithin(glass.volume, 0.1 * SECTION, 1e-3);
    expect(imbalance(world.accounts)).toBeLessThan(1e-10);
    expect(world.sleeping).toBe(true);
    host.take(ml(3000));
    world.run(5);
    expectWithin(glass.volume, 0.1 * SECTION, 1e-3);
  });

  test('a pot with a hole fills through it', async () => {
    const { world, host } = await bucket();
    const pot = addGlass(world, { position: at(0, 0.15) }, TUMBLER);
    pot.addHole({ position: at(0, 0), diameter: 0.01 });
    world.run(15);
    expect(pot.level).toBeCloseTo(host.level, 4);
  });

  test('nothing is lost, whatever is waved about in it', async () => {
    for (let seed = 1; seed <= 3; seed++) {
      const next = random(seed);
      const { world, host } = await bucket({ volume: ml(6000) });
      host.add({ medium: media.oliveOil, volume: ml(1000) });
      const cup = addGlass(world, { position: at(0, 0.3) }, TUMBLER);
      const solid = world.addCollider({ shape: ball(0.02), position: at(0.05, 0.3) });
      world.addFloatingBody({ shape: box(0.03), density: 800, position: at(-0.07, 0.17) });
      for (let move = 0; move < 12; move++) {
        const to = at(0.08 * next() - 0.04, 0.1 + 0.2 * next(), 0.08 * next() - 0.04);
        glide(world, next() < 0.6 ? cup : solid, to, 0.5, tipped(180 * next()));
        expect(cup.volume).toBeLessThan(1.05 * cup.capacity);
      }
    }
  });
});
