import { ml } from 'decant';
import { FluidView, glasswareNames } from 'decant/three';
import { PerspectiveCamera, Scene, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { readOrder } from '../../../web/element/attributes/order.ts';
import { Ware } from '../../../web/element/models/ware.ts';
import { aim } from '../../../web/element/scene/framing.ts';
import { Serving } from '../../../web/element/scene/serving.ts';
import { table } from '../../support/shapes.js';
import { createWorld, finish } from '../../support/worlds.js';

async function serve(attributes) {
  const order = readOrder(new Map(Object.entries(attributes)), () => undefined);
  const world = await createWorld({ floor: table });
  const view = new FluidView(world);
  const [bottle, glass] = await Promise.all(
    ['bottle', 'glass'].map((role) => Ware.load(role, order[role])),
  );
  const serving = await Serving.create(view, new Scene().add(view), order, { bottle, glass });
  return { world, view, serving, objects: [bottle.object, glass.object] };
}

/** How far from the middle of the picture any of them reaches, where its edge is 1. */
function reachOf(objects, camera) {
  const point = new Vector3();
  let reach = 0;
  for (const object of objects) {
    object.updateMatrixWorld();
    const { position } = object.geometry.attributes;
    for (let i = 0; i < position.count; i += 13) {
      point.fromBufferAttribute(position, i).applyMatrix4(object.matrixWorld).project(camera);
      reach = Math.max(reach, Math.abs(point.x), Math.abs(point.y));
    }
  }
  return reach;
}

const BOTTLES = ['whisky-bottle', 'wine-bottle', 'jug', 'shaker', 'beaker'];
const glasses = glasswareNames.filter((name) => !/bottle|jug|shaker/.test(name));

test.each([
  ...glasses.map((glass, i) => ({ bottle: BOTTLES[i % BOTTLES.length], glass })),
  { bottle: 'wine-bottle', glass: 'jug', volume: '660' },
  { bottle: 'shot', glass: 'pint' },
  { bottle: 'mug', glass: 'flute', liquid: 'champagne' },
  { liquid: 'beer', volume: '80%' },
  { liquid: 'cola', ice: '5' },
])('%o pours cleanly, and stays in the picture at any shape', async (attributes) => {
  const { view, serving, objects } = await serve(attributes);
  const cameras = [0.5, 4 / 3, 3].map((aspect) => {
    const camera = new PerspectiveCamera();
    aim(camera, serving.room, aspect);
    return camera;
  });
  const pour = serving.pour();
  const reaches = cameras.map(() => 0);
  while (serving.source.pour) {
    view.update(0.1);
    for (const [i, camera] of cameras.entries()) {
      reaches[i] = Math.max(reaches[i], reachOf(objects, camera));
    }
  }
  expect(Math.max(...reaches)).toBeLessThan(1);
  // Nor is it lost in the middle.
  expect(Math.min(...reaches)).toBeGreaterThan(0.7);
  // As docs/pouring.md promises.
  const { delivered, spilled } = await pour.finished;
  expect(Math.abs(delivered - pour.volume)).toBeLessThan(Math.max(ml(0.5), 0.02 * pour.volume));
  expect(spilled).toBeLessThan(0.005 * delivered);
});

test('measures add up until the glass has no room, and then it starts afresh', async () => {
  const { world, serving } = await serve({ glass: 'shot', volume: '25' });
  const volumes = [];
  for (let i = 0; i < 3; i++) {
    await finish(world, serving.pour());
    volumes.push(Math.round(serving.target.volume / ml(5)) * 5);
  }
  expect(serving.target.capacity).toBeLessThan(ml(75));
  expect(volumes).toEqual([25, 50, 25]);
});

test('a glass that is at its level starts afresh, and the hand that would top it up gives up', async () => {
  const { world, serving } = await serve({ volume: '100%' });
  const { source, target } = serving;
  await finish(world, serving.pour());
  // The bottle's lip dips into so full a glass, and takes the room that was left.
  await finish(world, source.pourInto(target, { fill: 1 }), 15);
  expect(source.pour).toBeNull();
  expect(serving.pour().volume / target.capacity).toBeCloseTo(1, 6);
});

test.each([
  [{ glass: 'shot', volume: '1 l' }, /volume is "1 l"; the glass has room for \d+ ml/],
  [
    { bottle: 'shot', glass: 'pint', volume: '20cl' },
    /volume is "20cl"; the bottle can pour \d+ ml/,
  ],
  [{ glass: 'shot', ice: '100' }, /ice is "100"; the glass has room for \d+\./],
  [{ ice: '6', volume: '1%' }, /volume is "1%"; the ice alone/],
])('%o is refused in the terms of the tag', async (attributes, message) => {
  await expect(serve(attributes)).rejects.toThrow(message);
});
