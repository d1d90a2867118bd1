import { media, ml } from 'decant';
import { describe, expect, test } from 'vitest';
import { addTumbler, celsius, dispense, heatImbalance } from '../../support/drinks.js';
import { at, cylinder, origin, random, table, tipped } from '../../support/shapes.js';
import { validator } from '../../support/validation.js';
import { addGlass, createWorld, expectError, expectWithin, finish } from '../../support/worlds.js';

const { data, theory } = validator('Drinks');
const insulated = { heatTransfer: 0 };

describe('heat travels', () => {
  test('liquids meet at the mean of their temperatures, by heat capacity', async () => {
    const world = await createWorld();
    const glass = addTumbler(world, { volume: ml(100), temperature: 350 });
    glass.add({ medium: media.ethanol, volume: ml(100), temperature: 260 });
    const [water, ethanol] = [998.2 * 4180, 789 * 2440];
    expectWithin(glass.temperature, (350 * water + 260 * ethanol) / (water + ethanol), 1e-14);
  });

  test('what is taken out can be put back as it was', async () => {
    const world = await createWorld();
    const glass = addTumbler(world, { medium: media.honey, volume: ml(100), temperature: 330 });
    const [taken] = glass.take(ml(40));
    expect(taken.medium).toEqual(media.honey);
    glass.add(taken);
    glass.fill = 0.7;
    expectWithin(glass.temperature, 330, 1e-14);
    expect(glass.layers[0].medium).toEqual(media.honey);
    expect(heatImbalance(world)).toBeLessThan(1e-14);
  });

  test('through streams, drops, pipes, puddles and particles', async () => {
    const world = await createWorld({ floor: table });
    const [high, low] = [0.1, 0].map((y, i) =>
      addTumbler(world, { ...insulated, position: at(0.1 * i, y) }),
    );
    const [from, to] = [high, low].map((body) => ({ body, position: origin }));
    world.addPipe({ from, to, diameter: 0.004, length: 0.2 });
    const hot = { temperature: 340, diameter: 0.003 };
    world.addTap({ ...hot, position: at(0, 0.25), flow: ml(20) });
    world.addTap({ ...hot, position: at(1, 0.25), flow: ml(0.3) });
    world
      .addParticleFluid({ spacing: 0.02, temperature: 340 })
      .fillBox({ min: at(3, 0), max: at(3.1, 0.04, 0.1) });
    world.run(3);
    for (const thing of [low, ...world.puddles]) expectWithin(thing.temperature, 340, 1e-12);
    for (const place of ['inVessels', 'inPipes', 'inJets', 'inParticles', 'inPuddles']) {
      expectWithin(world.heatAccounts[place] / world.accounts[place], 998.2 * 4180 * 46.85, 1e-9);
    }
  });

  test('it balances over 200 pours, spills and all', async () => {
    const world = await createWorld({ floor: table });
    const next = random(3);
    const drinks = [media.water, media.whisky, media.oliveOil, media.beer, media.glycerol];
    const source = addTumbler(world, {
      ...insulated,
      position: at(-0.1, 0.2),
      rotation: tipped(95),
    });
    const glass = addTumbler(world, insulated);
    let given = 0;
    for (let pour = 0; pour < 200; pour++) {
      const [medium, volume, temperature] = [
        drinks[pour % 5],
        ml(2 + 8 * next()),
        280 + 80 * next(),
      ];
      source.add({ medium, volume, temperature });
      given += medium.density * medium.heatCapacity * volume * (temperature - 293.15);
      world.run(0.2);
    }
    expect(glass.fill).toBeGreaterThan(0.9);
    expectWithin(world.heatAccounts.added, given, 1e-12);
    expect(world.heatAccounts.removed).toBe(0);
    expect(heatImbalance(world)).toBeLessThan(1e-9);
  });

  test('a hand pours it', async () => {
    const world = await createWorld({ floor: table });
    const jug = addTumbler(world, {
      ...insulated,
      volume: ml(200),
      temperature: 360,
      position: at(-0.2, 0),
    });
    const glass = addTumbler(world, { ...insulated, volume: ml(50) });
    const { delivered: volume } = await finish(world, jug.pourInto(glass, { volume: ml(50) }));
    expectWithin(glass.temperature, (360 * volume + 293.15 * ml(50)) / (volume + ml(50)), 1e-9);
  });

  test('oil on hot water ends as warm as the water', async () => {
    const world = await createWorld({ step: 0.05 });
    const glass = addTumbler(world, { ...insulated, volume: ml(100), temperature: 350 });
    glass.add({ medium: media.oliveOil, volume: ml(30) });
    const mean = glass.temperature;
    world.run(7200);
    for (const { temperature } of glass.layers)
      expect(Math.abs(temperature - mean)).toBeLessThan(0.02);
  });
});

describe('the air', () => {
  // The measured cup's size is not known, so mugs of three usual sizes are held to it.
  test.each([
    [0.04, 250],
    [0.04, 300],
    [0.037, 280],
  ])(
    'a mug of radius %f m with %i ml of coffee cools as a measured one did',
    async (radius, milliliters) => {
      const world = await createWorld({ airTemperature: celsius(17) });
      const coffee = { medium: media.coffee, volume: ml(milliliters), temperature: celsius(82.3) };
      const mug = addGlass(world, coffee, cylinder(radius, 0.09));
      const misses = [65, 54.3, 47.2, 41.9].map((measured) => {
        world.run(600);
        return Math.abs(mug.temperature - celsius(measured));
      });
      data(
        `Coffee, ${milliliters} ml: worst miss of a measured curve, K`,
        Math.max(...misses),
        0,
        3,
      );
      expect([world.sleeping, mug.volume]).toEqual([true, ml(milliliters)]);
      expect(heatImbalance(world)).toBeLessThan(1e-9);
    },
  );

  test("a shut vessel cools by Newton's law, and ends at the air's temperature", async () => {
    const world = await createWorld({ step: 0.05 });
    const flask = addTumbler(world, { volume: ml(200), temperature: 333.15, heatTransfer: 40 });
    flask.closed = true;
    const area = 2 * Math.PI * 0.035 ** 2 + (2 * ml(200)) / 0.035;
    const time = (998.2 * 4180 * ml(200)) / (40 * area);
    world.run(time);
    // Its wall is measured on facets.
    theory(
      'Cooling of a shut vessel in one time constant, K',
      flask.temperature - 293.15,
      40 / Math.E,
      0.005,
    );
    world.run(8 * time);
    expect(flask.temperature).toBe(293.15);
  });

  test('a sleeping drink follows a change of it, unless it is insulated', async () => {
    const world = await createWorld();
    const [open, flask] = [10, 0].map((heatTransfer) =>
      addTumbler(world, { volume: ml(100), heatTransfer }),
    );
    world.run(1);
    expect(world.sleeping).toBe(true);
    world.airTemperature = 278;
    world.run(60);
    expect(open.temperature).toBeLessThan(293);
    expect(flask.temperature).toBe(293.15);
    flask.heatTransfer = 10;
    world.run(60);
    expectWithin(flask.temperature, 292.8, 1e-3);
  });

  // At 20 °C the dew point is 9.3 °C in air of 50 %, and 16.4 °C in air of 80 %.
  test.each([
    [0.5, 9.3],
    [0.8, 16.4],
  ])(
    'in air of humidity %f a glass mists under %f °C, and dries again',
    async (airHumidity, dewPoint) => {
      const world = await createWorld({ airHumidity });
      const [cold, cool] = [-1, 1].map((offset) =>
        addTumbler(world, { volume: ml(200), temperature: celsius(dewPoint + offset) }),
      );
      world.run(20);
      expect(cold.dew).toBeGreaterThan(0);
      expect(cool.dew).toBe(0);
      cold.temperature = celsius(30);
      world.run(20);
      expect(cold.dew).toBe(0);
    },
  );
});

describe('viscosity', () => {
  // Water and glycerol are handbook values, and honey is scaled from 19, 6.5 and 2 Pa·s.
  // Honey's fit is 12 % high at 20 °C and 12 % low at 30 °C, so their ratio may be out by both.
  test.each([
    ['water', 5, 1.519e-3, 0.03],
    ['water', 80, 0.355e-3, 0.03],
    ['glycerol', 40, 0.284, 0.15],
    ['honey', 30, 6.5 / 1.9, 0.25],
    ['honey', 40, 2 / 1.9, 0.12],
  ])('of %s at %i °C', async (name, degrees, expected, share) => {
    const world = await createWorld();
    const glass = addTumbler(world, {
      medium: media[name],
      volume: ml(100),
      temperature: celsius(degrees),
    });
    const { viscosity } = glass.sample(at(0, 0.01));
    data(`Viscosity of ${name} at ${degrees} °C, Pa·s`, viscosity, expected, share);
  });

  test('warm honey runs out of a hole as much faster as it is thinner', async () => {
    const world = await createWorld();
    const [cold, warm] = [20, 40].map((degrees, i) => {
      const honey = { medium: media.honey, volume: ml(300), temperature: celsius(degrees) };
      const pot = addTumbler(world, { ...honey, position: at(i, 0) });
      return { pot, hole: pot.addHole({ position: origin, diameter: 0.004 }) };
    });
    world.run(0.1);
    expectWithin(
      warm.hole.flow / cold.hole.flow,
      10 / warm.pot.sample(at(1, 0.01)).viscosity,
      0.01,
    );
  });
});

test('degrees Celsius are refused, with the cure', async () => {
  const world = await createWorld();
  const glass = addTumbler(world, { volume: ml(10) });
  for (const action of [
    () => addTumbler(world, { temperature: 80 }),
    () => glass.add({ volume: ml(1), temperature: 4 }),
    () => dispense(world, { flow: 1e-6, volume: 1e-6, temperature: 95 }),
    () => Object.assign(glass, { temperature: -5 }),
    () => Object.assign(world, { airTemperature: 20 }),
    () =>
      world.addFloatingBody({
        shape: { type: 'sphere', radius: 0.01 },
        melts: true,
        temperature: -18,
      }),
  ]) {
    expectError(action, 'invalid-argument', /emperature.*kelvins.*273\.15/);
  }
});
