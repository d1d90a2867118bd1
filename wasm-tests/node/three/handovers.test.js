// A vessel passes between a visitor and `pourInto` at any moment, and still ends on the table.
import { FluidError, ml } from 'decant';
import { Box3, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { bar } from '../../support/pouring/controls.js';
import { leastGap } from '../../support/pouring/lathe-gaps.js';
import { expectClean } from '../../support/pouring/pours.js';
import { at, cylinder, random, upright } from '../../support/shapes.js';
import { imbalance, restoreWorld } from '../../support/worlds.js';

function expectAllStanding({ view, camera, lathes }, name = '') {
  for (const { body } of lathes) {
    expect([body.pour, { ...body.rotation }], name).toEqual([null, upright]);
    expect(body.position.y, name).toBeCloseTo(0, 12);
    const object = view.objectOf(body);
    expect(object.position.distanceTo(body.position), name).toBeLessThan(1e-9);
    const { min, max } = new Box3().setFromObject(object);
    for (const corner of [min, max]) {
      expect(Math.abs(corner.project(camera).x), name).toBeLessThan(1);
    }
  }
  expect(leastGap(lathes), name).toBeGreaterThan(0);
}

async function measure({ source, glass, play }) {
  const pour = source.pourInto(glass, { volume: ml(50) });
  play(10);
  expect(pour.state).toBe('done');
  expectClean({ ...(await pour.finished), asked: ml(50) });
}

const middleOf = ({ position, rotation }, height) =>
  new Vector3(0, height, 0).applyQuaternion(rotation).add(position);

test.each([0.5, 1.3, 2.3, 3.3, 4.2])(
  'a bottle that is clicked after %f s of a pour is set down',
  async (time) => {
    const set = await bar();
    const { world, source, glass, canvas, controls, play, point } = set;
    source.pourInto(glass, { volume: ml(50) });
    play(time);
    point('pointerdown', middleOf(source, 0.08));
    expect([controls.body, source.pour]).toEqual([source, null]);
    play(0.1);
    canvas.send('pointerup');
    play(4);
    expectAllStanding(set);
    await measure(set);
    expectAllStanding(set);
    expect(world.accounts.inPuddles).toBeLessThan(ml(0.25));
  },
);

test.each([0, 0.3, 0.8])(
  'a pour that is asked for %f s after letting go is whole',
  async (time) => {
    const set = await bar();
    set.drag(-0.25, 0.2, 0.5);
    set.play(0.5);
    set.canvas.send('pointerup');
    set.play(time);
    await measure(set);
    expectAllStanding(set);
  },
);

test.each([0.6, 2.2])(
  'a glass that is nudged after %f s gets its measure, and nothing climbs',
  async (time) => {
    const set = await bar();
    const { source, glass, lathes, canvas, play, drag } = set;
    const pour = source.pourInto(glass, { volume: ml(100) });
    play(time);
    drag(0.15, 0.055, 0.4, glass);
    canvas.send('pointerup');
    play(12, () => {
      expect(Math.max(source.position.y, glass.position.y)).toBeLessThan(0.2);
      expect(leastGap(lathes)).toBeGreaterThan(0);
    });
    expectClean({ ...(await pour.finished), asked: ml(100) });
    expectAllStanding(set);
  },
);

test('a glass that is grabbed just after the bottle is let go stays by the pointer', async () => {
  const set = await bar();
  const { world, glass, canvas, play, point, drag } = set;
  drag(glass.position.x, 0.12, 0.6);
  play(3);
  canvas.send('pointerup');
  play(0.5);
  point('pointerdown', at(0.125, 0.03));
  play(3, () => expect(new Vector3(0.125).distanceTo(glass.position)).toBeLessThan(0.02));
  canvas.send('pointerup');
  play(2);
  expect(world.accounts.inPuddles).toBe(0);
  expectAllStanding(set);
});

test('a vessel that is dragged off the screen is set down in view', async () => {
  const set = await bar();
  set.drag(-3, 2, 0.5);
  set.play(2);
  set.canvas.send('pointerup');
  set.play(3);
  expect(set.source.position.x).toBeLessThan(-0.25);
  expectAllStanding(set);
});

test('a world that is restored with a vessel in the hand sets it down', async () => {
  const set = await bar();
  set.drag(-0.25, 0.2, 0.5);
  const restored = await restoreWorld(set.world.snapshot());
  set.view.setWorld(restored);
  set.play(3);
  expect(set.controls.body).toBeNull();
  expect(restored.get(set.source.id).position.y).toBeCloseTo(0, 12);
});

const KEYS = [' ', ' ', 'n', 'Escape', 'ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'q', 'e'];

test.each([...Array(Number(process.env.DECANT_EPISODES ?? 16)).keys()])(
  'after grabs, keys and pours at random moments, everything stands, seed %i',
  async (seed) => {
    const next = random(7 + seed ** 2);
    const pick = (list) => list[Math.floor(next() * list.length)];
    const set = await bar();
    const { world, lathes, canvas, add, play, point, press } = set;
    add(cylinder(0.03, 0.14), 0.25).fill = 0.5;
    play(0.1);
    const bodies = lathes.map(({ body }) => body);
    const acts = [
      () => point('pointerdown', middleOf(pick(bodies), 0.05)),
      () => point('pointermove', at(1.2 * (next() - 0.5), 0.5 * next())),
      () => point('pointermove', middleOf(pick(bodies), 0.1)),
      () => canvas.send('pointerup'),
      () => {
        const key = pick(KEYS);
        for (let count = key.length > 6 ? 8 * next() : 1; count > 0; count--) press(key);
      },
      () => pick(bodies).pour?.cancel(),
      () => {
        try {
          pick(bodies).pourInto(pick(bodies), { volume: ml(10 + 40 * next()) });
        } catch (error) {
          expect(error).toBeInstanceOf(FluidError);
        }
      },
    ];
    let [gap, frame] = [Infinity, 0];
    const watch = () => {
      if (frame++ % 4 === 0) gap = Math.min(gap, leastGap(lathes));
      for (const { position } of bodies) expect(position.y).toBeLessThan(0.7);
    };
    for (let act = 0; act < 40; act++) {
      pick(acts)();
      play(pick([0, 0.05, 0.2, 0.5, 1.5]), watch);
    }
    canvas.send('pointerup');
    press('Escape');
    for (let second = 0; second < 40 && bodies.some(({ pour }) => pour); second++) play(1, watch);
    play(8, watch);
    expectAllStanding(set);
    expect(gap).toBeGreaterThan(0);
    expect(imbalance(world.accounts)).toBeLessThan(1e-10);
  },
);
