import { Euler, Quaternion } from 'three';
import { at, origin } from './shapes.js';

/** A grid that is filled from its least corner to `max`. */
export function addTank(world, options, max) {
  const liquid = world.addFlipLiquid(options);
  if (max) liquid.fillBox({ min: options.origin ?? origin, max });
  return liquid;
}

/** The particles' mean and greatest x and y, top speed, and energy for each kilogram on Earth. */
export function survey(liquid) {
  const [positions, velocities] = [liquid.readPositions(), liquid.readVelocities()];
  const count = positions.length / 3;
  const result = { x: 0, y: 0, front: -Infinity, topSpeed: 0, energy: 0 };
  for (let i = 0; i < positions.length; i += 3) {
    const squaredSpeed = velocities[i] ** 2 + velocities[i + 1] ** 2 + velocities[i + 2] ** 2;
    result.x += positions[i] / count;
    result.y += positions[i + 1] / count;
    result.front = Math.max(result.front, positions[i]);
    result.topSpeed = Math.max(result.topSpeed, Math.sqrt(squaredSpeed));
    result.energy += (9.81 * positions[i + 1] + squaredSpeed / 2) / count;
  }
  return result;
}

/** It stands in the floor of a 1 m tank, at a slight angle to every axis. */
export const sharpBox = {
  shape: { type: 'box', size: at(0.2, 0.3, 0.25) },
  position: at(0.6, 0.1, 0.25),
  rotation: new Quaternion().setFromEuler(new Euler(0.05, 0.12, 0.07)),
};

/** A dam that breaks over that box. At 64 cells across it has 163,840 particles. */
export function addDamAndBox(world, across, shape = sharpBox.shape) {
  world.addCollider({ ...sharpBox, shape });
  return addTank(world, { cells: [across, across, across / 2], step: 1 / 60 }, at(0.3125, 0.5, 1));
}
