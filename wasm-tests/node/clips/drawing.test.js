import * as decant from 'decant';
import * as three from 'decant/three';
import { Group, Scene } from 'three';
import { expect, test } from 'vitest';
import { addEverySolver } from '../../support/every-solver.js';
import { setHeroPour } from '../../support/hero.js';
import { at, table } from '../../support/shapes.js';
import { createWorld, expectError } from '../../support/worlds.js';
import { digest, shuffled } from './helpers.js';

const { media, ml } = decant;

async function stage(options) {
  const world = await createWorld({ floor: table });
  const view = new three.FluidView(world, options);
  const scene = new Scene().add(view);
  const add = (name, x, contents) => {
    const object = three.createGlassware(name).translateX(x);
    scene.add(object);
    return [view.addVessel(object, contents), object];
  };
  return { world, view, scene, add };
}

async function hero(options, viewOptions) {
  const set = await stage(viewOptions);
  return { ...set, ...setHeroPour({ decant, three }, set.view, options) };
}

/** The numbers of a geometry that are drawn. */
function inUse({ attributes, index, drawRange, instanceCount }) {
  const corners = index?.array.subarray(0, drawRange.count) ?? [];
  const vertices = corners.reduce((most, corner) => Math.max(most, corner + 1), 0);
  const numbers = Object.values(attributes).map((attribute) => {
    const { array, stride = attribute.itemSize, meshPerAttribute } = attribute.data ?? attribute;
    return array.subarray(0, stride * (meshPerAttribute ? instanceCount : vertices));
  });
  return [corners, ...numbers].map((array) => digest(Float64Array.from(array)));
}

/** The pose and the geometry of all that would be rendered. */
function drawn(scene) {
  const parts = [];
  scene.updateMatrixWorld();
  scene.traverseVisible(({ name, geometry, matrixWorld }) => {
    if (!geometry || geometry.instanceCount === 0) return;
    parts.push([name, ...matrixWorld.elements, ...inUse(geometry)].join());
  });
  return parts.sort();
}

function show({ view, scene }, clip, time) {
  clip.seek(time);
  view.update(0);
  return drawn(scene);
}

test.each([
  ['lathes', undefined],
  ['models of 20,000 triangles', 20_000],
])('the hero between %s is as played, from a clip under 3 MB', async (_, triangles) => {
  const [played, set] = [await hero({ triangles }), await hero({ triangles })];
  const clip = set.world.record({ duration: 10 });
  expect(clip.byteLength).toBeLessThan(3e6);

  played.view.update(0);
  const stateOf = ({ world, view, bottle, glass, ice }) => ({
    bits: digest(world.snapshot()),
    liquid: [bottle, glass, ...world.jets].map((thing) => inUse(view.geometryOf(thing))),
    places: [bottle, ...ice].map((thing) => view.objectOf(thing).position.toArray()),
  });
  // Every seventh frame, which is at every distance from a keyframe.
  const states = [stateOf(played)];
  for (let frame = 1; frame <= 600; frame++) {
    played.view.update(1 / 60);
    if (frame % 7 === 0) states.push(stateOf(played));
  }
  expect(played.glass.volume).toBeGreaterThan(ml(49));
  for (const i of shuffled(states.length)) {
    clip.seek((7 * i) / 60);
    set.view.update(0);
    expect(stateOf(set), `frame ${7 * i}`).toEqual(states[i]);
  }
});

test('what is drawn of a time, bubbles and all, does not depend on the way there', async () => {
  const set = await hero({ medium: 'cola' });
  const clip = set.world.record({ duration: 5 });
  const times = [0, 0.7, 2.013, 2.5, 3.1, 5];
  const first = times.map((time) => show(set, clip, time));
  expect(first[3].filter((part) => part.startsWith('bubbles'))).not.toEqual([]);
  for (const i of [...shuffled(times.length), 0, 3, 3]) {
    for (let frame = 0; frame < 10 * i; frame++) set.view.update(1 / 50);
    expect(show(set, clip, times[i])).toEqual(first[i]);
    set.view.update(0);
    expect(drawn(set.scene)).toEqual(first[i]);
  }
});

test('nor does it with every solver', async () => {
  const set = await stage();
  addEverySolver(set.world, 6);
  const clip = set.world.record({ duration: 0.5 });
  const smoke = () => digest(set.view.textureOf(set.world.smokes[0]).image.data);
  const at = (i) => [...show(set, clip, i / 10), smoke()];
  const first = [0, 1, 2, 3, 4, 5].map(at);
  for (const i of shuffled(6).reverse()) expect(at(i)).toEqual(first[i]);
  expect(new Set(first.map((parts) => parts.at(-1))).size).toBe(6);
});

test('onFrame may move bound objects, or place their bodies', async () => {
  const set = await stage();
  const [moved, movedObject] = set.add('tumbler', 0, { volume: ml(100) });
  const [placed, placedObject] = set.add('tumbler', 0.3, { volume: ml(100) });
  const onFrame = (time) => {
    movedObject.position.z = 0.1 * time;
    placed.place(at(0.3, 0, -0.1 * time));
  };
  const clip = set.world.record({ duration: 1, onFrame });
  for (const time of [0, 0.8, 0.31, 1]) {
    show(set, clip, time);
    const found = [moved, movedObject, placed, placedObject].map(({ position }) => position.z);
    expect(found).toEqual([1, 1, -1, -1].map((way) => expect.closeTo(0.1 * way * time, 12)));
  }
  const updating = () => set.world.record({ duration: 1, onFrame: () => set.view.update(0) });
  expectError(updating, 'invalid-argument', /view.update was called from onFrame/);
});

test('ice that has melted and a glass that has gone come back with their time', async () => {
  const set = await stage();
  const [hot] = set.add('mug', 0, { medium: media.coffee, volume: ml(200), temperature: 360 });
  const [cube] = set.view.addIce(hot, { count: 1, size: 0.006, melts: true });
  const cubeObject = set.view.objectOf(cube);
  const [gone, goneObject] = set.add('shot', 0.3, { volume: ml(20) });
  const onFrame = (time) => time === 1 && set.world.remove(gone);
  const clip = set.world.record({ duration: 60, onFrame, until: () => cube.removed });
  expect(clip.duration).toBeLessThan(60);
  const start = show(set, clip, 0.5);

  show(set, clip, clip.duration);
  expect([cube.removed, cubeObject.visible, goneObject.visible]).toEqual([true, false, false]);
  expect(show(set, clip, 0.5)).toEqual(start);
  expect([set.view.objectOf(cube), set.view.objectOf(gone)]).toEqual([cubeObject, goneObject]);

  show(set, clip, clip.duration);
  set.world.remove(clip);
  set.view.update(0);
  expect(cubeObject.parent).toBeNull();
});

test('a seek wakes a view until that moment is drawn, and reduced motion skips none of it', async () => {
  const set = await hero({}, { reducedMotion: true });
  const clip = set.world.record({ duration: 3 });
  set.view.update(0);
  const events = [];
  for (const type of ['wake', 'sleep']) set.view.addEventListener(type, () => events.push(type));
  clip.seek(2);
  await Promise.resolve();
  expect(events).toEqual(['wake']);
  set.view.update(0);
  expect(events).toEqual(['wake', 'sleep']);
  expect([set.world.time, set.world.sleeping]).toEqual([expect.closeTo(2, 12), false]);
});

test('a tray that the page moves may be moved before a seek or after it', async () => {
  const set = await stage();
  const tray = new Group();
  const glass = three.createGlassware('tumbler').translateX(0.1);
  set.scene.add(tray.add(glass));
  set.view.addVessel(glass, { volume: ml(50) });
  const onFrame = (time) => tray.position.setX(0.1 * time);
  const clip = set.world.record({ duration: 2, onFrame });
  for (const [i, time] of [0, 1, 0.5, 2].entries()) {
    const steps = [() => clip.seek(time), () => onFrame(time)];
    for (const step of i % 2 ? steps : steps.reverse()) step();
    set.view.update(0);
    expect(glass.position.x).toBeCloseTo(0.1, 12);
  }
});

test('an object that was given a new body has its old one again after a seek', async () => {
  const set = await stage();
  const [old, object] = set.add('tumbler', 0, { volume: ml(50) });
  const clip = set.world.record({ duration: 1 });
  const before = show(set, clip, 0.5);
  set.world.remove(old);
  const fresh = set.view.addVessel(object);
  set.view.update(1 / 60);
  expect(set.view.bodyOf(object)).toBe(fresh);
  expect(show(set, clip, 0.5)).toEqual(before);
  expect([set.view.bodyOf(object), fresh.removed]).toEqual([old, true]);
});
