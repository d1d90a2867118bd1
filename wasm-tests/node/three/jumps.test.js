import { ml } from 'decant';
import { FluidView } from 'decant/three';
import { Group, Mesh, Object3D, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { lathe, walled } from '../../support/meshes.js';
import { at, cylinder, table } from '../../support/shapes.js';
import { addGlass, createWorld, expectError } from '../../support/worlds.js';

// Nine tenths of the glass.
const VOLUME = ml(346);

/** A glass in the hand of a headset's rig. */
async function inHand(rate = 90, hand = new Mesh(lathe(walled(cylinder(0.035))))) {
  const world = await createWorld({ floor: table });
  const view = new FluidView(world);
  const rig = new Group().add(hand);
  hand.position.set(0, 1, -0.4);
  const glass = addGlass(world, { volume: VOLUME }, cylinder(0.035));
  view.bind(glass, hand);
  let time = 0;
  const play = (seconds, act = () => undefined) => {
    for (let frame = 0; frame < Math.round(seconds * rate); frame++) {
      time += 1 / rate;
      act(time);
      view.update(1 / rate);
    }
  };
  play(0.5);
  return { world, view, rig, hand, glass, play };
}

/** How far the surface is from level, at a point halfway to the wall, m. */
function swell(glass) {
  const { x, z } = glass.position;
  return Math.abs(glass.surfaceHeightAt(x + 0.017, z) - glass.surfaceHeightAt(x - 0.017, z));
}

const jumps = {
  'jump of 3 m': (rig) => rig.translateX(3),
  'step up of 0.5 m': (rig) => rig.translateY(0.5),
  'snap turn of 45°': (rig) => rig.rotateY(Math.PI / 4),
  'snap turn of 30°': (rig) => rig.rotateY(Math.PI / 6),
};

for (const [name, jump] of Object.entries(jumps)) {
  test.each([60, 90, 144])(`a ${name} at %i Hz spills nothing`, async (rate) => {
    for (const hand of [undefined, new Object3D()]) {
      const set = await inHand(rate, hand);
      jump(set.rig);
      set.play(0.1);
      expect(swell(set.glass)).toBeLessThan(1e-9);
      set.play(1);
      expect(set.glass.volume).toBe(VOLUME);
      const reached = set.hand.getWorldPosition(new Vector3());
      expect(reached.distanceTo(set.glass.position)).toBeLessThan(1e-9);
    }
  });
}

test('a rig that jumps while it walks neither stops nor starts the glass', async () => {
  const { view, rig, glass, play } = await inHand();
  glass.take(ml(30));
  const [cube] = view.addIce(glass, { count: 1, size: 0.02 });
  let speed = 0;
  const walk = () => {
    speed = Math.min(speed + 0.25 / 90, 1.5);
    rig.translateX(speed / 90);
  };
  play(12, walk);
  const { volume } = glass;
  rig.translateZ(5);
  // A stop from 1.5 m/s would throw it out. What is left of setting off is under 1 mm.
  play(1, () => {
    walk();
    expect(swell(glass)).toBeLessThan(0.001);
  });
  expect([glass.volume, cube.body]).toEqual([volume, glass]);
});

test.each([30, 60, 144])('a shake of ±15 cm at 6 Hz is felt at %i Hz', async (rate) => {
  const { hand, glass, play } = await inHand(rate);
  play(2, (time) => hand.position.setX(0.15 * Math.sin(12 * Math.PI * (time - 0.5))));
  expect(glass.volume).toBeLessThan(0.5 * VOLUME);
});

test('a glass that is swept up to speed and stopped dead throws its liquid out', async () => {
  const { rig, glass, play } = await inHand();
  glass.closed = true;
  play(3, (time) => rig.translateX((2 * (time - 0.5)) / 90));
  glass.closed = false;
  play(1);
  expect(glass.volume).toBeLessThan(0.9 * VOLUME);
});

test('teleport makes a jump of a move that a hand could have made', async () => {
  const spilled = [];
  for (const isJump of [false, true]) {
    const { view, hand, glass, play } = await inHand();
    hand.translateX(0.04);
    if (isJump) view.teleport(glass);
    play(1);
    spilled.push(glass.volume < VOLUME);
  }
  expect(spilled).toEqual([true, false]);
});

test('teleport takes a vessel back from a pour, and needs a bound object', async () => {
  const { world, view, hand, glass, play } = await inHand();
  const target = addGlass(world, { position: at(0.3, 1, -0.4) });
  const pour = glass.pourInto(target, { volume: ml(50) });
  play(0.5);
  hand.position.set(2, 1, 0);
  hand.quaternion.identity();
  view.teleport(glass);
  play(0.1);
  expect(await pour.finished).toMatchObject({ cancelled: true, delivered: 0 });
  expect({ ...glass.position }).toEqual(at(2, 1));
  expectError(() => view.teleport(target), 'invalid-argument', /no bound object/);
});
