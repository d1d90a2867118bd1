// Runs in Node and in browsers. It uses no function of Math whose last bit an engine may choose.
import { MeshVessel, media, ml, RevolvedVessel } from 'decant';
import { at, bottle, cylinder, origin, profile } from './shapes.js';

/** Tipped towards +x by twice the angle with this tangent. */
const leaning = (tangent) => ({ x: 0, y: 0, z: -tangent, w: 1 });

const squareFunnel = new MeshVessel(
  {
    positions: [0, 0, 0, -1, 2, -1, 1, 2, -1, 1, 2, 1, -1, 2, 1].map((each) => 0.04 * each),
    indices: [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1],
  },
  { interior: true },
);

const SPOON = at(1, 0.07, 0.04);
const SHAKER = at(0, 0.01, 4);
const DIPPER = { pot: at(0.4, 0, 3), start: at(0.4, 0.035, 3) };
const pyramid = (size) => ({
  type: 'convex',
  positions: [0, -1, 0, -1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1].map((each) => size * each),
});

function addPours(world, lathe) {
  const source = lathe(bottle, 330, at(-0.27, 0.15), { rotation: leaning(0.966) });
  source.add({ medium: media.oliveOil, volume: ml(20), concentrations: { dye: 3 } });
  lathe(cylinder(0.04), 0, origin);
  const jug = lathe(cylinder(), 200, at(0, 0, 0.5));
  jug.pourInto(world.addBody({ shape: squareFunnel, position: at(0.2, 0, 0.5) }), {
    fill: 0.15,
    flow: ml(30),
  });
  world.addTap({ position: at(-0.6, 0.3), diameter: 0.004, flow: ml(20) });
}

function addPlumbing(world, lathe) {
  const [high, low] = [250, 50].map((volume, i) => lathe(cylinder(), volume, at(0.1 * i, 0.1, 1)));
  low.setContents({ medium: media.seaWater, volume: ml(10) });
  low.fill = 0.2;
  const [from, to] = [high, low].map((body) => ({ body, position: origin }));
  world.addPipe({ from, to, diameter: 0.004, length: 0.2 });
  high.addHole({ position: origin, diameter: 0.001, opening: 0 }).dispense(ml(5));
}

function addFloats(world, lathe) {
  const body = lathe(profile([0.03, 0], [0.035, 0.1]), 200, at(0.3, 0));
  for (const y of [0.05, 0.06]) {
    const shape = { type: 'box', size: at(0.02, 0.02, 0.02) };
    world.addFloatingBody({ shape, density: 917, position: at(0.3 + y / 10, y) });
  }
  const rods = [{ from: 0, to: 1, muscle: { amplitude: 0.2, frequency: 2 } }];
  world.addRodNetwork({ nodes: [at(0.29, 0.03), at(0.31, 0.04)], rods, body });
  const hull = world.addBuoyancyVolume({ size: at(2, 1, 1), mass: 500 });
  world.addFloatingBody({ shape: hull, position: at(20, 3.2) }).setWater(3);
}

/** A spoon and a cup in a bowl, and a stream on a model that floats there. */
function addImmersed(world, lathe) {
  lathe(profile([0, 0.004], [0.07, 0.004], [0.07, 0.08], [0.073, 0.08], [0.073, 0]), 700, at(1, 0));
  lathe(cylinder(0.015, 0.04), 0, at(0.96, 0.007));
  world.addCollider({ shape: { type: 'capsule', radius: 0.005, length: 0.1 }, position: SPOON });
  world.addFloatingBody({ shape: pyramid(0.02), density: 500, position: at(1.03, 0.07) });
  world.addTap({ position: at(1.03, 0.15), diameter: 0.004, flow: ml(8) });
}

/** Beer that foams over, syrup that sinks past melting ice, and honey that coats, creeps and coils. */
function addDrinks(world, lathe) {
  lathe(cylinder(), 250, at(0, 0, 2), { medium: media.beer, temperature: 277 }).foamHeight = 0.03;
  lathe(cylinder(), 150, at(0.2, 0, 2), { medium: media.juice, stratify: true });
  const syrup = { medium: media.syrup, temperature: 320, concentrations: { dye: 1 } };
  world.addTap({ ...syrup, position: at(0.185, 0.1, 2), diameter: 0.004, flow: ml(4) });
  const cube = { type: 'box', size: at(0.015, 0.015, 0.015) };
  world.addFloatingBody({ shape: cube, melts: true, position: at(0.215, 0.048, 2) });
  lathe(cylinder(), 120, DIPPER.pot, { medium: media.honey });
  world.addCollider({ shape: { type: 'sphere', radius: 0.01 }, position: DIPPER.start });
  lathe(cylinder(), 20, at(0.6, 0.05, 2), { medium: media.honey }).place(
    at(0.6, 0.05, 2),
    leaning(1),
  );
  world.addTap({ medium: media.honey, position: at(0.8, 0.02, 2), diameter: 0.004, flow: ml(2) });
}

/** An open shaker with ice in it, which throws some of its drink out. */
function addChurning(world, lathe) {
  lathe(cylinder(), 150, SHAKER, { churn: true, concentrations: { dye: 2 } });
  const shape = { type: 'box', size: at(0.02, 0.02, 0.02) };
  world.addFloatingBody({ shape, melts: true, position: { ...SHAKER, y: 0.055 } });
}

function addBulk(world, size) {
  const side = 0.02 * size;
  world.addCollider({ shape: { type: 'sphere', radius: 0.02 }, position: at(2.03, 0.01, 0.03) });
  world
    .addParticleFluid({ spacing: 0.02 })
    .fillBox({ min: at(2, 0.05), max: at(2 + side, 0.05 + side, side) });
  const grid = { cells: [size, size, size], cellSize: 0.02 };
  world
    .addFlipLiquid({ ...grid, origin: at(4, 0) })
    .fillBox({ min: at(4, 0), max: at(4 + side / 2, side / 2, side) });
  world.addFloatingBody({
    shape: pyramid(0.025),
    density: 500,
    position: at(4.04, 0.6 * side, 0.04),
  });
  world
    .addSmoke({ ...grid, origin: at(6, 0), confinement: 3 })
    .addSource({ position: at(6.03, 0.03, 0.03), radius: 0.02, density: 0.01, temperature: 400 });
}

const lathesIn = (world) => (points, milliliters, position, options) =>
  world.addBody({
    shape: new RevolvedVessel(points),
    volume: ml(milliliters),
    position,
    ...options,
  });

/** The parts of the scene below which `decant/lite` can hold. */
export function addLiteSolvers(world) {
  world.defineSolute('dye', { color: 0x0000ff, colorDepth: 0.1 });
  for (const add of [addPours, addPlumbing, addImmersed, addDrinks]) add(world, lathesIn(world));
}

/** Sets every solver to work in a world with a table. From a `size` of 20, threads share it. */
export function addEverySolver(world, size) {
  const lathe = lathesIn(world);
  world.defineSolute('dye', { color: 0x0000ff, colorDepth: 0.1 });
  for (const add of [addPours, addPlumbing, addFloats]) add(world, lathe);
  addBulk(world, size);
  addImmersed(world, lathe);
  addDrinks(world, lathe);
  addChurning(world, lathe);
  for (let i = 0; i < 2 * (size - 4); i++) lathe(cylinder(), 265, at(0.2 * i, 0, -1));
}

/** Rocks the glasses at the back, wags the spoon, lifts the dipper and jolts the shaker. */
export function workEverySolver(world) {
  for (const body of world.bodies.filter(({ position }) => position.z === -1)) {
    body.place(body.position, leaning(0.2 * Math.abs(((world.time + body.id / 7) % 2) - 1)));
  }
  const spoon = world.colliders.find(({ position }) => position.z === SPOON.z);
  spoon?.place({ ...SPOON, x: SPOON.x + 0.06 * Math.abs((world.time % 0.6) - 0.3) });
  const dipper = world.colliders.find(({ position }) => position.z === DIPPER.start.z);
  dipper?.place({ ...DIPPER.start, y: DIPPER.start.y + 0.1 * Math.min(world.time, 0.5) });
  const shaker = world.bodies.find(({ position }) => position.z === SHAKER.z);
  shaker?.place({
    ...SHAKER,
    x: 0.5 * (0.1 - Math.abs((Math.min(world.time, 0.6) % 0.2) - 0.1)),
  });
}

export function playEverySolver(world, frames) {
  for (let frame = 0; frame < frames; frame++) {
    workEverySolver(world);
    // A frame is no whole number of steps.
    world.advance(0.0173);
  }
}
