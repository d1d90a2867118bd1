import { FluidError } from 'decant';
import { expect, test } from 'vitest';
import { Lathe } from '../../support/pouring/lathe-gaps.js';
import { layTable } from '../../support/pouring/pour-table.js';
import { expectClean, play } from '../../support/pouring/pours.js';
import { table } from '../../support/shapes.js';
import { catchWarnings, createWorld, imbalance } from '../../support/worlds.js';

const PAIRS = 200;

test(`of ${PAIRS} pairs, each pours cleanly or throws at once, and 95 % pour, in 7 s at the median`, async () => {
  catchWarnings();
  const times = [];
  for (let seed = 1; seed <= PAIRS; seed++) {
    const world = await createWorld({ floor: table });
    const { source, target, standing, volume } = await layTable(world, seed);
    const name = `${seed}: ${source.name} into ${target.name}`;
    const [home, before] = [source.body.position, world.snapshot()];
    let pour;
    try {
      pour = source.body.pourInto(target.body, { volume });
    } catch (error) {
      expect(error, name).toBeInstanceOf(FluidError);
      expect([error.code, Buffer.compare(world.snapshot(), before)]).toEqual([
        'impossible-pour',
        0,
      ]);
      continue;
    }
    const [own, ...others] = [source, ...standing.filter((each) => each !== source)].map(
      ({ body, points }) => points && new Lathe(body, points),
    );
    let [gap, frame] = [Infinity, 0];
    const result = await play(world, source.body, pour, () => {
      if (!own || pour.state === 'pouring' || frame++ % 2) return;
      gap = Math.min(gap, ...others.map((other) => (other ? own.gapTo(other) : Infinity)));
    });
    expectClean(result, name);
    expect(gap, name).toBeGreaterThan(0);
    expect(source.body.position, name).toEqual(home);
    expect(imbalance(world.accounts), name).toBeLessThan(1e-10);
    times.push(result.seconds);
    world.dispose();
  }
  expect(times.length).toBeGreaterThanOrEqual(0.95 * PAIRS);
  expect(times.sort((a, b) => a - b)[times.length >> 1]).toBeLessThan(7);
}, 900_000);
