import { fileURLToPath } from 'node:url';
import * as full from 'decant';
import * as lite from 'decant/lite';
import * as three from 'decant/three';
import { Scene } from 'three';
import { expect, onTestFinished, test } from 'vitest';
import { addLiteSolvers, playEverySolver } from '../../support/every-solver.js';
import { setHeroPour } from '../../support/hero.js';
import { at, table, tipped } from '../../support/shapes.js';
import { addGlass, createWorld, expectError, imbalance } from '../../support/worlds.js';

const NAMES_DECANT = /'decant\/lite'.*from 'decant'/;
const GRID = { cells: [8, 8, 8], cellSize: 0.02 };
const ROD = { nodes: [at(0, 1), at(0.1, 1)], rods: [{ from: 0, to: 1 }] };

/** Each adds to a world something that `decant/lite` leaves out. */
const LEFT_OUT = Object.entries({
  smoke: (world) => world.addSmoke(GRID),
  FLIP: (world) => world.addFlipLiquid(GRID),
  particle: (world) => world.addParticleFluid({ spacing: 0.02 }),
  rod: (world) => world.addRodNetwork(ROD),
  churn: (world) => addGlass(world, { volume: 1e-4, churn: true }),
});

async function kept(opening) {
  const world = await opening;
  onTestFinished(() => world.dispose());
  return world;
}

const createLite = (options) => kept(lite.FluidWorld.create({ floor: table, ...options }));
const createBoth = () => Promise.all([createWorld({ floor: table }), createLite()]);
const expectSame = (a, b) => expect(Buffer.compare(a.snapshot(), b.snapshot())).toBe(0);

test('the two editions share every export but FluidWorld, whose worlds are of both', async () => {
  expect({ ...lite, FluidWorld: null }).toEqual({ ...full, FluidWorld: null });
  for (const world of await createBoth()) {
    expect(world).toBeInstanceOf(full.FluidWorld);
    expect(world).toBeInstanceOf(lite.FluidWorld);
    expect(addGlass(world)).toBeInstanceOf(lite.LiquidBody);
  }
  expect({}).not.toBeInstanceOf(lite.FluidWorld);
});

test("create needs no `this`, and keeps to its own edition's module", async () => {
  const [{ create }, { create: createFull }] = [lite.FluidWorld, full.FluidWorld];
  const [small, large] = [await kept(create()), await kept(createFull({ threads: 1 }))];
  expect(large.addSmoke(GRID)).toBeInstanceOf(lite.Smoke);
  expectError(() => small.addSmoke(GRID), 'unsupported', NAMES_DECANT);
});

test('pours, pipes, ice, heat and foam have the same bits, and pass between the editions', async () => {
  const [large, small] = await createBoth();
  for (const world of [large, small]) {
    addLiteSolvers(world);
    playEverySolver(world, 30);
  }
  expectSame(small, large);
  const crossed = [
    await kept(lite.FluidWorld.restore(large.snapshot())),
    await kept(full.FluidWorld.restore(small.snapshot(), { threads: 1 })),
  ];
  for (const world of [large, ...crossed]) playEverySolver(world, 10);
  for (const world of crossed) expectSame(world, large);
});

test('so does a spill on a slope', async () => {
  const [large, small] = await createBoth();
  for (const world of [large, small]) {
    world.addCollider({
      shape: { type: 'box', size: at(1, 0.02, 1) },
      position: at(0, 0.3),
      rotation: tipped(20),
    });
    addGlass(world, { volume: 2e-4, position: at(0, 0.5), rotation: tipped(180) });
    world.run(0.4);
  }
  expect(small.particleFluids.map(({ spilled }) => spilled)).toContain(true);
  expect(imbalance(small.accounts)).toBeLessThan(1e-10);
  expectSame(small, large);
  expectSame(await kept(lite.FluidWorld.restore(large.snapshot())), large);
});

test('a view draws the same moment of a clip between models', async () => {
  const drawn = (await createBoth()).map((world) => {
    const view = new three.FluidView(world);
    new Scene().add(view);
    const { glass } = setHeroPour({ decant: lite, three }, view, { triangles: 2000 });
    world.record({ duration: 3 }).seek(2.8);
    view.update(0);
    expect(glass.volume).toBeGreaterThan(0);
    const points = [];
    view.traverse(({ geometry }) => points.push(geometry?.getAttribute('position')?.array));
    return points.filter(Boolean).map((array) => array.join());
  });
  expect(drawn[0].length).toBeGreaterThan(2);
  expect(drawn[1]).toEqual(drawn[0]);
});

test.each(LEFT_OUT)('asking for %s names decant, and changes nothing', async (_, add) => {
  const world = await createLite();
  const before = world.snapshot();
  expectError(() => add(world), 'unsupported', NAMES_DECANT);
  expect(world.snapshot()).toEqual(before);
});

test.each(LEFT_OUT)('a snapshot with %s opens only once that is gone', async (name, add) => {
  const world = await createWorld({ floor: table });
  const glass = addGlass(world, { volume: 1e-4, position: at(1, 0) });
  const thing = add(world);
  world.run(0.05);
  const refusal = await lite.FluidWorld.restore(world.snapshot()).catch((error) => error);
  expect(refusal).toBeInstanceOf(full.FluidError);
  expect(refusal.code).toBe('invalid-snapshot');
  expect(refusal.message).toMatch(NAMES_DECANT);
  expect(refusal.message).toContain(name);

  world.remove(thing);
  const opened = await kept(lite.FluidWorld.restore(world.snapshot()));
  expect(opened.get(glass.id).volume).toBe(glass.volume);
});

test('what is left out can be read, and there is none of it', async () => {
  const world = await createLite();
  const glass = addGlass(world, { volume: 1e-4, churn: false });
  glass.churn = false;
  expectError(() => Object.assign(glass, { churn: true }), 'unsupported', NAMES_DECANT);
  expect([glass.churn, glass.churning]).toEqual([false, false]);
  const { smokes, flipLiquids, particleFluids, rodNetworks } = world;
  expect([smokes, flipLiquids, particleFluids, rodNetworks].flat()).toEqual([]);
});

test('it runs on one thread, and refuses a count of more', async () => {
  const world = await createLite({ threads: 'auto' });
  expect(world.threads).toBe(1);
  const refusal = { code: 'unsupported', message: expect.stringMatching(NAMES_DECANT) };
  await expect(createLite({ threads: 2 })).rejects.toMatchObject(refusal);
  const restoring = lite.FluidWorld.restore(world.snapshot(), { threads: 2 });
  await expect(restoring).rejects.toMatchObject(refusal);
});

test("wasmUrl finds an edition's own module in a folder, and each refuses the other's", async () => {
  const folder = fileURLToPath(new URL('../../../dist/wasm/', import.meta.url));
  expect(addGlass(await createLite({ wasmUrl: folder })).volume).toBe(0);
  await expect(createLite({ wasmUrl: `${folder}none/` })).rejects.toThrow(/decant-lite\.wasm/);
  await expect(createLite({ wasmUrl: `${folder}decant.wasm` })).rejects.toThrow(/of 'decant'/);
  await expect(createWorld({ wasmUrl: `${folder}decant-lite.wasm` })).rejects.toMatchObject({
    code: 'load-failed',
    message: expect.stringMatching(/decant\/lite.*wasmUrl/),
  });
});
