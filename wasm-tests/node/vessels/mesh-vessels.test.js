import { MeshVessel, media, ml } from 'decant';
import { CavityHelper } from 'decant/three';
import {
  BoxGeometry,
  BufferAttribute,
  CylinderGeometry,
  Group,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  PlaneGeometry,
  SphereGeometry,
} from 'three';
import { expect, test } from 'vitest';
import { enclosedVolume } from '../../support/geometry.js';
import {
  faceting,
  fillFromAbove,
  fromSoup,
  lathe,
  modelStage,
  scrambled,
  soupOf,
  trianglesIn,
  walled,
} from '../../support/meshes.js';
import { at, bottle, cylinder, profile, random, table, tipped } from '../../support/shapes.js';
import {
  addGlass,
  catchWarnings,
  createWorld,
  expectError,
  expectWithin,
  restoreWorld,
  withoutTension,
} from '../../support/worlds.js';

const goblet = profile([0, 0.01], [0.02, 0.015], [0.04, 0.05], [0.042, 0.08], [0.035, 0.12]);
const tumbler = () => lathe(walled(cylinder()));
const TUMBLER = Math.PI * 0.03 ** 2 * 0.1 * faceting(64);
// Geometries hold float32.
const ROUNDING = 1e-6;

const stage = async (options) => {
  const world = await createWorld(options);
  return { world, ...modelStage(world) };
};

test.each([
  ['sheet', bottle, bottle],
  ['sheet', goblet, goblet],
  ['double wall', bottle, walled(bottle)],
  ['double wall', goblet, walled(goblet)],
])('a lathe read as a %s holds what its profile does at every tilt', async (_, inside, outline) => {
  const { world, add } = await stage();
  const [exact, mesh] = [addGlass(world, {}, inside), add(lathe(outline))];
  for (let degrees = 0; degrees <= 180; degrees += 7.5) {
    const gap = mesh.capacityAt(tipped(degrees)) - exact.capacityAt(tipped(degrees));
    // The polygon's whole shortfall, once for the volume and once for the lip.
    expect(Math.abs(gap), `${degrees}°`).toBeLessThan(2 * (1 - faceting(64)) * exact.capacity);
  }
});

test.each([1, 2, 3])('scrambling and cracks leave the capacity alone, seed %i', async (seed) => {
  const { add } = await stage();
  const clean = add(lathe(walled(bottle), 24)).capacity;
  const mess = scrambled(lathe(walled(bottle), 24), seed);
  expectWithin(add(mess).capacity, clean, ROUNDING);
  const next = random(seed);
  const cracked = soupOf(mess).map((t) => t.map((x) => x + 2e-5 * (next() - 0.5)));
  expectWithin(add(fromSoup(cracked)).capacity, clean, 0.005);
});

test('nested, uneven and mirrored transforms count, and so do the units', async () => {
  const world = await createWorld();
  const { add, scene } = modelStage(world, { unitsPerMeter: 100 });
  const mesh = new Mesh(tumbler());
  mesh.scale.set(-2, 1, 1);
  mesh.rotation.y = 0.7;
  const model = new Group().add(mesh);
  model.scale.set(100, 50, 300);
  const parent = new Group().add(model);
  parent.position.set(100, 200, 0);
  parent.rotation.z = 0.3;
  scene.add(parent);
  const body = add(model, { volume: ml(100) });
  expectWithin(body.capacity, 3 * TUMBLER, ROUNDING);
  expect(body.position.y).toBeCloseTo(2, 9);
});

test('interleaved and quantised attributes are read as they are drawn', async () => {
  const { add } = await stage();
  const geometry = tumbler();
  const { array, count } = geometry.attributes.position;
  const packed = Int16Array.from({ length: 4 * count }, (_, i) =>
    Math.round((32767 * (array[3 * (i >> 2) + (i & 3)] ?? 0)) / 0.125),
  );
  const attribute = new InterleavedBufferAttribute(new InterleavedBuffer(packed, 4), 3, 0, true);
  const mesh = new Mesh(geometry.setAttribute('position', attribute));
  mesh.scale.setScalar(0.125);
  // A step of 4 µm on a radius of 30 mm.
  expectWithin(add(mesh).capacity, TUMBLER, 3e-4);
});

test('an interior may be closed or open at its mouth', async () => {
  const world = await createWorld();
  for (const isOpen of [false, true]) {
    const points = isOpen ? cylinder() : [...cylinder(), { x: 0, y: 0.1 }];
    const shape = new MeshVessel(trianglesIn(lathe(points)), { interior: true });
    const body = world.addBody({ shape });
    expectWithin(body.capacity, TUMBLER, ROUNDING);
    expect([body.closed, body.mouths.length]).toEqual([false, 1]);
  }
});

test('a tank of five slabs that pass through each other is one vessel', async () => {
  const { add } = await stage();
  const slab = (w, h, d, x, y, z) => new Mesh(new BoxGeometry(w, h, d).translate(x, y, z));
  const tank = new Group().add(
    slab(0.23, 0.01, 0.13, 0, -0.005, 0),
    ...[-1, 1].flatMap((side) => [
      slab(0.01, 0.105, 0.124, 0.105 * side, 0.0475, 0),
      slab(0.224, 0.105, 0.01, 0, 0.0475, 0.055 * side),
    ]),
  );
  expectWithin(add(tank).capacity, 0.2 * 0.1 * 0.1, 0.02);
});

test('hollow makes a wall of the thickness asked for, and capacity rescales', async () => {
  const { add } = await stage();
  const solid = () => new CylinderGeometry(0.04, 0.04, 0.1, 64).translate(0, 0.05, 0);
  const hollowed = add(solid(), { hollow: { wallThickness: 0.004, mouthHeight: 0.08 } });
  // The wall is found on a grid.
  expectWithin(hollowed.capacity, Math.PI * 0.036 ** 2 * 0.076, 0.02);

  const mesh = new Mesh(tumbler().scale(50, 50, 50));
  expectWithin(add(mesh, { capacity: ml(200) }).capacity, ml(200), ROUNDING);
  expectWithin(mesh.scale.x, Math.cbrt(ml(200) / TUMBLER) / 50, ROUNDING);
});

test('an opening under the surface flows by Torricelli', async () => {
  const { world, add } = await stage();
  const hole = 0.003;
  const leaky = profile([hole, 0], [0.04, 0], [0.04, 0.2]);
  const body = add(lathe(leaky), { medium: withoutTension(media.water), volume: ml(800) });
  world.run(0.5);
  const [before, high] = [body.volume, body.level];
  world.run(1);
  const speed = Math.sqrt(9.81 * (high + body.level));
  // A sharp orifice passes 0.60 to 0.64 of the ideal flow.
  expectWithin(before - body.volume, 0.62 * Math.PI * hole ** 2 * speed, 0.04);
});

test('what is drawn has the volume of the liquid, and the helper shows the rim', async () => {
  const { view, add } = await stage();
  const body = add(lathe(walled(bottle)), { volume: ml(300) });
  const helper = new CavityHelper(view, body);
  view.update(0.1);
  expectWithin(enclosedVolume(view.geometryOf(body)), ml(300), 0.01);
  const [, rim] = helper.children;
  rim.geometry.computeBoundingBox();
  expect(rim.geometry.boundingBox.min.y).toBeCloseTo(0.24, 6);
});

test('a stream is stopped by a shut lid and by the wall, and let in by an open mouth', async () => {
  const { world, add } = await stage({ floor: table });
  const lid = new Mesh(new CylinderGeometry(0.033, 0.033, 0.004, 32).translate(0, 0.102, 0));
  const jar = new Group().add(new Mesh(tumbler()), Object.assign(lid, { name: 'lid' }));
  jar.position.y = 0.003;
  const body = add(jar, { lid: 'lid' });
  fillFromAbove(world, at(0, 0.11), ml(10));
  expect([body.closed, body.volume]).toEqual([true, 0]);

  body.closed = false;
  world.run(1);
  const fromLid = body.volume;
  const tap = world.addTap({
    position: at(-0.06, 0.06),
    direction: at(1, 0),
    diameter: 0.003,
    flow: ml(10),
  });
  world.run(1);
  world.remove(tap);
  expect(body.volume).toBe(fromLid);
  fillFromAbove(world, at(0, 0.11), ml(10));
  expectWithin(body.volume - fromLid, ml(10), 0.02);
});

test('bodies of one model share its shape, and a snapshot needs no model', async () => {
  const { world, add, view } = await stage({ floor: table });
  const geometry = lathe(walled(bottle));
  const first = new Mesh(geometry);
  first.position.y = 0.1;
  first.quaternion.copy(tipped(100));
  add(first, { volume: ml(300) });
  const oneBody = world.snapshot().length;
  for (let i = 1; i <= 5; i++) add(new Mesh(geometry).translateZ(0.1 * i));
  expect(world.snapshot().length).toBeLessThan(1.2 * oneBody);

  view.update(0.1);
  const restored = await restoreWorld(world.snapshot());
  for (const each of [world, restored]) each.run(0.3);
  expect(world.accounts.inVessels).toBeLessThan(ml(300));
  expect(restored.snapshot()).toEqual(world.snapshot());
});

test('a model that is no vessel names the option to try, and leaves the world alone', async () => {
  const { world, add } = await stage();
  const broken = tumbler();
  broken.attributes.position.setX(5, Number.NaN);
  const huge = tumbler().setIndex(new BufferAttribute(new Uint16Array(3 * 1_200_001), 1));
  expectError(() => add(new SphereGeometry(0.05)), 'invalid-shape', /hollow/);
  expectError(() => add(new PlaneGeometry(0.1, 0.1)), 'invalid-shape', /hollow/);
  expectError(() => add(lathe(cylinder().slice(1))), 'invalid-shape', /interior/);
  expectError(() => add(tumbler().rotateX(Math.PI)), 'invalid-shape', /\+y/);
  expectError(() => add(new Group()), 'invalid-shape', /empty.*ignore/);
  expectError(() => add(broken), 'invalid-shape', /Vertex 5.*ignore/);
  expectError(() => add(huge), 'limit-exceeded', /1200001 triangles.*ignore/);
  expectError(() => add(tumbler(), { capacity: -1 }), 'invalid-argument', /capacity.*-1/);
  const torn = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], indices: [0, 1, 3] };
  expectError(() => new MeshVessel(torn), 'invalid-shape', /indices\[2\] is 3/);
  expect(world.bodies).toEqual([]);
});

test('a capacity that is absurd for the units warns once', async () => {
  const { add } = await stage();
  const warnings = catchWarnings();
  add(tumbler());
  expect(warnings).toEqual([]);
  for (const scale of [100, 100, 0.01]) add(tumbler().scale(scale, scale, scale));
  expect(warnings).toEqual(Array(2).fill(expect.stringMatching(/litres.*capacity/)));
});
