// Models whose cavity is not the one that was meant, real vessels that look like them, and the cure.
import { ml } from 'decant';
import { BoxGeometry, Mesh, SphereGeometry } from 'three';
import { expect, test } from 'vitest';
import { faceting, lathe, modelStage, walled } from '../../support/meshes.js';
import { cylinder, profile } from '../../support/shapes.js';
import { catchWarnings, createWorld, expectWithin } from '../../support/worlds.js';

async function stage() {
  return { warnings: catchWarnings(), ...modelStage(await createWorld()) };
}

/** A solid cylinder with a flat-floored hole in its top. */
const bored = (radius, height, bore, depth) =>
  lathe(
    profile(
      [0, 0],
      [radius, 0],
      [radius, height],
      [bore, height],
      [bore, height - depth],
      [0, height - depth],
    ),
  );

/** Half a sphere's surface, from its rim at a height down to its pole. */
const bowl = (radius, rim) =>
  Array.from({ length: 13 }, (_, i) => {
    const angle = (i * Math.PI) / 24;
    return { x: radius * Math.cos(angle), y: rim - radius * Math.sin(angle) };
  });

const can = () => bored(0.033, 0.115, 0.027, 0.004);

test.each([
  ['a can', can, /hollow/],
  ['a glass with a false floor', () => bored(0.035, 0.12, 0.033, 0.025), /false floor.*hollow/],
  [
    'a mug that stands on its rim',
    () =>
      lathe(
        profile(
          [0, 0.005],
          [0.03, 0.005],
          [0.03, 0],
          [0.04, 0],
          [0.04, 0.1],
          [0.036, 0.1],
          [0.036, 0.012],
          [0, 0.012],
        ),
      ).rotateX(Math.PI),
    /upside down/,
  ],
  [
    'a mug that leans on its handle',
    () => lathe(walled(cylinder(0.04))).rotateZ(1.35),
    /on its side/,
  ],
])('%s gets a warning that names the cure', async (_, make, cure) => {
  const { add, warnings } = await stage();
  add(make());
  expect(warnings).toEqual([expect.stringMatching(cure)]);
});

test('the warning says how far capacity blew the model up, and its own capacity silences it', async () => {
  const { add, warnings } = await stage();
  const dent = Math.PI * 0.027 ** 2 * 0.004 * faceting(64);
  add(can(), { capacity: dent });
  expect(warnings).toEqual([]);
  add(can(), { capacity: 27 * dent });
  expect(warnings).toEqual([expect.stringMatching(/scaled it by 3\.00.*hollow/)]);
});

test.each([
  [
    'an egg cup on a foot',
    () =>
      lathe([
        ...profile(
          [0, 0],
          [0.022, 0],
          [0.006, 0.012],
          [0.008, 0.025],
          [0.022, 0.04],
          [0.024, 0.06],
        ),
        ...bowl(0.021, 0.06),
      ]),
  ],
  [
    'an egg cup that is turned from a block',
    () => lathe([...profile([0, 0], [0.026, 0], [0.026, 0.05]), ...bowl(0.021, 0.05)]),
  ],
  ['a heavy shot glass', () => bored(0.022, 0.06, 0.018, 0.042)],
  ['an ashtray', () => bored(0.06, 0.03, 0.045, 0.018)],
  ['a mortar', () => lathe([...profile([0, 0], [0.06, 0], [0.06, 0.07]), ...bowl(0.045, 0.07)])],
  ['a saucer', () => lathe(walled(profile([0, 0], [0.04, 0], [0.07, 0.012]), 0.004))],
  [
    'a martini glass',
    () =>
      lathe(
        profile(
          [0, 0],
          [0.04, 0],
          [0.004, 0.006],
          [0.004, 0.1],
          [0.057, 0.16],
          [0.055, 0.16],
          [0, 0.1],
        ),
      ),
  ],
])('%s gets none', async (_, make) => {
  const { add, warnings } = await stage();
  expect(add(make()).capacity).toBeGreaterThan(ml(15));
  expect(warnings).toEqual([]);
});

const WALL = 0.003;
const disc = (radius) => Math.PI * radius ** 2;

test.each([
  ['a can', can, 0.1, disc(0.033 - WALL) * (0.1 - WALL)],
  [
    'a glass with a false floor',
    () => bored(0.035, 0.12, 0.033, 0.025),
    0.09,
    disc(0.035 - WALL) * (0.09 - WALL),
  ],
  [
    'a carton',
    () => new BoxGeometry(0.07, 0.1, 0.05).translate(0, 0.05, 0),
    0.09,
    0.064 * 0.044 * (0.09 - WALL),
  ],
  [
    'a globe',
    () => new SphereGeometry(0.05, 64, 48),
    0,
    (2 / 3) * disc(0.05 - WALL) * (0.05 - WALL),
  ],
])('hollow leaves in %s what its wall does not take', async (_, make, mouthHeight, holds) => {
  const { add, warnings } = await stage();
  const body = add(make(), { hollow: { wallThickness: WALL, mouthHeight } });
  // The wall is found on a grid.
  expectWithin(body.capacity, holds, 0.02);
  expect(warnings).toEqual([]);
});

test('hollow opens a plain jar through its lid', async () => {
  const { add, warnings } = await stage();
  const jar = profile(
    [0, 0],
    [0.035, 0],
    [0.035, 0.08],
    [0.028, 0.088],
    [0.028, 0.091],
    [0.031, 0.091],
    [0.031, 0.1],
    [0, 0.1],
  );
  const body = add(new Mesh(lathe(jar)), { hollow: true });
  // The wall is 3 % of the jar's width. The neck is a seventh of the whole, and is known to a fifth.
  const wall = 0.03 * 0.07;
  expectWithin(body.capacity, disc(0.035 - wall) * (0.08 - wall) + disc(0.03 - wall) * 0.02, 0.04);
  expect([body.mouths.length, body.closed, warnings]).toEqual([1, false, []]);
});

test("hollow: 'auto' hollows what is sealed or only dented, and nothing else", async () => {
  const { warnings, view } = await stage();
  const capacityOf = (geometry, hollow) => view.addVessel(new Mesh(geometry), { hollow }).capacity;
  for (const sealed of [can(), new BoxGeometry(0.06, 0.1, 0.06)]) {
    expect(capacityOf(sealed, 'auto')).toBe(capacityOf(sealed, true));
  }
  const tumbler = bored(0.04, 0.1, 0.03, 0.08);
  expectWithin(capacityOf(tumbler, 'auto'), Math.PI * 0.03 ** 2 * 0.08 * faceting(64), 1e-4);
  expect(warnings).toEqual([]);
});
