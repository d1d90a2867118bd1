import { at, origin, table } from './shapes.js';

/** A floor and four walls round the box from the origin to (length, any height, width). */
export const tank = (length, width) => [
  ...table,
  { normal: at(1, 0), offset: 0 },
  { normal: at(-1, 0), offset: -length },
  { normal: at(0, 0, 1), offset: 0 },
  { normal: at(0, 0, -1), offset: -width },
];

/** A block of so many particles along each axis, with its least corner at `min`. */
export function addBlock(world, spacing, [nx, ny, nz], { min = origin, velocity, ...rest } = {}) {
  const fluid = world.addParticleFluid({ spacing, ...rest });
  const max = at(min.x + nx * spacing, min.y + ny * spacing, min.z + nz * spacing);
  fluid.fillBox({ min, max, velocity });
  return fluid;
}

export function toPoints(numbers) {
  return Array.from({ length: numbers.length / 3 }, (_, i) =>
    at(...numbers.subarray(3 * i, 3 * i + 3)),
  );
}

export const pointsOf = (fluid) => toPoints(fluid.readPositions());
export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
export const greatest = (values) => values.reduce((a, b) => Math.max(a, b));
export const topSpeed = (fluid) =>
  greatest(toPoints(fluid.readVelocities()).map(({ x, y, z }) => Math.hypot(x, y, z)));

/** Particles at those sites within `reach` spacings of the origin for which `holds(x, y, z)`. */
export function addShape(world, spacing, reach, holds, options) {
  const fluid = world.addParticleFluid({ spacing, ...options });
  const sites = Array.from({ length: 2 * reach }, (_, i) => i + 0.5 - reach);
  for (const y of sites) {
    for (const z of sites) {
      const row = sites.filter((x) => holds(x, y, z));
      if (row.length === 0) continue;
      const corner = (x, side) => at(...[x, y, z].map((each) => (each + side) * spacing));
      fluid.fillBox({ min: corner(row[0], -0.5), max: corner(row.at(-1), 0.5) });
    }
  }
  return fluid;
}
