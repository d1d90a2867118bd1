// Many puddles are drawn in a few meshes, and look as they would each in its own.
import { media, ml } from 'decant';
import { FluidView } from 'decant/three';
import { expect, test } from 'vitest';
import { trianglesOf } from '../../support/geometry.js';
import { at, table } from '../../support/shapes.js';
import { createWorld } from '../../support/worlds.js';

const SIDE = 7;
const shownIn = (view) => view.children.filter((mesh) => mesh.visible && mesh.name !== 'drops');

/** Every corner of every triangle, with its colour, in an order that does not depend on the meshes. */
function drawn(view) {
  return shownIn(view)
    .flatMap(({ geometry }) =>
      trianglesOf(geometry).map((corners, t) => {
        const tint = geometry.getAttribute('liquidTint').getY(geometry.index.getX(3 * t));
        return [tint, ...corners.flatMap((corner) => corner.toArray())].join();
      }),
    )
    .sort();
}

function expectSame(batched, lone) {
  const [a, b] = [drawn(batched), drawn(lone)];
  expect(a.length).toBe(b.length);
  expect(a.filter((triangle, i) => triangle !== b[i]).slice(0, 3)).toEqual([]);
}

/** Taps in rows have left a puddle each, half of them on a tray. A view with materials never batches. */
async function spill() {
  const world = await createWorld({ floor: table });
  const tray = world.addCollider({
    shape: { type: 'box', size: at(0.5, 0.01, 1) },
    position: at(0.1, 0.005, 0.3),
  });
  const taps = Array.from({ length: SIDE ** 2 }, (_, i) =>
    world.addTap({
      position: at(0.1 * (i % SIDE), 0.02, 0.1 * Math.floor(i / SIDE)),
      medium: i % 2 ? media.wine : media.milk,
      diameter: 0.004,
      flow: ml(3),
    }),
  );
  const views = [new FluidView(world), new FluidView(world, { material: () => undefined })];
  const run = (seconds) => {
    world.run(seconds);
    for (const view of views) view.update(0);
  };
  run(0.5);
  for (const tap of taps) world.remove(tap);
  run(0.2);
  return { world, tray, views, run };
}

test('batches hold the same triangles as lone meshes, as puddles spread, rest and move', async () => {
  const { world, tray, views, run } = await spill();
  expect(shownIn(views[1]).length).toBeGreaterThanOrEqual(SIDE ** 2);
  expect(shownIn(views[0]).length).toBeLessThanOrEqual(26);
  for (const change of [
    () => run(0.1),
    () => run(30),
    () => tray.teleport(at(0.1, 0.105, 0.3)),
    () => views[0].geometryOf(world.puddles.at(-1)),
    () => world.remove(world.puddles.at(-2)),
    () => world.remove(tray),
    () => run(1),
  ]) {
    change();
    run(0);
    expectSame(...views);
  }
});

test('puddles that rest are not sent again while another spreads', async () => {
  const { world, views, run } = await spill();
  run(30);
  world.addTap({ position: at(2, 0.02), diameter: 0.004, flow: ml(3) });
  run(0.5);
  const versions = () =>
    shownIn(views[0])
      .filter(({ name }) => name === 'puddles')
      .map(({ geometry }) => geometry.getAttribute('position').version);
  const before = versions();
  run(0.1);
  expect(versions().map((version, i) => version > before[i])).toEqual([true, false]);
});

test('a view that is given another world keeps none of them', async () => {
  const { views } = await spill();
  views[0].setWorld(await createWorld());
  expect(views[0].children).toEqual([]);
});

test("batches follow a clip's seeks", async () => {
  const { world, views } = await spill();
  const clip = world.record({ duration: 20 });
  for (const time of [20, 0, 19, 0.5]) {
    clip.seek(time);
    for (const view of views) view.update(0);
    expectSame(...views);
  }
});

test('a speck whose geometry was asked for is still drawn only once, with the drops', async () => {
  const world = await createWorld({ floor: table });
  const view = new FluidView(world);
  const tap = world.addTap({ position: at(0, 0.01), diameter: 0.002, flow: ml(0.1) });
  while (world.puddles.length === 0) world.run(0.05);
  world.remove(tap);
  const geometry = view.geometryOf(world.puddles[0]);
  view.update(0);
  expect(geometry.drawRange.count).toBeGreaterThan(0);
  expect(view.meshOf(world.puddles[0]).visible).toBe(false);
  expect(view.getObjectByName('drops').geometry.instanceCount).toBeGreaterThan(0);
});
