import { media, ml } from 'decant';
import { createGlassware, FluidView } from 'decant/three';
import { Matrix3, Matrix4, Mesh, Quaternion, Vector3 } from 'three';
import { OBB } from 'three/addons/math/OBB.js';
import { expect, test } from 'vitest';
import { lathe, walled } from '../../support/meshes.js';
import { at, bottle, cylinder, table, tipped } from '../../support/shapes.js';
import {
  addGlass,
  createWorld,
  expectError,
  expectWithin,
  restoreWorld,
} from '../../support/worlds.js';

const ICE_DENSITY = 917;
const RADIUS = 0.04;

async function tumbler(contents, viewOptions) {
  const world = await createWorld({ floor: table });
  const view = new FluidView(world, viewOptions);
  return { world, view, glass: addGlass(world, contents, cylinder(RADIUS)) };
}

const sideOf = (cube) => Math.cbrt(cube.mass / ICE_DENSITY);
const meshesOf = (view) => view.children.filter(({ name }) => name.startsWith('ice'));

function boxOf(cube) {
  const turn = new Matrix4().makeRotationFromQuaternion(new Quaternion().copy(cube.rotation));
  const halfSize = new Vector3().setScalar(sideOf(cube) / 2);
  return new OBB(new Vector3().copy(cube.position), halfSize, new Matrix3().setFromMatrix4(turn));
}

function cornersOf(cube) {
  const { center, halfSize, rotation } = boxOf(cube);
  return Array.from({ length: 8 }, (_, i) =>
    new Vector3(...[1, 2, 4].map((bit) => (i & bit ? 1 : -1)))
      .multiply(halfSize)
      .applyMatrix3(rotation)
      .add(center),
  );
}

function expectApart(cubes) {
  const boxes = cubes.map(boxOf);
  const overlaps = boxes.flatMap((box, i) =>
    boxes.slice(0, i).filter((other) => box.intersectsOBB(other)),
  );
  expect(overlaps).toEqual([]);
}

test.each([
  [0, {}],
  [50, { count: 4 }],
  [300, {}],
  [250, { count: 12 }],
  [250, { count: 1, size: 0.05 }],
])('ice starts inside a glass of %i ml, and spills none of it: %o', async (volume, options) => {
  const { world, view, glass } = await tumbler({ volume: ml(volume) });
  const cubes = view.addIce(glass, options);
  expect(cubes).toHaveLength(options.count ?? 3);
  expect(world.floatingBodies).toEqual(cubes);
  expectApart(cubes);
  for (const { x, y, z } of cubes.flatMap(cornersOf)) {
    expect(Math.hypot(x, z)).toBeLessThan(RADIUS);
    expect(y).toBeGreaterThan(0);
  }
  let fastest = 0;
  for (let frame = 0; frame < 90; frame++) {
    view.update(1 / 60);
    for (const { velocity } of cubes)
      fastest = Math.max(fastest, new Vector3().copy(velocity).length());
  }
  // The speed of a fall through 1 cm.
  expect(fastest).toBeLessThan(0.44);
  expect([glass.volume, world.dropCount]).toEqual([ml(volume), 0]);
  expect(cubes.map((cube) => cube.body)).toEqual(cubes.map(() => glass));
});

// Two cubes side by side need a radius of √5/2 of their side, 31 mm at most. The tumbler has more
// than that over 60 mm of its height, which is two layers.
test.each([24, 25, 26, 27, 28])('four cubes of %i mm fit over a rounded floor', async (side) => {
  const world = await createWorld({ floor: table });
  const view = new FluidView(world);
  const glass = view.addVessel(createGlassware('tumbler'), { volume: ml(150) });
  const cubes = view.addIce(glass, { count: 4, size: side / 1000 });
  expectApart(cubes);
  world.run(3);
  expectWithin(glass.volume, ml(150), 1e-9);
  for (const { position } of cubes) expect(Math.hypot(position.x, position.z)).toBeLessThan(0.03);
});

test('a cube floats with 92 % of it under water, and its mesh follows at its size', async () => {
  const { view, glass } = await tumbler({ volume: ml(300) }, { unitsPerMeter: 100 });
  const [cube] = view.addIce(glass, { count: 1, size: 0.02 });
  for (let frame = 0; frame < 100; frame++) view.update(0.05);
  // It may still bob a little.
  expectWithin(cube.displacedVolume, (0.02 ** 3 * ICE_DENSITY) / media.water.density, 0.01);
  const mesh = view.objectOf(cube);
  expect(mesh.position.y).toBeCloseTo(100 * cube.position.y, 6);
  mesh.geometry.computeBoundingBox();
  expect(mesh.geometry.boundingBox.getSize(new Vector3()).x * mesh.scale.x).toBeCloseTo(2, 5);
});

test('more ice keeps clear of the ice that is there', async () => {
  const { view, glass } = await tumbler({ volume: ml(250) });
  const first = view.addIce(glass);
  view.update(0.1);
  const second = view.addIce(glass);
  for (const cube of first) expectApart([cube, ...second]);
});

test('ice keeps clear of any other floating body', async () => {
  const { world, view, glass } = await tumbler({ volume: ml(250) });
  const [center, radius] = [new Vector3(0.015, 0.045, 0), 0.02];
  world.addFloatingBody({ shape: { type: 'sphere', radius }, density: 800, position: center });
  for (const cube of view.addIce(glass, { count: 5 })) {
    expect(boxOf(cube).intersectsSphere({ center, radius })).toBe(false);
  }
});

test('ice suits a small glass, a model, and a bottle on its side far from the origin', async () => {
  const { world, view } = await tumbler({});
  const model = new Mesh(lathe(walled(cylinder(0.035)), 24)).translateX(1);
  const bodies = [
    addGlass(world, { volume: ml(10), position: at(-1, 0) }, cylinder(0.015, 0.04)),
    view.addVessel(model, { volume: ml(150) }),
    addGlass(world, { volume: ml(60), position: at(900, 1), rotation: tipped(80) }, bottle),
  ];
  for (const body of bodies) {
    const cubes = view.addIce(body);
    world.run(0.5);
    expect(cubes.map((cube) => cube.body)).toEqual([body, body, body]);
  }
});

test('a mesh goes when its cube does, or its view, and stays through a restored world', async () => {
  const { world, view, glass } = await tumbler({ volume: ml(250) });
  const cubes = view.addIce(glass);
  world.remove(cubes[0]);
  view.update(0);
  expect(meshesOf(view)).toHaveLength(2);
  view.setWorld(await restoreWorld(world.snapshot()));
  expect(meshesOf(view)).toHaveLength(2);
  view.dispose();
  expect(view.children).toEqual([]);
});

test('ice that is in a vessel is removed with it', async () => {
  const { world, view, glass } = await tumbler({ volume: ml(250) });
  const [spilt] = view.addIce(glass);
  spilt.teleport(at(1, 0.1));
  view.update(0);
  world.remove(glass);
  view.update(1 / 60);
  expect(world.floatingBodies).toEqual([spilt]);
  expect(meshesOf(view)).toEqual([view.objectOf(spilt)]);
});

test.each([
  [{ count: 1.5 }, /count is 1.5/],
  [{ size: 25 }, /size is 25/],
  [{ size: 0.07 }, /room for 0 of the 3 cubes/],
  [{ count: 40, size: 0.03 }, /room for \d+ of the 40 cubes/],
  [{ melts: true, temperature: -5 }, /kelvins/],
  [{ cubes: 2 }, /unknown option "cubes"/],
])('ice with %o is refused, and nothing changes', async (options, message) => {
  const { world, view, glass } = await tumbler({ volume: ml(200) });
  const before = world.snapshot();
  expectError(() => view.addIce(glass, options), 'invalid-argument', message);
  expect(world.snapshot()).toEqual(before);
  expect(meshesOf(view)).toEqual([]);
});

test('ice needs a body, and room in the world for all its cubes', async () => {
  const { world, view, glass } = await tumbler({});
  const addBall = (x) =>
    world.addFloatingBody({
      shape: { type: 'sphere', radius: 0.01 },
      density: 500,
      position: at(x, 1),
    });
  expectError(() => view.addIce(addBall(0)), 'invalid-argument', /pass a body/);
  for (let x = 1; x < 998; x++) addBall(x);
  const before = world.snapshot();
  expectError(() => view.addIce(glass, { count: 3 }), 'limit-exceeded', /at most 1000/);
  expect(Buffer.compare(world.snapshot(), before)).toBe(0);
  view.addIce(glass, { count: 2 });
  expectError(() => addBall(-1), 'limit-exceeded', /at most 1000/);
});
