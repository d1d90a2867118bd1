import { MathUtils, Quaternion, Vector3 } from 'three';
import type { LiquidBody } from '../../things/liquid-body.js';
import { Follower } from './follower.js';
import type { Bystander, Hull } from './hull.js';

const { clamp, degToRad, smootherstep } = MathUtils;

/** The share of the approach in which it rises and tips to the brink. The rest sets the flow. */
const AIMING = 0.7;
/** How far short of pouring it waits, and how far past that it tips for full flow. */
const SHORT_OF_POURING = degToRad(6);
const FULL_FLOW = degToRad(6);
const STEEPEST = degToRad(150);
/** A stream leaves a lip at about this speed, m/s, which sets how far short of a mouth to hold. */
const STREAM_SPEED = 0.27;
/** How steeply it climbs over a vessel in its way. */
const CLIMB = 1.5;

/** The plane in which a vessel is carried, and the gravity there. */
export interface CarryFrame {
  readonly up: Vector3;
  /** To the viewer's right. */
  readonly side: Vector3;
  readonly gravity: number;
}

/**
 * One vessel in the hand, from being picked up until it stands again. Brought towards another
 * vessel, it rises, puts its lip over that one's mouth, and tips further the nearer it is brought.
 */
export class Carry {
  readonly body: LiquidBody;
  readonly hull: Hull;
  readonly frame: CarryFrame;
  /** The hand's travel from where it took hold, m, and its own tilt to the right, rad. */
  readonly across: Follower;
  readonly upward: Follower;
  readonly tilt = new Follower(6, 8);
  readonly position: Vector3;
  readonly rotation: Quaternion;
  isHeld = true;

  readonly #home: Vector3;
  readonly #homeRotation: Quaternion;
  readonly #ground: number;
  readonly #approach = new Follower(5, 2.2);
  readonly #hop: Follower;
  #target: { readonly body: LiquidBody; readonly direction: number } | undefined;

  constructor(body: LiquidBody, hull: Hull, frame: CarryFrame) {
    this.body = body;
    this.hull = hull;
    this.frame = frame;
    this.#home = new Vector3().copy(body.position);
    this.#homeRotation = new Quaternion().copy(body.rotation);
    this.position = this.#home.clone();
    this.rotation = this.#homeRotation.clone();
    this.#ground = this.#home.dot(frame.up) + hull.lowest(this.rotation, frame.up);
    // Under half of gravity, which tilts the surface by less than 27°.
    const steady = 0.45 * frame.gravity;
    this.across = new Follower(10, steady);
    this.upward = new Follower(10, steady);
    this.#hop = new Follower(12, steady);
  }

  /** Lets go. It rights itself, and goes down where it is, or back home if there is no room. */
  release(others: readonly Bystander[]): void {
    this.isHeld = false;
    this.tilt.goal = 0;
    this.upward.goal = 0;
    const isCrowded = others.some(
      (other) => Math.abs(this.#distanceTo(other)) < 1.3 * (this.hull.radius + other.hull.radius),
    );
    if (isCrowded || this.#target) this.across.goal = 0;
  }

  /** Moves `position` and `rotation` on. Returns false once it has been set down. */
  step(dt: number, others: readonly Bystander[]): boolean {
    const target = this.#chooseTarget(others);
    const followers = [this.across, this.upward, this.tilt, this.#approach, this.#hop];
    for (const follower of followers) follower.step(dt);
    const isDown = !this.isHeld && followers.every((follower) => follower.gap < 1e-4);
    if (isDown) for (const follower of followers) follower.value = follower.goal;

    this.#pose(target, others);
    const { up } = this.frame;
    const isLanding = !this.isHeld && !target && this.across.gap < 0.1 * this.hull.radius;
    const isAway = this.across.goal !== 0 || this.across.gap > 0.1 * this.hull.radius;
    this.#hop.goal = isAway && !isLanding ? this.#riseToClear(others, this.position) : 0;
    this.position.addScaledVector(up, this.#hop.value);
    const lowest = this.position.dot(up) + this.hull.lowest(this.rotation, up);
    this.position.addScaledVector(up, Math.max(0, this.#ground - lowest));
    return !isDown;
  }

  /** From where the hand is heading to another's mouth, along `side`. */
  #distanceTo(other: Bystander): number {
    return other.mouth.clone().sub(this.#home).dot(this.frame.side) - this.across.goal;
  }

  /** 0 out of reach of the other, rising to 1 as the hand comes over it. */
  #nearness(other: Bystander): number {
    const distance = this.#distanceTo(other);
    const span = this.hull.radius + other.hull.radius + 0.6 * this.hull.height;
    const depth = other.mouth.clone().sub(this.#home).cross(this.frame.side).dot(this.frame.up);
    if (other.body.closed || Math.abs(depth) > span) return 0;
    // Merely picking it up beside the other is not an approach.
    const reach = Math.min(span, 0.9 * Math.abs(distance + this.across.goal));
    return reach > 0 ? clamp((1 - Math.abs(distance) / reach) / 0.7, 0, 1) : 0;
  }

  #chooseTarget(others: readonly Bystander[]): Bystander | undefined {
    let nearest: Bystander | undefined;
    for (const other of this.isHeld ? others : []) {
      if (this.#nearness(other) > (nearest ? this.#nearness(nearest) : 0)) nearest = other;
    }
    // It backs away from one vessel before it turns to another.
    if (this.#approach.value < 0.01 && nearest?.body !== this.#target?.body) {
      const direction =
        nearest && Math.sign(this.#distanceTo(nearest) + this.across.goal - this.across.value);
      this.#target = nearest && { body: nearest.body, direction: direction || 1 };
    }
    const target = others.find((other) => other.body === this.#target?.body);
    this.#approach.goal = target && target === nearest ? this.#nearness(target) : 0;
    return target;
  }

  #pose(target: Bystander | undefined, others: readonly Bystander[]): void {
    const { up, side } = this.frame;
    const direction = this.#target?.direction ?? 1;
    const approach = clamp(this.#approach.value, 0, 1);
    const aimed = target ? smootherstep(approach, 0, AIMING) : 0;
    const brink = target ? Math.max(0, this.#pouringAngle(direction) - SHORT_OF_POURING) : 0;
    const flow = target ? Math.max(0, (approach - AIMING) / (1 - AIMING)) : 0;
    // The tilt trails the travel, so that the liquid is well back while the vessel still moves.
    const tipped = brink * smootherstep(approach, 0.1, AIMING + 0.1);
    const angle = tipped + flow * flow * (SHORT_OF_POURING + FULL_FLOW);
    this.rotation.copy(this.#turned(this.tilt.value + direction * angle));

    // In the hand, it turns about its middle.
    this.position
      .copy(this.#home)
      .addScaledVector(side, this.across.value)
      .addScaledVector(up, Math.max(0, this.upward.value))
      .add(this.hull.center.clone().applyQuaternion(this.#homeRotation))
      .sub(this.hull.center.clone().applyQuaternion(this.rotation));
    if (target) this.position.lerp(this.#pouringPosition(target, direction, others), aimed);
  }

  /** Where it must be, turned as it is, for its stream to fall into the target's mouth. */
  #pouringPosition(target: Bystander, direction: number, others: readonly Bystander[]): Vector3 {
    const { up, side, gravity } = this.frame;
    const toLip = side.clone().applyQuaternion(this.#homeRotation.clone().invert());
    const lip = toLip.multiplyScalar(direction * this.hull.mouthRadius).add(this.hull.mouth);
    const position = target.mouth.clone().sub(lip.applyQuaternion(this.rotation));
    const leastDrop = 0.12 * this.hull.height;
    const throwOver = (drop: number) => STREAM_SPEED * Math.sqrt((2 * drop) / gravity);
    position
      .addScaledVector(up, leastDrop)
      .addScaledVector(side, -direction * throwOver(leastDrop));
    const rise = this.#riseToClear(others, position);
    const further = throwOver(leastDrop + rise) - throwOver(leastDrop);
    return position.addScaledVector(up, rise).addScaledVector(side, -direction * further);
  }

  #turned(angle: number): Quaternion {
    const axis = this.frame.up.clone().cross(this.frame.side);
    return new Quaternion().setFromAxisAngle(axis, angle).multiply(this.#homeRotation);
  }

  /** The tilt at which the liquid that it has now reaches the lip. */
  #pouringAngle(direction: number): number {
    const { volume } = this.body;
    let [holds, pours] = [0, STEEPEST];
    while (pours - holds > 2e-4) {
      const middle = 0.5 * (holds + pours);
      if (this.body.capacityAt(this.#turned(direction * middle)) > volume) holds = middle;
      else pours = middle;
    }
    return holds;
  }

  /** How much higher than `position` it must be to clear the table and the other vessels. */
  #riseToClear(others: readonly Bystander[], position: Vector3): number {
    const { up } = this.frame;
    const gap = 2 * this.hull.wallThickness + 0.01 * this.hull.height;
    const arm = new Vector3();
    const point = new Vector3();
    let rise = 0;
    for (const local of this.hull.points) {
      point.copy(local).applyQuaternion(this.rotation).add(position);
      rise = Math.max(rise, this.#ground - point.dot(up));
      for (const other of others) {
        const above = arm.subVectors(point, other.mouth).dot(up);
        const beside = arm.addScaledVector(up, -above).length() - other.hull.radius;
        rise = Math.max(rise, gap - above - CLIMB * Math.max(0, beside));
      }
    }
    return rise;
  }
}
