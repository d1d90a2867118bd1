import { type Bounds, VELOCITY } from '../base/bounds.js';
import { checkVec3, type Fields } from '../base/checks.js';
import { FluidError } from '../base/errors.js';
import { checkPose } from '../base/placement.js';
import type { Vec3 } from '../base/vectors.js';
import { LiquidBody } from '../bodies/liquid-body.js';
import { type FloatingBodyRecord, unpackFloatingBody } from '../core/boundary.js';
import { Posed } from '../handles/movable.js';
import { checkThing } from '../handles/thing-checks.js';
import type { Job, Steps } from '../shapes/job.js';
import { type WaveHeight, waterOver } from './buoyancy-volume.js';
import { checkFloatingBodyOptions, SPIN } from './floating-options.js';

const IMPULSE: Bounds = { min: -1e12, max: 1e12, unit: 'N·s' };

/** A rigid solid that the world moves: liquid lifts and drags it, and solids stop it. */
export class FloatingBody extends Posed {
  /** Of its centre of mass, m/s. To change it, assign a whole vector. */
  get velocity(): Vec3 {
    return Object.freeze(this.#read().velocity);
  }

  set velocity(velocity: Vec3) {
    this.core.setVelocity(this.id, checkVec3('velocity', velocity, VELOCITY), this.angularVelocity);
  }

  /** rad/s, in world axes. To change it, assign a whole vector. */
  get angularVelocity(): Vec3 {
    return Object.freeze(this.#read().angularVelocity);
  }

  set angularVelocity(spin: Vec3) {
    this.core.setVelocity(this.id, this.velocity, checkVec3('angularVelocity', spin, SPIN));
  }

  /** kg. */
  get mass(): number {
    return this.#read().mass;
  }

  /** Whether it is ice that melts. When the last of it has, it is removed. */
  get melts(): boolean {
    return this.#read().melts;
  }

  /** Of ice that melts, K; null for any other body. */
  get temperature(): number | null {
    const { melts, temperature } = this.#read();
    return melts ? temperature : null;
  }

  /** Its size over the size that it was added with. Only melting changes it. */
  get scale(): number {
    return this.#read().scale;
  }

  /** In world space. It is `position`, unless the shape is convex and not round its origin. */
  get centerOfMass(): Vec3 {
    return Object.freeze(this.#read().centerOfMass);
  }

  /** How much of it is under the liquid, m³. */
  get displacedVolume(): number {
    return this.#read().displacedVolume;
  }

  /** The vessel that it is in, wet or dry. */
  get body(): LiquidBody | null {
    return this.link.find(LiquidBody, this.#read().vessel);
  }

  /** Whether it is at rest, and so costs nearly nothing. */
  get sleeping(): boolean {
    return this.#read().isAsleep;
  }

  /** Strikes it with an impulse in N·s, at a point of the world or else at its centre. */
  applyImpulse(impulse: Vec3, point: Vec3 = this.centerOfMass): void {
    const blow = checkVec3('impulse', impulse, IMPULSE);
    this.core.applyImpulse(this.id, blow, checkVec3('point', point));
  }

  /**
   * For one made from a `BuoyancyVolume`: reads the open water where the hull is now, and keeps
   * that until the next call. With waves, call it every frame. Until then the water is at y = 0.
   */
  setWater(waterLevel: number, waveHeight: WaveHeight | null = null): void {
    if (!this.#read().isHull) {
      const problem = 'This floating body floats in vessels; for open water, make one whose shape';
      throw new FluidError('invalid-argument', `${problem} is a BuoyancyVolume.`);
    }
    const probes = this.core.hullProbes(this.id, this.position, this.rotation);
    const surface = waterOver(probes, waveHeight, waterLevel);
    this.core.setWater(this.id, surface);
  }

  /** @internal Of the box round it, along its own axes, m. */
  get halfExtents(): Vec3 {
    return this.#read().halfExtents;
  }

  /** @internal */
  protected get noun(): string {
    return 'floating body';
  }

  #read(): FloatingBodyRecord {
    return unpackFloatingBody(this.core.floatingBody(this.id));
  }
}

/** @internal Once its shape is ready, it takes its pose from `poseNow`, if that is given. */
export function* addFloatingBody(
  job: Job,
  options: unknown,
  poseNow?: () => Fields,
): Steps<FloatingBody> {
  const { link } = job;
  const { hull, solid, substance, motion } = checkFloatingBodyOptions(options);
  const [halfSize, radius, points] = solid;
  yield;
  let corners = points;
  if (points.length > 0) {
    const fitted = yield* job.prepare((core, id) => core.readConvex(id, points));
    corners = link.core.prepared(fitted).slice();
  }
  const [position, rotation, ...velocities] = motion;
  const pose = poseNow ? checkPose(poseNow()) : { position, rotation };
  const hullId = hull ? checkThing('shape', hull, link) : 0;
  return link.added(
    FloatingBody,
    link.core.addFloatingBody(
      hullId,
      halfSize,
      radius,
      corners,
      ...substance,
      pose.position,
      pose.rotation,
      ...velocities,
    ),
  );
}
