import { ml } from 'decant';
import { expect, test } from 'vitest';
import { at, cylinder, random, tipped } from '../../support/shapes.js';
import { addGlass, createWorld } from '../../support/worlds.js';

const G = 9.81;

/** Swings a tumbler round, mouth to the centre, and takes its lid off at full speed. */
async function keptInSwing(radius, pull, rate, shake = () => 0) {
  const world = await createWorld();
  const glass = addGlass(world, { volume: ml(200), position: at(0, -radius) }, cylinder(0.035));
  const speed = Math.sqrt((pull * G) / radius);
  let angle = 0;
  for (let frame = 1; frame <= 12 * rate; frame++) {
    glass.closed = frame < 7 * rate;
    angle += (speed * Math.min(frame / (3 * rate), 1)) / rate;
    const position = at(radius * Math.sin(angle) + shake(), -radius * Math.cos(angle) + shake());
    glass.place(position, tipped((-180 * (angle + 10 * shake())) / Math.PI));
    world.advance(1 / rate);
  }
  return glass.volume / ml(200);
}

// The felt gravity leans at most asin(1 / pull) from the glass's axis, and it takes 54° to spill.
test.each([
  [0.8, 2, 60],
  [0.8, 5, 60],
  [0.3, 4, 60],
  [0.5, 3, 30],
  [0.25, 5, 144],
])('a glass swung on %s m at %s g keeps its water, at %s Hz', async (radius, pull, rate) => {
  expect(await keptInSwing(radius, pull, rate)).toBeGreaterThan(0.99);
});

test('it does so with the jitter of a tracked hand', async () => {
  const next = random(3);
  expect(await keptInSwing(0.6, 3, 90, () => 1e-3 * (next() - 0.5))).toBeGreaterThan(0.99);
});

test('a swing too slow to hold the water over the top loses it', async () => {
  expect(await keptInSwing(0.8, 0.6, 60)).toBeLessThan(0.05);
});
