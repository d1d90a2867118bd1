import { MeshVessel, media, ml } from 'decant';
import { FluidView } from 'decant/three';
import {
  Box3,
  BoxGeometry,
  ConeGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  PlaneGeometry,
  Scene,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from 'three';
import { describe, expect, test } from 'vitest';
import { addIce, box, heeled, heelOf, runToRest, vector } from '../../support/floats.js';
import { lathe, trianglesIn, walled } from '../../support/meshes.js';
import { at, bottle, cylinder, ease, random, table, tipped } from '../../support/shapes.js';
import { validator } from '../../support/validation.js';
import {
  addGlass,
  createWorld,
  expectError,
  expectWithin,
  restoreWorld,
} from '../../support/worlds.js';

const validate = validator('Floating things and rods');
const WATER = media.water.density;
const convex = (geometry) => ({ type: 'convex', positions: geometry.attributes.position.array });
const boxOf = (object) => new Box3().setFromObject(object, true);

async function stage(volume = ml(1100), viewOptions = {}) {
  const world = await createWorld({ floor: table });
  const view = new FluidView(world, viewOptions);
  const scene = new Scene().add(view);
  const glass = addGlass(world, { volume, position: at(0, 0.002) }, cylinder(0.06, 0.2));
  const add = (geometry, position, options) => {
    const object = new Mesh(geometry);
    scene.add(object);
    object.position.copy(position);
    return { object, float: view.addFloatingBody(object, options) };
  };
  return { world, view, scene, glass, add };
}

describe('a model', () => {
  // Drafts: a cap of a quarter of a ball, a slab, and a cone whose wet part is similar to it.
  test.each([
    ['ball', new SphereGeometry(0.02, 96, 64), 0.25, 0.6527 * 0.02],
    ['slice', new CylinderGeometry(0.025, 0.025, 0.006, 48), 0.8, 0.0048],
    [
      'plank, far off its origin',
      new BoxGeometry(0.05, 0.015, 0.04).translate(0.2, 0, 0),
      0.6,
      0.009,
    ],
    ['top', new ConeGeometry(0.03, 0.015, 32).rotateX(Math.PI), 0.4, 0.015 * Math.cbrt(0.4)],
  ])('a %s floats at its draft', async (name, geometry, ratio, draft) => {
    const { world, view, glass, add } = await stage();
    geometry.computeBoundingBox();
    const position = geometry.boundingBox.getCenter(new Vector3()).negate().setY(0.125);
    const { object, float } = add(geometry, position, { density: ratio * WATER });
    runToRest(world, 60);
    view.update(0);
    validate.theory(`Draft of a model ${name}, m`, glass.level - boxOf(object).min.y, draft, 0.01);
    expectWithin(float.displacedVolume * WATER, float.mass, 1e-3);
  });

  test('it floats by its hull, at the size and in the units that it is shown', async () => {
    const { view, scene } = await stage(0, { unitsPerMeter: 100 });
    const ring = new Mesh(new TorusGeometry(2, 0.5, 32, 96));
    const parent = new Group().add(ring);
    parent.scale.setScalar(0.5);
    parent.position.set(30, 10, 0);
    ring.rotation.set(0.4, 0.2, 1);
    scene.add(parent).updateMatrixWorld();
    const before = boxOf(ring);
    const float = view.addFloatingBody(ring, { density: 1000 });
    // A disc with a rounded edge, by Pappus's theorem.
    const [R, r] = [0.01, 0.0025];
    const hull = 2 * Math.PI * r * R ** 2 + Math.PI ** 2 * r ** 2 * R + (4 / 3) * Math.PI * r ** 3;
    expectWithin(float.mass, 1000 * hull, 0.01);
    expect(boxOf(ring).min.distanceTo(before.min)).toBeLessThan(1e-9);
    view.update(0.1);
    expectWithin(before.min.y - boxOf(ring).min.y, 100 * 0.5 * 9.81 * 0.01, 0.05);
  });

  test('it has the inertia of its shape, however it was modelled', async () => {
    const world = await createWorld({ gravity: at(0, 0) });
    const turn = heeled(0).set(0.1, 0.3, 0.2, 0.9).normalize();
    const geometry = new BoxGeometry(0.06, 0.02, 0.04, 5, 5, 5).applyQuaternion(turn);
    const shape = convex(geometry.translate(0.1, 0.2, 0.3));
    const bodies = [
      world.addFloatingBody({ shape, density: 500 }),
      world.addFloatingBody({
        shape: box(0.06, 0.02, 0.04),
        density: 500,
        rotation: turn,
        position: at(1, 0),
      }),
    ];
    // The positions are 32-bit floats.
    expect(vector(bodies[0].centerOfMass).distanceTo(at(0.1, 0.2, 0.3))).toBeLessThan(1e-6);
    expect(vector(bodies[0].position).length()).toBeLessThan(1e-12);
    for (const body of bodies) {
      body.applyImpulse(at(0, 1e-3, 2e-3), vector(body.centerOfMass).add(at(0.02, 0.01)));
    }
    const [model, plain] = bodies.map((body) => vector(body.angularVelocity));
    expect(model.distanceTo(plain) / plain.length()).toBeLessThan(1e-4);
  });

  test('any cloud of points comes to rest on the floor, and not in it', async () => {
    for (let seed = 1; seed <= 12; seed++) {
      const next = random(seed);
      const world = await createWorld({ floor: table });
      const sizes = [0, 1, 2].map(() => 0.01 + 0.04 * next());
      // Rounding puts many of the points in the same planes and lines.
      const coordinate = (_, i) => (sizes[i % 3] * Math.round(4 * next())) / 4;
      const positions = Array.from({ length: 3 * (8 + seed * seed) }, coordinate);
      const shape = { type: 'convex', positions };
      const pose = { position: at(0, 0.1), rotation: heeled(360 * next()) };
      const body = world.addFloatingBody({ shape, density: 900, ...pose });
      runToRest(world);
      const heights = Array.from(
        { length: positions.length / 3 },
        (_, i) =>
          new Vector3()
            .fromArray(positions, 3 * i)
            .applyQuaternion(body.rotation)
            .add(body.position).y,
      );
      expect(Math.abs(Math.min(...heights))).toBeLessThan(1e-4);
    }
  });

  test('a slice lies across a rim, and a heap of garnishes settles in a glass', async () => {
    const { world, view, add } = await stage(0);
    addGlass(world, { position: at(0.3, 0.002) }, cylinder(0.015, 0.05));
    const slice = () => new CylinderGeometry(0.024, 0.024, 0.005, 40);
    const lid = add(slice(), at(0.302, 0.07), { density: 900 });
    const heap = [
      slice(),
      new SphereGeometry(0.01),
      slice(),
      new BoxGeometry(0.02, 0.02, 0.02),
    ].map((geometry, i) => add(geometry, at(0.002 * i, 0.03 + 0.03 * i), { density: 900 }));
    addIce(world, 2, { from: 0.16, rise: 0.03 });
    runToRest(world);
    view.update(0);
    expect(boxOf(lid.object).min.y).toBeCloseTo(0.052, 3);
    expect(heelOf(lid.float.rotation)).toBeLessThan(1);
    // A ball's 64 corners stand up to 4 % off its surface, and its faces as far inside.
    for (const { object } of heap) expect(boxOf(object).min.y).toBeGreaterThan(0.002 - 5e-4);
    for (const [i, { float }] of heap.entries()) {
      for (const other of heap.slice(0, i)) {
        expect(vector(float.position).distanceTo(other.float.position)).toBeGreaterThan(0.0048);
      }
    }
  });

  test('a snapshot keeps it, and goes on with the same bits', async () => {
    const { world, add } = await stage();
    add(new SphereGeometry(0.01).scale(1, 1.4, 1).translate(0, 0.02, 0), at(0, 0.15), {
      density: 700,
    });
    world.run(0.2);
    const copy = await restoreWorld(world.snapshot());
    for (const each of [world, copy]) each.run(1);
    expect(copy.snapshot()).toEqual(world.snapshot());
  });

  test('bad ones are refused, and leave the world as it was', async () => {
    const { world, view, add } = await stage();
    const flat = new PlaneGeometry(0.05, 0.05, 4, 4).rotateX(0.3).rotateY(0.7);
    expectError(() => add(flat, at(0, 0), { density: 500 }), 'invalid-shape', /flat/);
    const cube = new Mesh(new BoxGeometry());
    expectError(() => view.addFloatingBody(cube, {}), 'invalid-argument', /density/);
    expectError(() => view.addFloatingBody(cube), 'invalid-argument', /density/);
    expectError(() => view.addFloatingBody(new Group(), { density: 1 }), 'invalid-shape', /empty/);
    const withPoints = (positions) => () =>
      world.addFloatingBody({ shape: { type: 'convex', positions }, density: 500 });
    expectError(withPoints([0, 0, 0]), 'invalid-shape', /four points/);
    expectError(withPoints(new Array(12).fill(1)), 'invalid-shape', /flat/);
    expectError(withPoints(new Array(12).fill(Number.NaN)), 'invalid-argument', /positions\[0\]/);
    expect(world.floatingBodies).toEqual([]);
  });
});

describe('straining', () => {
  const PIVOT = 0.4;
  /** Turns things over about their origins, and holds them there. */
  function turnOver(world, things) {
    for (let frame = 1; frame <= 60 * 14; frame++) {
      for (const thing of things) thing.place(at(0, PIVOT), tipped(165 * ease(frame / 180)));
      world.advance(1 / 60);
    }
  }
  const placed = { volume: ml(200), position: at(0, PIVOT) };
  const iceIn = (world, side) =>
    addIce(world, 3, { side, from: PIVOT + 0.05, rise: 0.03, out: 0.005 });

  test.each([
    ['lathe', 0.024, 3],
    ['mesh', 0.024, 3],
    ['lathe', 0.006, 0],
  ])('the neck of a %s bottle keeps, of three cubes of %s m, %s', async (kind, side, kept) => {
    const world = await createWorld({ floor: table });
    const shape = new MeshVessel(
      trianglesIn(lathe(walled(bottle.slice(2).toSpliced(0, 0, at(0, 0))), 24)),
    );
    const source =
      kind === 'mesh' ? world.addBody({ shape, ...placed }) : addGlass(world, placed, bottle);
    const cubes = iceIn(world, side);
    turnOver(world, [source]);
    expect(source.volume).toBeLessThan(ml(1));
    expect(cubes.filter((cube) => cube.body === source)).toHaveLength(kept);
  });

  test('bars across a shaker let the drink through, and not the ice', async () => {
    const world = await createWorld({ floor: table });
    const shaker = addGlass(world, placed, cylinder(0.04, 0.14));
    const bars = [-0.03, -0.015, 0, 0.015, 0.03].map((z) => {
      const geometry = new BoxGeometry(0.09, 0.001, 0.002).translate(0, 0.141, z);
      return world.addCollider({
        shape: { type: 'mesh', ...trianglesIn(geometry) },
        position: at(0, PIVOT),
      });
    });
    const cubes = iceIn(world, 0.022);
    turnOver(world, [shaker, ...bars]);
    expect(shaker.volume).toBeLessThan(ml(1));
    for (const cube of cubes) expect(cube.body).toBe(shaker);
  });
});
