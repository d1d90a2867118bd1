import { MeshVessel, ml } from 'decant';
import { createGlassMaterial, createGlassware, FluidView } from 'decant/three';
import { BoxGeometry, CylinderGeometry, Mesh, PlaneGeometry, SphereGeometry } from 'three';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { lathe, walled } from '../../support/meshes.js';
import { at, cylinder, table } from '../../support/shapes.js';
import { createWorld } from '../../support/worlds.js';

const cup = (sides = 24) => new Mesh(lathe(walled(cylinder(0.035)), sides));
const skin = () => new Mesh(new CylinderGeometry(0.03, 0.03, 0.1, 16));
const ball = () => new Mesh(new SphereGeometry(0.02, 16, 12));
const trianglesOf = ({ geometry }) => ({
  positions: geometry.attributes.position.array,
  indices: geometry.index?.array,
});
const nextTurn = () => new Promise(setImmediate);

async function createView(options) {
  const world = await createWorld({ floor: table, threads: 1 });
  return { world, view: new FluidView(world, options) };
}

/** Makes the clock gain a millisecond at each look, so that slices are short on any machine. */
function hurryClock() {
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now++);
}

/** Waits until the core has begun on a model, and has yet to finish. */
async function midway(view) {
  const steps = vi.spyOn(view.link.core, 'prepare');
  while (steps.mock.calls.length < 5) await nextTurn();
}

afterEach(() => vi.restoreAllMocks());

test.each([
  ['an index', (geometry) => geometry],
  ['no index', (geometry) => geometry.toNonIndexed()],
])('a model with %s loses no corner between the steps that copy it', async (_, saved) => {
  const { view } = await createView();
  const sides = 24;
  // Its wall has so many rings that its corners take three steps.
  const geometry = saved(new CylinderGeometry(0.03, 0.03, 0.1, sides, 500));
  const body = await view.addVesselAsync(new Mesh(geometry), { interior: true });
  const prism = 0.5 * sides * 0.03 ** 2 * Math.sin((2 * Math.PI) / sides) * 0.1;
  // The corners are 32-bit floats.
  expect(body.capacity / prism).toBeCloseTo(1, 5);
});

test.each([
  ['view', 'addVessel', () => [cup(), { volume: ml(100), capacity: ml(300) }]],
  ['view', 'addVessel', () => [cup().rotateZ(0.1), { interior: true }]],
  ['view', 'addVessel', () => [skin(), { hollow: 'auto', volume: ml(50) }]],
  ['view', 'addVessel', () => [createGlassware('shot'), { volume: ml(20) }]],
  ['view', 'addCollider', () => [cup().translateX(0.1), {}]],
  ['view', 'addFloatingBody', () => [ball().translateY(0.1), { density: 500 }]],
  ['world', 'addBody', () => [{ shape: new MeshVessel(trianglesOf(cup())), volume: ml(100) }]],
  ['world', 'addCollider', () => [{ shape: { type: 'mesh', ...trianglesOf(ball()) } }]],
  [
    'world',
    'addFloatingBody',
    () => [{ shape: { type: 'convex', ...trianglesOf(ball()) }, density: 500 }],
  ],
])('%s.%sAsync gives the same bits as the other form (%#)', async (owner, call, makeArguments) => {
  const [first, second] = [await createView(), await createView()];
  const { id } = first[owner][call](...makeArguments());
  hurryClock();
  expect((await second[owner][`${call}Async`](...makeArguments())).id).toBe(id);
  for (const { view } of [first, second]) view.update(0.05);
  expect(Buffer.compare(first.world.snapshot(), second.world.snapshot())).toBe(0);
});

test.each([
  ['no object', () => [undefined]],
  ['an unknown option', () => [cup(), { volumes: 1 }]],
  ['a bad drink', () => [cup(), { volume: -1 }]],
  ['no cavity', () => [new Mesh(new BoxGeometry())]],
  ['no area', () => [new Mesh(new PlaneGeometry(0, 0))]],
  ['a vertex that is not finite', () => [new Mesh(new PlaneGeometry(Number.NaN, 1))]],
])('%s is rejected as the other form throws it', async (_, makeArguments) => {
  const { world, view } = await createView();
  const thrown = await (async () => view.addVessel(...makeArguments()))().catch((error) => error);
  const { name, code, message } = thrown;
  expect(name).toBe('FluidError');
  await expect(view.addVesselAsync(...makeArguments())).rejects.toMatchObject({ code, message });
  expect(world.bodies).toEqual([]);
  expect((await view.addVesselAsync(cup())).capacity).toBeGreaterThan(0);
});

describe('while a model is pending', () => {
  test('the world is stepped, recorded and sought as if it were not there', async () => {
    const [busy, idle] = [await createView(), await createView()];
    for (const { view } of [busy, idle])
      view.addVessel(cup().rotateZ(1.4).translateX(0.2), { volume: ml(200) });
    hurryClock();
    const pending = busy.view.addVesselAsync(cup(32));
    await midway(busy.view);
    for (const { world, view } of [busy, idle]) {
      view.update(0.1);
      world.record({ duration: 0.2 }).seek(0.1);
    }
    expect(busy.world.accounts.inJets).toBeGreaterThan(0);
    expect(Buffer.compare(busy.world.snapshot(), idle.world.snapshot())).toBe(0);
    expect((await pending).capacity).toBe(idle.view.addVessel(cup(32)).capacity);
  });

  test('its object can be moved and edited, and gives its old shape at its new place', async () => {
    const { view } = await createView();
    const model = cup();
    const pending = view.addVesselAsync(model);
    model.geometry.scale(2, 2, 2);
    model.position.set(1, 2, 3);
    const body = await pending;
    expect(body.position).toEqual(at(1, 2, 3));
    expect(body.capacity).toBe(view.addVessel(cup()).capacity);
  });

  test('its object can be scaled away', async () => {
    const { view } = await createView();
    const model = cup().translateX(0.5);
    const pending = view.addVesselAsync(model);
    model.scale.setScalar(0);
    expect((await pending).position).toEqual(at(0.5, 0, 0));
  });

  test('others join in the order of the calls, and one that fails holds up none', async () => {
    const { view } = await createView();
    hurryClock();
    const models = [cup(64), new Mesh(new BoxGeometry()), createGlassware('shot'), cup(64)];
    const outcomes = await Promise.allSettled(models.map((model) => view.addVesselAsync(model)));
    const [first, failed, second, third] = outcomes.map(({ value, reason }) => value ?? reason);
    expect(failed.code).toBe('invalid-shape');
    expect([second.id, third.id]).toEqual([first.id + 1, first.id + 2]);
    expect(view.link.core.shapeKey(third.id)).toBe(view.link.core.shapeKey(first.id));
  });

  test.each([
    ['the view is disposed', ({ view }) => view.dispose(), { code: 'disposed' }],
    ['the view has another world', ({ view, other }) => view.setWorld(other), { code: 'removed' }],
    ['the signal aborts', ({ controller }) => controller.abort(), { name: 'AbortError' }],
  ])('if %s, it rejects and nothing is changed', async (_, interrupt, error) => {
    const { world, view } = await createView();
    const [other, controller, model] = [await createWorld(), new AbortController(), cup()];
    const ends = vi.spyOn(view.link.core, 'endPreparation');
    hurryClock();
    const pending = view.addVesselAsync(model, { capacity: ml(900), signal: controller.signal });
    await midway(view);
    interrupt({ view, other, controller });
    await expect(pending).rejects.toMatchObject(error);
    expect(model.scale.x).toBe(1);
    expect(other.bodies).toEqual([]);
    expect(world.bodies).toEqual([]);
    expect(ends).toHaveBeenCalledOnce();
  });

  test('if the world is disposed, it rejects, and so does one that was waiting', async () => {
    const { world, view } = await createView();
    hurryClock();
    const outcomes = Promise.allSettled([
      view.addVesselAsync(cup()),
      view.addColliderAsync(ball()),
    ]);
    await midway(view);
    world.dispose();
    expect((await outcomes).map(({ reason }) => reason.code)).toEqual(['disposed', 'disposed']);
  });
});

test('a signal has to be one', async () => {
  const { view } = await createView();
  await expect(view.addVesselAsync(cup(), { signal: new AbortController() })).rejects.toThrow(
    /signal is an instance of AbortController/,
  );
});

test('a call from a recording adds its body afterwards, and only once', async () => {
  const { world, view } = await createView();
  let pending;
  const onFrame = () => {
    pending ??= view.addVesselAsync(cup());
  };
  const clip = world.record({ duration: 0.1, onFrame });
  clip.seek(0.1);
  expect(world.bodies).toEqual([]);
  const body = await pending;
  expect(world.bodies).toEqual([body]);
});

test('models that are added in a recording come back at each seek', async () => {
  const { world } = await createView();
  const onFrame = (time) => {
    if (time < 0.05 || world.colliders.length > 0) return;
    world.addBody({ shape: new MeshVessel(trianglesOf(cup())) });
    world.addCollider({ shape: { type: 'mesh', ...trianglesOf(ball()) } });
  };
  const clip = world.record({ duration: 0.1, onFrame });
  const counts = [0.1, 0, 0.09].map((time) => {
    clip.seek(time);
    return world.bodies.length + world.colliders.length;
  });
  expect(counts).toEqual([2, 0, 2]);
});

test('a traced view makes a glass wall once, and lets it go with its last body', async () => {
  const { world, view } = await createView({ quality: 'traced' });
  const walls = vi.spyOn(view.link.core, 'readWall');
  const model = Object.assign(cup(), { material: createGlassMaterial() });
  const bodies = [await view.addVesselAsync(model), await view.addVesselAsync(model.clone())];
  expect(walls).toHaveBeenCalledOnce();
  for (const body of bodies) world.remove(body);
  for (let frame = 0; frame < 2; frame++) view.update(0);
  await view.addVesselAsync(model);
  expect(walls).toHaveBeenCalledTimes(2);
});

test('options are read at the call, so their objects can be used again', async () => {
  const { view } = await createView();
  const [concentrations, velocity] = [{ dye: 0 }, at(0, 0)];
  const pending = [1, 2].map((value) => {
    concentrations.dye = velocity.x = value;
    return Promise.all([
      view.addVesselAsync(cup().translateX(value), { volume: ml(50), concentrations }),
      view.addFloatingBodyAsync(ball(), { density: 500, velocity }),
    ]);
  });
  const added = await Promise.all(pending);
  expect(added.map(([body]) => body.concentration('dye'))).toEqual([1, 2]);
  expect(added.map(([, float]) => float.velocity.x)).toEqual([1, 2]);
});

test('two calls that are pending for one model grow it to their capacity once', async () => {
  const [views, once, twice] = [[await createView(), await createView()], cup(), cup()];
  const options = { capacity: ml(2000) };
  (await createView()).view.addVessel(once, options);
  await Promise.all(views.map(({ view }) => view.addVesselAsync(twice, options)));
  expect(once.scale.x).toBeGreaterThan(1.5);
  expect(twice.scale.x).toBeCloseTo(once.scale.x, 12);
});
