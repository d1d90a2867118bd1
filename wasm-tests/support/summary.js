/** What a user can read of a world, as plain data. */
export function summaryOf(world) {
  const list = (things, ...members) =>
    things.map((thing) => Object.fromEntries(['id', ...members].map((key) => [key, thing[key]])));
  return {
    settings: [world.time, world.step, world.gravity],
    accounts: [world.accounts, world.soluteAccounts('dye')],
    bodies: list(world.bodies, 'volume', 'position', 'rotation', 'closed'),
    media: world.bodies.map(({ layers }) => layers.map(({ medium }) => medium.name)),
    pours: world.bodies.map(({ pour }) => pour && [pour.state, pour.volume]),
    holes: list(
      world.bodies.flatMap(({ holes }) => holes),
      'diameter',
    ),
    pipes: list(world.pipes, 'flow', 'volume'),
    taps: list(world.taps, 'flow'),
    jets: list(world.jets, 'emitted', 'landed'),
    puddles: [world.puddles.length, world.dropCount],
    colliders: list(world.colliders, 'position'),
    floats: list(world.floatingBodies, 'position', 'velocity'),
    rods: world.rodNetworks.map((rods) => [...rods.readPositions()]),
    particles: world.particleFluids.map((fluid) => [fluid.count, fluid.readPositions()[0]]),
    smoke: world.smokes.map((smoke) => smoke.readDensity().reduce((sum, each) => sum + each)),
  };
}

/** The same of its heat, foam, strata and ice. */
export function drinksOf(world) {
  return {
    air: [world.airTemperature, world.airHumidity, world.heatAccounts],
    bodies: world.bodies.map(({ temperature, foamHeight, dew, level, layerTops, stratify }) => [
      [temperature, foamHeight, dew, level, stratify],
      layerTops,
    ]),
    ice: world.floatingBodies.map(({ mass, scale, temperature }) => [mass, scale, temperature]),
  };
}
