import { media } from 'decant';
import { at, cylinder } from './shapes.js';
import { addGlass } from './worlds.js';

export const celsius = (degrees) => degrees + 273.15;
export const TUMBLER = { radius: 0.035, height: 0.1, section: Math.PI * 0.035 ** 2 };
export const cream = { ...media.milk, name: 'cream', density: 985, viscosity: 0.03 };

export const addTumbler = (world, options) =>
  addGlass(world, options, cylinder(TUMBLER.radius, TUMBLER.height));

/** A cube of melting ice of so many grams. */
export function addCube(world, grams, position, options) {
  const side = Math.cbrt(grams / 917_000);
  const shape = { type: 'box', size: at(side, side, side) };
  return world.addFloatingBody({ shape, melts: true, position, ...options });
}

/** Runs a tap until it has given a volume, and then until that has landed. */
export function dispense(world, { volume, flow, ...options }) {
  const tap = world.addTap({ diameter: 0.004, flow, ...options });
  world.run(volume / flow);
  tap.flow = 0;
  world.run(0.5);
  world.remove(tap);
}

/** Takes a rod round a vessel at the origin, so many turns a second, and then removes it. */
export function stir(world, seconds, turns = 2, orbit = 0.02) {
  const place = (time) => {
    const angle = 2 * Math.PI * turns * time;
    return at(orbit * Math.cos(angle), 0.08, orbit * Math.sin(angle));
  };
  const shape = { type: 'capsule', radius: 0.003, length: 0.14 };
  const rod = world.addCollider({ shape, position: place(0) });
  for (let frame = 1; frame <= 60 * seconds; frame++) {
    rod.place(place(frame / 60));
    world.advance(1 / 60);
  }
  world.remove(rod);
}

/** Shakes a body up and down, at 4 Hz and ±4 cm. */
export function shake(world, body, seconds) {
  const { x, y } = body.position;
  for (let frame = 1; frame <= 60 * seconds; frame++) {
    body.place(at(x, y + 0.04 * (1 - Math.cos((8 * Math.PI * frame) / 60))));
    world.advance(1 / 60);
  }
}

/** What the heat accounts miss, over the largest of them. */
export function heatImbalance({ heatAccounts: { added, ...places } }) {
  const terms = [-added, ...Object.values(places)];
  return Math.abs(terms.reduce((sum, each) => sum + each)) / Math.max(...terms.map(Math.abs));
}
