// Spouts that are tubes of their own, pushed through a wall with no hole cut for them.
import { ml } from 'decant';
import { CylinderGeometry, Mesh } from 'three';
import { TeapotGeometry } from 'three/addons/geometries/TeapotGeometry.js';
import { expect, test } from 'vitest';
import {
  faceting,
  groupOf,
  lathe,
  modelStage,
  scrambled,
  tube,
  walled,
} from '../../support/meshes.js';
import { at, cylinder, table, tipped } from '../../support/shapes.js';
import {
  addGlass,
  catchWarnings,
  createWorld,
  expectWithin,
  finish,
  imbalance,
  restoreWorld,
} from '../../support/worlds.js';

// Newell's body and spout, up to the spout's tip, at this size. Facets and the cut round the
// spout are each worth up to 1 %.
const TEAPOT = ml(793);
const ABOUT = 0.02;

async function stage() {
  const world = await createWorld({ floor: table });
  return { world, warnings: catchWarnings(), ...modelStage(world) };
}

const teapot = (geometry = new TeapotGeometry(0.05)) => new Mesh(geometry).translateY(0.051);

test.each([
  ['as it comes', () => new TeapotGeometry(0.05), true],
  ['finer', () => new TeapotGeometry(0.05, 18), true],
  ['scrambled', () => scrambled(new TeapotGeometry(0.05), 3), true],
  [
    'with a lid that leaves a gap',
    () => new TeapotGeometry(0.05, 10, true, true, true, false),
    true,
  ],
  ['with no lid', () => new TeapotGeometry(0.05, 10, true, false), false],
])("Three.js's teapot holds 793 ml, %s", async (_, make, hasLid) => {
  const { add, warnings } = await stage();
  const body = add(teapot(make()));
  expectWithin(body.capacity, TEAPOT, ABOUT);
  expect([body.mouths.length, body.closed, warnings]).toEqual([2, hasLid, []]);
  if (hasLid) expect(body.mouths.map((mouth) => mouth.hasLid)).toEqual([true, false]);
});

test('given the capacity that it nearly has, the teapot keeps its size', async () => {
  const { add } = await stage();
  const model = teapot();
  add(model, { capacity: ml(800) });
  expectWithin(model.scale.x, Math.cbrt(ml(800) / TEAPOT), ABOUT / 3);
});

test('the teapot pours a measure from its spout, and a snapshot keeps the spout', async () => {
  const { world, view, add } = await stage();
  const pot = add(teapot(), { volume: ml(600) });
  const cup = addGlass(world, { position: at(0.1, 0.002, 0.25) }, cylinder(0.04, 0.07));
  view.update(0);
  const pour = pot.pourInto(cup, { volume: ml(100) });
  while (cup.volume === 0) world.run(0.1);
  const restored = await restoreWorld(world.snapshot());

  const { delivered, spilled, seconds } = await finish(world, pour);
  expectWithin(delivered, ml(100), 0.02);
  expect(spilled).toBeLessThan(ml(0.5));
  expect(imbalance(world.accounts)).toBeLessThan(1e-10);
  restored.run(seconds);
  expectWithin(restored.get(cup.id).volume, cup.volume, 1e-9);
});

test('tipped away from its spout, the teapot keeps what its lid covers', async () => {
  const { world, view, add } = await stage();
  const pot = add(teapot(), { volume: ml(500) });
  view.unbind(pot);
  pot.teleport(at(0, 0.3), tipped(-70));
  world.run(1);
  expect(pot.volume).toBe(ml(500));
  pot.teleport(at(0, 0.3), tipped(70));
  world.run(1);
  expect(pot.volume).toBeLessThan(ml(480));
});

const POT = cylinder(0.05, 0.12);
const potArea = Math.PI * 0.05 ** 2 * faceting(64);

test.each([
  ['a sheet', POT],
  ['a double wall', walled(POT)],
])('a can that is %s fills to the lip of a spout that is stuck into it', async (_, outline) => {
  const { add } = await stage();
  const spout = tube([at(0.04, 0.03), at(0.07, 0.035), at(0.09, 0.06), at(0.09, 0.09)], 0.006);
  const body = add(groupOf(lathe(outline), spout));
  expect(body.mouths).toHaveLength(2);
  // The spout's 8 cm of bore is 1 % of the whole, and is known to a quarter.
  expectWithin(body.capacity, potArea * 0.09 + Math.PI * 0.006 ** 2 * 0.08, 0.01);
});

test.each([
  ['a straw', () => tube([at(-0.02, 0.005), at(0.01, 0.1), at(0.028, 0.16)], 0.003)],
  [
    'a handle',
    () => tube([at(0.045, 0.1), at(0.08, 0.09), at(0.08, 0.04), at(0.045, 0.03)], 0.005),
  ],
  ['a hook', () => tube([at(0.045, 0.1), at(0.08, 0.095), at(0.085, 0.05)], 0.005)],
  [
    'a solid grip',
    () => new CylinderGeometry(0.006, 0.006, 0.1).rotateZ(-1).translate(0.085, 0.09, 0),
  ],
])('%s is no spout', async (_, make) => {
  const { add } = await stage();
  const body = add(groupOf(lathe(walled(POT)), make()));
  expect(body.mouths).toHaveLength(1);
  // What reaches into the cavity takes up under 1 % of it.
  expectWithin(body.capacity, potArea * 0.12, 0.01);
});
