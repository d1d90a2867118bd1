// Glasses that look alike share one drawing, and none of them can tell.
import { media, ml } from 'decant';
import { FluidView } from 'decant/three';
import { expect, test } from 'vitest';
import { at, table, tipped } from '../../support/shapes.js';
import { addGlass, createWorld } from '../../support/worlds.js';

/** All that is drawn of a geometry, as plain values. */
function drawn({ index, drawRange, attributes, boundingBox }) {
  const indices = [...index.array.subarray(0, drawRange.count)];
  const count = Math.max(-1, ...indices) + 1;
  const values = Object.entries(attributes).map(([name, { array, itemSize }]) => [
    name,
    [...array.subarray(0, count * itemSize)],
  ]);
  return { indices, values, box: boundingBox.clone() };
}

async function shelf(count) {
  const world = await createWorld({ floor: table });
  const view = new FluidView(world);
  const bodies = Array.from({ length: count }, (_, i) =>
    addGlass(world, { volume: ml(100), position: at(0.2 * i, 0.01) }),
  );
  view.update(1 / 60);
  return { world, view, bodies, geometries: bodies.map((body) => view.geometryOf(body)) };
}

test('resting glasses have geometries of their own, over one set of attributes', async () => {
  const { view, bodies, geometries } = await shelf(20);
  expect(new Set(geometries).size).toBe(20);
  expect(new Set(geometries.map((each) => each.getAttribute('position'))).size).toBe(1);
  expect(view.meshOf(bodies[7]).position.x).toBeCloseTo(1.4, 12);
});

test.each([
  ['is added to', (body) => body.add({ volume: ml(10) })],
  ['changes its drink', (body) => body.setContents([{ medium: media.wine, volume: ml(100) }])],
  ['gets a second layer', (body) => body.add({ medium: media.oil, volume: ml(10) })],
  ['is tipped', (body) => body.place(at(0, 0.02), tipped(5))],
  ['is emptied', (body) => body.setContents([])],
])('one that %s is drawn as if it stood alone, and the rest stay', async (_, change) => {
  const [many, alone] = [await shelf(3), await shelf(1)];
  const before = drawn(many.geometries[1]);
  for (const { view, bodies } of [many, alone]) {
    change(bodies[0]);
    for (let i = 0; i < 3; i++) view.update(1 / 60);
  }
  expect(drawn(many.geometries[0])).toEqual(drawn(alone.geometries[0]));
  expect(drawn(many.geometries[0])).not.toEqual(before);
  expect(drawn(many.geometries[1])).toEqual(before);
});

test('a glass that is removed disposes of no attribute that another draws', async () => {
  const { world, view, bodies, geometries } = await shelf(2);
  const shared = geometries[0].getAttribute('position');
  const disposed = [];
  for (const each of geometries) {
    each.addEventListener('dispose', () => disposed.push(each.getAttribute('position')));
  }
  world.remove(bodies[0]);
  view.update(1 / 60);
  expect(disposed).not.toContain(shared);
  world.remove(bodies[1]);
  view.update(1 / 60);
  expect(disposed).toContain(shared);
});

test('attributes are disposed of through the glass that was rendered, whichever lets go last', async () => {
  const { view, bodies, geometries } = await shelf(2);
  const shared = geometries[0].getAttribute('position');
  const disposed = [];
  // As a renderer does, and only for what is on screen.
  geometries[0].addEventListener('dispose', () => {
    disposed.push(geometries[0].getAttribute('position'));
  });
  for (const body of bodies) body.add({ volume: ml(10) });
  view.update(1 / 60);
  expect(disposed).toEqual([shared]);
});

test("a glass's index rises in version as it stops sharing, which renews a wireframe", async () => {
  const { view, bodies, geometries } = await shelf(2);
  const { version } = geometries[0].index;
  bodies[0].add({ volume: ml(10) });
  view.update(1 / 60);
  expect(geometries[0].index.version).toBeGreaterThan(version);
});
