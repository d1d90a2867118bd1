import { media, ml } from 'decant';
import { createGlassMaterial, FluidView } from 'decant/three';
import { Mesh, MeshBasicMaterial, MeshPhysicalMaterial, ShaderLib } from 'three';
import { expect, test } from 'vitest';
import { at, bottle, table, tipped } from '../../support/shapes.js';
import { addGlass, createWorld, expectError } from '../../support/worlds.js';

/** The uniforms that a thing's shader would be given. */
function uniformsOf(view, thing) {
  const shader = { ...ShaderLib.standard, uniforms: {} };
  view.getObjectByName(`liquid ${thing.id}`).material.onBeforeCompile(shader);
  return shader.uniforms;
}

async function tapOverGlass(medium, contents) {
  const world = await createWorld({ floor: table });
  const view = new FluidView(world);
  const glass = addGlass(world, contents);
  const tap = world.addTap({ position: at(0.01, 0.13), diameter: 0.008, flow: ml(50), medium });
  const play = (seconds) => {
    for (let frame = 0; frame < 30 * seconds; frame++) view.update(1 / 30);
  };
  const bubbles = () => view.getObjectByName('bubbles')?.geometry.instanceCount ?? 0;
  return { world, view, glass, tap, play, bubbles };
}

test('beer keeps its head and fizzes asleep, cola loses its head, and water has neither', async () => {
  const after = async (medium) => {
    const { view, glass, tap, play, bubbles } = await tapOverGlass(medium, {});
    play(2);
    const { liquidHead } = uniformsOf(view, glass);
    const pouring = { head: liquidHead.value, bubbles: bubbles() };
    tap.flow = 0;
    play(12);
    return { pouring, head: liquidHead.value, bubbles: bubbles() };
  };
  const [beer, cola, water] = await Promise.all([media.beer, media.cola, media.water].map(after));
  expect(beer.head).toBeGreaterThan(0.005);
  expect(cola.pouring.head).toBeGreaterThan(0.005);
  expect(cola.head).toBeLessThan(0.001);
  expect(Math.min(beer.bubbles, cola.bubbles, water.pouring.bubbles)).toBeGreaterThan(50);
  expect([water.pouring.head, water.bubbles]).toEqual([0, 0]);
});

test('a drink goes flat so that its view can sleep, and is still under reduced motion', async () => {
  const { view, tap, play, bubbles } = await tapOverGlass(media.beer, { medium: media.beer });
  view.reducedMotion = true;
  play(1);
  expect(bubbles()).toBe(0);
  view.reducedMotion = false;
  tap.flow = 0;
  play(20);
  expect([view.world.sleeping, view.sleeping]).toEqual([true, false]);
  play(40);
  expect([view.sleeping, bubbles()]).toEqual([true, 0]);
});

test('each glug lets go a large bubble at the mouth', async () => {
  const world = await createWorld();
  const view = new FluidView(world);
  addGlass(world, { volume: ml(450), rotation: tipped(180) }, bottle);
  let glugs = 0;
  world.addEventListener('glug', () => glugs++);
  for (let frame = 0; frame < 45; frame++) view.update(1 / 60);
  const { instanceCount, attributes } = view.getObjectByName('bubbles').geometry;
  const large = Array.from({ length: instanceCount }, (_, i) => i).filter(
    (i) => attributes.bubbleDive.getW(i) > 0.007,
  );
  expect(glugs).toBeGreaterThan(2);
  expect(large.map((i) => attributes.bubbleStart.getY(i))).toEqual(
    Array(glugs).fill(expect.closeTo(0.24, 5)),
  );
});

test('dye spreads from where it lands, and none of the detail changes the world', async () => {
  const ink = { ...media.cola, color: 0x0000ff };
  const drawn = await tapOverGlass(ink, { volume: ml(200) });
  const unseen = await tapOverGlass(ink, { volume: ml(200) });
  drawn.play(0.3);
  for (let frame = 0; frame < 9; frame++) unseen.world.advance(1 / 30);
  expect(Buffer.compare(drawn.world.snapshot(), unseen.world.snapshot())).toBe(0);

  const { liquidUnmixed, liquidPlume } = uniformsOf(drawn.view, drawn.glass);
  expect(liquidUnmixed.value.x).toBeGreaterThan(0);
  expect(liquidPlume.value.x).toBeCloseTo(0.01, 3);
  expect(liquidPlume.value.w).toBeLessThan(0.015);
  drawn.tap.flow = 0;
  drawn.play(10);
  expect(liquidUnmixed.value.length()).toBe(0);
});

test('a view draws with the material that it is given, and leaves that to its owner', async () => {
  const world = await createWorld();
  const [mine, other] = [0, 1].map((x) => addGlass(world, { volume: ml(50), position: at(x, 0) }));
  const material = new MeshBasicMaterial();
  material.addEventListener('dispose', () => expect.unreachable());
  const view = new FluidView(world, {
    material: (thing) => (thing === mine ? material : undefined),
  });
  view.update(0);
  const [first, second] = [mine, other].map(({ id }) => view.getObjectByName(`liquid ${id}`));
  expect([first.material, first.children]).toEqual([material, []]);
  expect(second.material).not.toBe(material);
  view.dispose();
  expectError(() => new FluidView(world, { material: 'red' }), 'invalid-argument', /material is/);
  expectError(() => new FluidView(world, { quality: 'low' }), 'invalid-argument', /'standard'/);
});

test('only high quality refracts, and not inside glass that would then hide it', async () => {
  const world = await createWorld();
  const body = addGlass(world, { volume: ml(50) });
  const refracts = (options, glass) => {
    const view = new FluidView(world, options);
    view.bind(body, new Mesh(undefined, glass));
    view.update(0);
    return view.children[0].material.transmission > 0;
  };
  expect(refracts({}, createGlassMaterial())).toBe(false);
  expect(refracts({ quality: 'high' }, createGlassMaterial())).toBe(true);
  expect(refracts({ quality: 'high' }, new MeshPhysicalMaterial({ transmission: 1 }))).toBe(false);
});

test('a view stays awake for steam and for a sinking head, though its world sleeps', async () => {
  const world = await createWorld();
  const view = new FluidView(world);
  const glass = addGlass(world, { medium: media.coffee, volume: ml(200), temperature: 360 });
  const sleepsAfter = (seconds) => {
    for (let frame = 0; frame < 10 * seconds; frame++) view.update(0.1);
    return [world.sleeping, view.sleeping];
  };
  expect(sleepsAfter(2)).toEqual([true, false]);
  glass.temperature = 300;
  expect(sleepsAfter(2)).toEqual([true, true]);
  expect(view.getObjectByName(`steam ${glass.id}`).visible).toBe(false);
  glass.foamHeight = 0.01;
  expect(sleepsAfter(8)).toEqual([true, false]);
  expect(sleepsAfter(20)).toEqual([true, true]);
  world.remove(glass);
  view.update(0);
  expect(view.getObjectByName(`steam ${glass.id}`)).toBeUndefined();
});
