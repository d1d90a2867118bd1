import { media, ml, RevolvedVessel } from 'decant';
import { FluidView } from 'decant/three';
import { Quaternion, Vector3 } from 'three';
import { at, profile, table, tipped } from './shapes.js';
import { createWorld } from './worlds.js';

/** A cobbler shaker of 650 ml. */
export const shaker = profile(
  [0, 0],
  [0.032, 0],
  [0.041, 0.125],
  [0.036, 0.145],
  [0.02, 0.165],
  [0.02, 0.18],
);
export const HOME = at(0, 0.3);

/** A body that may churn, at rest over a table and with its lid on. */
export async function shakerScene({
  points = shaker,
  ice,
  closed = true,
  world: of,
  ...options
} = {}) {
  const world = await createWorld({ floor: table, ...of });
  const view = new FluidView(world);
  const body = world.addBody({
    shape: new RevolvedVessel(points),
    medium: media.water,
    volume: ml(250),
    position: HOME,
    churn: true,
    ...options,
  });
  view.update(0);
  const cubes = ice ? view.addIce(body, { count: 5, size: 0.025, ...ice }) : [];
  world.run(1);
  body.closed = closed;
  return { world, view, body, cubes };
}

/** Up from `HOME` and back, `reach` metres either way of its middle, and rocking by some degrees. */
export const stroke =
  (hertz, reach, rocking = 0) =>
  (time) => {
    const rise = 1 - Math.cos(2 * Math.PI * hertz * time);
    return [at(0, HOME.y + reach * rise), tipped(0.5 * rocking * rise)];
  };

/** Places a body at `poseAt(time)` for each frame, and calls `after(time)` as each ends. */
export function move({ world, body }, poseAt, seconds, after, rate = 60) {
  for (let frame = 1; frame <= Math.round(rate * seconds); frame++) {
    if (poseAt) body.place(...poseAt(frame / rate));
    world.advance(1 / rate);
    after?.(frame / rate);
  }
}

/** Runs until a body no longer churns, and gives the seconds that this took. */
export function secondsToSettle({ world, body }, longest = 10) {
  const start = world.time;
  while (body.churning && world.time - start < longest) world.advance(1 / 60);
  return world.time - start;
}

export const inFrameOf = ({ position, rotation }, point) =>
  new Vector3()
    .subVectors(point, position)
    .applyQuaternion(new Quaternion().copy(rotation).invert());
