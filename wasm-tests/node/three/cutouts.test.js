// A drink is not to be seen inside a vessel that stands in it.
import { MeshVessel, media, ml, RevolvedVessel } from 'decant';
import { FluidView } from 'decant/three';
import { Quaternion, Triangle, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { enclosedVolume, trianglesOf } from '../../support/geometry.js';
import { faceting, lathe, trianglesIn, walled } from '../../support/meshes.js';
import { at, cylinder, random, table, tipped } from '../../support/shapes.js';
import { addGlass, createWorld, expectWithin } from '../../support/worlds.js';

const RADIUS = 0.035;
const CUP = cylinder(RADIUS, 0.1);
const SECTION = Math.PI * RADIUS ** 2;
// The cut is made a quarter of a millimetre into the wall, which adds 1.6 % to its area.
const WIDENING = 0.02;

async function bucket() {
  const world = await createWorld({ floor: table });
  const host = addGlass(world, { volume: 0.2 * Math.PI * 0.12 ** 2 }, cylinder(0.12, 0.3));
  return { world, host, view: new FluidView(world) };
}

/** The triangles of a body's liquid, parted by whether they are marked as a cutout. */
function facesOf(view, body) {
  view.update(0);
  const geometry = view.geometryOf(body);
  const faces = { cutout: [], plain: [] };
  for (const [t, corners] of trianglesOf(geometry).entries()) {
    const isCutout = geometry.attributes.liquidTraits.getW(geometry.index.getX(3 * t)) < 0;
    faces[isCutout ? 'cutout' : 'plain'].push(new Triangle(...corners));
  }
  return faces;
}

const cutoutArea = (view, body) =>
  facesOf(view, body).cutout.reduce((sum, face) => sum + face.getArea(), 0);

test.each([
  ['lathe', () => new RevolvedVessel(CUP), 1],
  ['mesh', () => new MeshVessel(trianglesIn(lathe(walled(CUP), 32))), faceting(32)],
])(
  'the surface is cut out across a leaning %s, and the layer stays closed',
  async (_, shape, share) => {
    const { world, host, view } = await bucket();
    world.addBody({ shape: shape(), position: at(0.03, 0.15), rotation: tipped(25) });
    world.run(5);
    const ellipse = (share * SECTION) / Math.cos((25 * Math.PI) / 180);
    expectWithin(cutoutArea(view, host), ellipse, WIDENING);
    // The facets of the bucket hold a fraction of a percent less than it does.
    expectWithin(enclosedVolume(view.geometryOf(host)), host.level * Math.PI * 0.12 ** 2, 0.005);
  },
);

test('each layer is cut by each cup, until that sinks or is taken away', async () => {
  const { world, host, view } = await bucket();
  host.add({ medium: media.oliveOil, volume: ml(700) });
  const cups = [-0.05, 0.05].map((x) => addGlass(world, { position: at(x, 0.15) }, CUP));
  world.run(5);
  expectWithin(cutoutArea(view, host), 4 * SECTION, WIDENING);
  world.remove(cups[0]);
  world.run(5);
  expectWithin(cutoutArea(view, host), 2 * SECTION, WIDENING);
  cups[1].teleport(at(0, 0.01));
  world.run(5);
  expect(cutoutArea(view, host)).toBe(0);
});

test('however a cup is moved about, the cutout is all that is inside it, and no more', async () => {
  const next = random(1);
  const { world, host, view } = await bucket();
  const cup = addGlass(world, { position: at(0, 0.16) }, CUP);
  for (let move = 0; move < 20; move++) {
    cup.place(
      at(0.06 * next() - 0.03, 0.11 + 0.06 * next(), 0.06 * next() - 0.03),
      tipped(40 * next()),
    );
    world.run(0.3);
    const toCup = new Quaternion().copy(cup.rotation).invert();
    const gapOf = (face) => {
      const { x, y, z } = face.getMidpoint(new Vector3()).sub(cup.position).applyQuaternion(toCup);
      return Math.max(Math.hypot(x, z) - RADIUS, -y, y - 0.1);
    };
    const { cutout, plain } = facesOf(view, host);
    // A millimetre is half of its wall.
    expect(Math.min(...plain.map(gapOf)), `move ${move}`).toBeGreaterThan(-0.001);
    expect(Math.max(...cutout.map(gapOf)), `move ${move}`).toBeLessThan(0.001);
  }
});
