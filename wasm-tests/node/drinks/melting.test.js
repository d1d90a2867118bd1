import { media, ml } from 'decant';
import { FluidView } from 'decant/three';
import { BoxGeometry, Mesh } from 'three';
import { expect, test } from 'vitest';
import { addCube, addTumbler, celsius, heatImbalance, stir } from '../../support/drinks.js';
import { at, cylinder, table } from '../../support/shapes.js';
import { validator } from '../../support/validation.js';
import {
  addGlass,
  catchEvents,
  createWorld,
  expectError,
  expectWithin,
  imbalance,
} from '../../support/worlds.js';

const { data, theory } = validator('Drinks');
const gramsOfWater = (grams) => ({ volume: grams / 998_200, heatTransfer: 0 });
const ball = { type: 'sphere', radius: 0.015 };

function runUntil(world, isOver, longest) {
  while (!isOver() && world.time < longest) world.run(2);
}

test('30 g of ice at -18 °C leaves 200 g of water at 5.83 °C', async () => {
  const world = await createWorld({ step: 1 / 60 });
  const glass = addTumbler(world, gramsOfWater(200));
  const ice = addCube(world, 30, at(0, 0.045), { temperature: celsius(-18) });
  const events = catchEvents(world, 'melt');
  runUntil(world, () => world.sleeping, 5000);
  theory('Water after ice has melted in it, °C', glass.temperature - 273.15, 5.83, 0.002);
  expectWithin(glass.mass, 0.23, 1e-12);
  expect(events).toMatchObject([{ type: 'melt', body: glass }]);
  expect([events[0].solid === ice, ice.removed, world.sleeping]).toEqual([true, true, true]);
  expect(imbalance(world.accounts)).toBeLessThan(1e-10);
  expect(heatImbalance(world)).toBeLessThan(1e-9);
});

test('with too much ice the water ends at 0 °C, and the rest of the ice stays', async () => {
  const world = await createWorld({ step: 1 / 60 });
  const glass = addTumbler(world, { ...gramsOfWater(100), temperature: celsius(15) });
  const ice = addCube(world, 50, at(0, 0.025), { temperature: celsius(-18) });
  runUntil(world, () => world.sleeping, 20_000);
  expect(Math.abs(glass.temperature - 273.15)).toBeLessThan(0.01);
  expectWithin(0.05 - ice.mass, (0.1 * 4180 * 15 - 0.05 * 2060 * 18) / 333_550, 0.001);
  expect([ice.temperature, world.sleeping]).toEqual([273.15, true]);
});

test('a 30 mm ball lasts about six minutes in plenty of still water', async () => {
  const world = await createWorld({ step: 1 / 60 });
  addGlass(world, { volume: 0.03, heatTransfer: 0 }, cylinder(0.2, 0.3));
  const ice = world.addFloatingBody({ shape: ball, melts: true, position: at(0, 0.226) });
  runUntil(world, () => ice.removed, 900);
  // The figure is rounded to a minute, and is for a ball that is held right under.
  theory('Life of a 30 mm ball of ice in still water, s', world.time, 360, 0.2);
});

test.each([
  [60, 5],
  [90, 8],
])(
  '%i ml of spirit stirred with %i cubes goes below zero, and gains about 45 %',
  async (milliliters, count) => {
    const world = await createWorld();
    const glass = addGlass(
      world,
      { medium: media.whisky, volume: ml(milliliters) },
      cylinder(0.042, 0.14),
    );
    new FluidView(world).addIce(glass, { count, size: 0.025, melts: true });
    stir(world, 45, 2, 0.032);
    expect(glass.temperature).toBeLessThan(celsius(-5));
    const dilution = glass.volume / ml(milliliters) - 1;
    data(`Water that stirring adds to ${milliliters} ml of spirit (Arnold)`, dilution, 0.45, 0.22);
    expectWithin(glass.layers[0].medium.alcohol, 0.4 / (1 + dilution), 1e-9);
  },
);

test('stirring melts it faster', async () => {
  const melted = [];
  for (const turns of [0, 2]) {
    const world = await createWorld();
    addTumbler(world, { volume: ml(250) });
    const ice = addCube(world, 8, at(0, 0.057));
    stir(world, 10, turns, 0.028);
    melted.push(0.008 - ice.mass);
  }
  // At 0.2 m/s the forced Nusselt number is 62, and the still one is 20.
  expect(melted[1] / melted[0]).toBeGreaterThan(2);
  expect(melted[1] / melted[0]).toBeLessThan(5);
});

test('floating ice leaves the level where it was, and keeps its draft', async () => {
  const world = await createWorld({ step: 1 / 120 });
  const glass = addTumbler(world, { volume: ml(200), temperature: celsius(60) });
  const ice = addCube(world, 15, at(0, 0.046));
  world.run(3);
  const { level } = glass;
  runUntil(world, () => ice.scale < 0.6, 300);
  expectWithin(ice.displacedVolume * 998.2, ice.mass, 0.02);
  runUntil(world, () => ice.removed, 600);
  expect(Math.abs(glass.level - level)).toBeLessThan(1e-4);
});

test('in oil its water sinks, and in an empty glass or on the table the air melts it', async () => {
  const world = await createWorld({ floor: table, airTemperature: 310, step: 1 / 120 });
  const oil = addTumbler(world, { medium: media.oliveOil, volume: ml(150) });
  const empty = addTumbler(world, { position: at(0.2, 0) });
  const cubes = [0, 0.2, 0.4].map((x) => addCube(world, 8, at(x, 0.011)));
  world.run(200);
  expect(oil.layers.map(({ medium }) => medium.name)).toEqual(['water', 'oliveOil']);
  expect(oil.layers[1].temperature).toBeLessThan(293);
  expect(empty.volume).toBeGreaterThan(0);
  // 11 W/m²K on six faces of 20.6 mm, 37 K warmer, for 200 s. It shrinks a little, and drips.
  expectWithin(0.008 - cubes[2].mass, (11 * 6 * 0.0206 ** 2 * 36.85 * 200) / 333_550, 0.12);
  expect(world.accounts.inPuddles).toBeGreaterThan(0);
  expect(imbalance(world.accounts)).toBeLessThan(1e-10);
  expect(heatImbalance(world)).toBeLessThan(1e-9);
});

test('it melts in a FLIP liquid, and chills that', async () => {
  const world = await createWorld();
  const tank = world.addFlipLiquid({ cells: [8, 8, 8], cellSize: 0.02, temperature: 350 });
  tank.fillBox({ min: at(0, 0), max: at(0.16, 0.08, 0.16) });
  const ice = addCube(world, 100, at(0.08, 0.06, 0.08));
  const before = world.heatAccounts.inParticles;
  world.run(5);
  expect(ice.mass).toBeLessThan(0.1);
  expectWithin(
    before - world.heatAccounts.inParticles,
    (0.1 - ice.mass) * (333_550 + 20 * 4180),
    1e-9,
  );
});

test('a model that melts shrinks where it is, and so does a cube that the view draws', async () => {
  const world = await createWorld({ step: 1 / 120 });
  const view = new FluidView(world);
  const glass = addTumbler(world, { volume: ml(250), temperature: 350 });
  const model = new Mesh(new BoxGeometry(0.02, 0.02, 0.02).translate(0, 0.01, 0));
  model.position.set(0.015, 0.047, 0);
  const floats = [
    view.addFloatingBody(model, { melts: true }),
    ...view.addIce(glass, { count: 1, size: 0.018, melts: true }),
  ];
  view.update(0);
  const first = floats.map((float) => view.objectOf(float).scale.x);
  for (let frame = 0; frame < 150; frame++) {
    const turned = model.quaternion.clone();
    view.update(0.1);
    expect(model.quaternion.angleTo(turned)).toBeLessThan(0.8);
  }
  for (const [i, float] of floats.entries()) {
    expect(float.scale).toBeLessThan(0.85);
    // A drawn cube's faces stand out a little as its edges round.
    expectWithin(view.objectOf(float).scale.x / first[i], float.scale, i === 0 ? 1e-9 : 0.081);
  }
});

test('only ice that melts has a temperature', async () => {
  const world = await createWorld();
  const add = (options) => () => world.addFloatingBody({ shape: ball, ...options });
  expectError(add({ density: 917, temperature: 260 }), 'invalid-argument', /melts: true/);
  expectError(add({ melts: true, temperature: 280 }), 'invalid-argument', /temperature.*273\.15/);
  const plain = add({ density: 917 })();
  expect([plain.melts, plain.temperature, plain.scale]).toEqual([false, null, 1]);
});
