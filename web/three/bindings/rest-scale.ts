import { type Box3, Vector3 } from 'three';

/** A body's widest mouth, in the view's units. */
export interface MouthSize {
  readonly height: number;
  readonly radius: number;
}

/** What is asked only once an object's scale is in doubt, since it takes time. */
export interface Measurements {
  /** Round the object's meshes, in its own frame. */
  box(): Box3;
  mouth(): MouthSize;
}

// Far more than rounding, even through float32 keyframes, and far less than would show.
const TOLERANCE = 1e-4;
/** An object that reaches this share of the way to the rim is large enough to be the glass. */
const LEAST_FIT = 0.98;
/** One that reaches less than this share is waiting to make its entrance. */
const SPECK_FIT = 0.02;
/** An object with a scale over this is no speck, and need not be measured. */
const SMALL_SCALE = 0.05;
/** A scale that has stayed for this long is not part of an animation. s. */
const STEADY_TIME = 0.25;
/** The sides of a coarse lathe come this near to its axis, as a share of its radius. */
const FLAT_SIDE = 0.85;

const ONE = new Vector3(1, 1, 1);

export function isSameScale(a: Vector3, b: Vector3): boolean {
  return a.distanceToSquared(b) <= TOLERANCE ** 2 * b.lengthSq();
}

/**
 * The scale at which an object that was bound to a body is that body's glass. It is the scale that
 * the object had at first, unless that was too small to hold the body, as in an entrance. Then it
 * is estimated from their sizes, until the object has stopped growing.
 */
export class RestScale {
  readonly value = new Vector3();
  readonly #measure: Measurements;
  readonly #last = new Vector3();
  #state: 'unseen' | 'assumed' | 'estimated' | 'known' = 'unseen';
  #steadyFor = 0;
  /** How far the object reaches at a scale of 1, as shares of the way to the rim. */
  #reach = { up: 0, out: 0 };

  constructor(measure: Measurements) {
    this.#measure = measure;
  }

  /** Follows the object's scale in the view, and gives the stretch that its liquid is drawn with. */
  follow(scale: Vector3, dt: number, stretch: Vector3): void {
    this.#steadyFor = scale.equals(this.#last) ? this.#steadyFor + dt : 0;
    this.#last.copy(scale);
    if (this.#state === 'unseen') {
      this.value.copy(scale);
      this.#state = 'assumed';
      if (scale.y < SMALL_SCALE) this.#question(SPECK_FIT);
    } else if (this.#state === 'assumed' && !isSameScale(scale, this.value)) {
      this.#question(LEAST_FIT);
      if (this.#state === 'assumed') this.#trustOrReplace(scale);
    }
    if (this.#state === 'assumed') {
      stretch.copy(ONE);
      return;
    }

    // What still holds the body at under half its first size was too large at first.
    const isInDoubt = this.#state === 'estimated' || scale.y < 0.5 * this.value.y;
    if (isInDoubt && this.#steadyFor >= STEADY_TIME && this.#fitAt(scale) >= LEAST_FIT) {
      this.value.copy(scale);
      this.#state = 'known';
    }
    stretch.copy(scale).divide(this.value);
    if (this.#state === 'estimated') stretch.clampScalar(-1, 1);
  }

  /** Gives up the assumed scale if the object was too small at it. */
  #question(leastFit: number): void {
    const box = this.#measure.box();
    const { height, radius } = this.#measure.mouth();
    const halfWidth = Math.min(box.max.x - box.min.x, box.max.z - box.min.z) / 2;
    // A rim that is level with the origin says nothing of the size.
    const up = height > radius / 2 ? box.max.y / height : Infinity;
    this.#reach = box.isEmpty() ? { up: 0, out: 0 } : { up, out: halfWidth / (FLAT_SIDE * radius) };
    if (!(this.#fitAt(ONE) > 0) || this.#fitAt(this.value) >= leastFit) return;
    this.value.setScalar(1 / this.#fitAt(ONE));
    this.#state = 'estimated';
  }

  /** An object with nothing to show is no glass, and its scale means nothing. */
  #trustOrReplace(scale: Vector3): void {
    if (this.#fitAt(ONE) > 0) this.#state = 'known';
    else this.value.copy(scale);
  }

  #fitAt({ x, y, z }: Vector3): number {
    const { up, out } = this.#reach;
    return y > 0 ? Math.min(up * y, out * Math.min(Math.abs(x), z)) : 0;
  }
}
