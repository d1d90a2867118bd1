import { ml, RevolvedVessel } from 'decant';
import { expect } from 'vitest';
import { at } from '../shapes.js';
import { Lathe } from './lathe-gaps.js';
import { latheOf } from './pour-table.js';

/** Stands one of `LATHES`, or a profile, on the table. */
export function stand(world, kind, x, { z = 0, fill = 0, ...options } = {}) {
  const points = typeof kind === 'string' ? latheOf(kind) : kind;
  const shape = new RevolvedVessel(points);
  const body = world.addBody({ shape, position: at(x, 0.002, z), ...options });
  body.fill = fill;
  return new Lathe(body, points);
}

/** Plays a pour to its end at 30 Hz, and adds to its result when liquid first left and when it ended. */
export async function play(world, source, pour, watch = () => undefined) {
  const [start, held] = [world.time, source.volume];
  let first;
  while (!['done', 'cancelled'].includes(pour.state)) {
    expect(world.time - start, 'The pour goes on').toBeLessThan(120);
    world.advance(1 / 30);
    if (source.volume < held) first ??= world.time - start;
    watch();
  }
  return { ...(await pour.finished), asked: pour.volume, first, seconds: world.time - start };
}

/** To 0.5 ml or 2 %, with under 0.5 % spilled. */
export function expectClean({ asked, delivered, spilled, cancelled }, name = '') {
  expect(cancelled, name).toBe(false);
  expect(Math.abs(delivered - asked), name).toBeLessThan(Math.max(ml(0.5), 0.02 * asked));
  expect(spilled, name).toBeLessThan(0.005 * asked);
}
