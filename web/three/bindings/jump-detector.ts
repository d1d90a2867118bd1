import { Quaternion, Vector3 } from 'three';

/** How a thing gets to its next pose. It resumes in the frame after a jump, at whatever speed. */
export type Passage = 'move' | 'jump' | 'resume';

// No hand gains this much speed in one frame, at this rate. A cocktail shaker at its hardest, 6 Hz
// over 30 cm, peaks at 213 m/s².
const LEAST_GAIN = 5; // m/s
const LEAST_ACCELERATION = 250; // m/s²
/** A turn counts by the speed that it gives a point this far from the axis, m. */
const REACH = 0.12;
/** A run that began with a jump and stops dead within this time was a dash, and no crash. s. */
const LONGEST_DASH = 0.5;

/** Linear and angular velocity, both in m/s. */
class Pace {
  readonly linear = new Vector3();
  readonly angular = new Vector3();

  get speed(): number {
    return Math.max(this.linear.length(), this.angular.length());
  }

  gapTo({ linear, angular }: Pace): number {
    return Math.max(this.linear.distanceTo(linear), this.angular.distanceTo(angular));
  }
}

const turn = new Quaternion();

/** Tells the poses that a hand could have given a thing from those that are a cut in the scene. */
export class JumpDetector {
  readonly #position = new Vector3();
  readonly #rotation = new Quaternion();
  #pace = new Pace();
  #lastPace = new Pace();
  #speedBeforeJump = 0;
  #sinceJump = Infinity;

  /** Starts afresh, at rest in a pose. */
  reset(position: Vector3, rotation: Quaternion): void {
    this.#position.copy(position);
    this.#rotation.copy(rotation);
    this.#measure(position, rotation, 1);
    this.#sinceJump = Infinity;
  }

  /** Takes this pose for a jump. */
  noteJump(position: Vector3, rotation: Quaternion): void {
    if (this.#sinceJump > 0) this.#speedBeforeJump = this.#pace.speed;
    this.reset(position, rotation);
    this.#sinceJump = 0;
  }

  /**
   * Judges the pose at the end of a frame of `dt` seconds. `width` gives the thing's, in metres: a
   * pointer moves a large thing faster than any hand, but seldom by all of its width in a frame.
   */
  judge(position: Vector3, rotation: Quaternion, dt: number, width: () => number): Passage {
    this.#measure(position, rotation, dt);
    const [pace, last] = [this.#pace, this.#lastPace];
    const hasJustJumped = this.#sinceJump === 0;
    const limit = Math.max(LEAST_GAIN, LEAST_ACCELERATION * dt);
    const gap = pace.gapTo(last);
    const isUnearned = hasJustJumped
      ? pace.speed > this.#speedBeforeJump + limit
      : pace.speed > last.speed || this.#sinceJump < LONGEST_DASH;
    if (gap > limit && isUnearned && gap * dt > width()) {
      if (!hasJustJumped) this.#speedBeforeJump = last.speed;
      this.#sinceJump = 0;
      return 'jump';
    }
    this.#sinceJump += dt;
    return hasJustJumped && pace.speed > 0 ? 'resume' : 'move';
  }

  #measure(position: Vector3, rotation: Quaternion, dt: number): void {
    const pace = this.#lastPace;
    this.#lastPace = this.#pace;
    this.#pace = pace;
    pace.linear.subVectors(position, this.#position).divideScalar(dt);
    pace.angular.setScalar(0);
    this.#position.copy(position);
    if (rotation.equals(this.#rotation)) return;
    turn.copy(this.#rotation).invert().premultiply(rotation);
    const speed = (REACH * rotation.angleTo(this.#rotation)) / dt;
    pace.angular.set(turn.x, turn.y, turn.z).setLength(turn.w < 0 ? -speed : speed);
    this.#rotation.copy(rotation);
  }
}
