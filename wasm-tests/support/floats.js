import { Quaternion, Vector3 } from 'three';
import { at } from './shapes.js';

export const ICE_DENSITY = 917;

export const ball = (radius) => ({ type: 'sphere', radius });
export const box = (x, y = x, z = x) => ({ type: 'box', size: { x, y, z } });
export const capsule = (radius, length) => ({ type: 'capsule', radius, length });

export const vector = (value) => new Vector3().copy(value);
export const quaternion = ({ x, y, z, w }) => new Quaternion(x, y, z, w);

/** Turned about x, the length of a bar. */
export const heeled = (degrees) =>
  new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), (degrees * Math.PI) / 180);

/** How far its own y leans from the world's, in degrees. */
export const heelOf = (rotation) =>
  (new Vector3(0, 1, 0).applyQuaternion(quaternion(rotation)).angleTo(new Vector3(0, 1, 0)) * 180) /
  Math.PI;

/** Cubes on a rising spiral about the y axis, each turned a little more. */
export function addIce(world, count, { side = 0.02, from = 0.03, rise = 0.012, out = 0.012 } = {}) {
  return Array.from({ length: count }, (_, i) =>
    world.addFloatingBody({
      shape: box(side),
      density: ICE_DENSITY,
      position: at(out * Math.cos(2.4 * i), from + rise * i, out * Math.sin(2.4 * i)),
      rotation: { x: 0.1 * i, y: 0.2 * i, z: 0.05 * i, w: 1 },
    }),
  );
}

/** The corners of a cube, in the frame of a body. */
export function cornersIn(body, cube, side) {
  const toLocal = quaternion(body.rotation).invert();
  return Array.from({ length: 8 }, (_, i) =>
    new Vector3((i & 1) - 0.5, ((i >> 1) & 1) - 0.5, (i >> 2) - 0.5)
      .multiplyScalar(side)
      .applyQuaternion(quaternion(cube.rotation))
      .add(cube.position)
      .sub(body.position)
      .applyQuaternion(toLocal),
  );
}

/** Runs until everything sleeps, and returns the time then. */
export function runToRest(world, seconds = 30) {
  const isAtRest = () => [...world.floatingBodies, ...world.bodies].every((each) => each.sleeping);
  for (const end = world.time + seconds; world.time < end; ) {
    world.run(0.25);
    if (isAtRest()) return world.time;
  }
  throw new Error(`Still awake after ${seconds} s`);
}
