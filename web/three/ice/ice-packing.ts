import { Box3, Euler, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import type { Cavity } from '../drawing/liquid/cavities.js';
import { OrientedBox } from './oriented-box.js';

/** Where cubes are to go. Lengths are in metres, in the vessel's frame. */
export interface Room {
  readonly cavity: Cavity;
  /** Against gravity. */
  readonly up: Vector3;
  /** What is there already. */
  readonly obstacles: readonly OrientedBox[];
}

/** Places tried across the vessel for each cube. */
const COLUMNS = 96;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** A cube is kept so much larger than it is, so that nothing touches. */
const CLEARANCE = 1.03;
/** How far a cube that was dropped in may lean, rad. */
const LEAN = 0.3;
/** A cube that starts too high falls and splashes, and one that starts too low only rises. */
const COST_OF_HEIGHT = 2.5;
/** At most so many heights are tried in a column, however small the cube. */
const MOST_HEIGHTS = 96;
/** How many heights a tight stack is started from. */
const STARTS = 12;
const Y_AXIS = new Vector3(0, 1, 0);

/** The centre, corners, and middles of edges and faces of a box, in multiples of its arms. */
const PROBES = [0, -1, 1].flatMap((x) =>
  [0, -1, 1].flatMap((y) => [0, -1, 1].map((z) => [x, y, z])),
);

const point = new Vector3();

function fits(cube: OrientedBox, cavity: Cavity, others: readonly OrientedBox[]): boolean {
  const isInside = (shares: number[]) => {
    point.copy(cube.center);
    for (const [axis, arm] of cube.arms.entries()) point.addScaledVector(arm, shares[axis] ?? 0);
    return cavity.distanceAt(point) < 0;
  };
  // Most places fail at the centre, which is the cheapest to try.
  return (
    cavity.distanceAt(cube.center) < 0 &&
    !others.some((other) => cube.overlaps(other)) &&
    PROBES.every(isInside)
  );
}

/** Round the cavity, in a frame whose +y is `up`. */
function uprightBox({ cavity, up }: Room): Box3 {
  const upright = new Quaternion().setFromUnitVectors(Y_AXIS, up);
  const toUpright = new Matrix4().makeRotationFromQuaternion(upright).invert();
  return new Box3(cavity.low.clone(), cavity.high.clone()).applyMatrix4(toUpright);
}

/** Finds places for cubes one after another, each as near as it can be to one height. */
class Packer {
  readonly #room: Room;
  readonly #taken: OrientedBox[];
  readonly #halfSize: Vector3;
  /** Turns +y to `up`. */
  readonly #upright: Quaternion;
  /** Where a cube's centre may be, in the upright frame. */
  readonly #span: Box3;
  /** Those that may still have room, best first. */
  readonly #heights: number[];

  constructor(room: Room, size: number, height: number) {
    const half = 0.5 * CLEARANCE * size;
    this.#room = room;
    this.#taken = [...room.obstacles];
    this.#halfSize = new Vector3().setScalar(half);
    this.#upright = new Quaternion().setFromUnitVectors(Y_AXIS, room.up);
    this.#span = uprightBox(room).expandByScalar(-half);
    this.#heights = this.#span.isEmpty() ? [] : this.#heightsNear(height);
  }

  /** Takes the best place that is left for a cube, if there is any. */
  take(lean: number): OrientedBox | undefined {
    const columns = this.#columns(lean);
    for (let y = this.#heights[0]; y !== undefined; y = this.#heights[0]) {
      for (const { cube, x, z } of columns) {
        cube.center.set(x, y, z).applyQuaternion(this.#upright);
        if (!fits(cube, this.#room.cavity, this.#taken)) continue;
        this.#taken.push(cube);
        return cube;
      }
      this.#heights.shift();
    }
    return undefined;
  }

  #heightsNear(height: number): number[] {
    const { min, max } = this.#span;
    const wanted = Math.min(Math.max(height, min.y), max.y);
    const stride = Math.max(this.#halfSize.x / 6, (max.y - min.y) / MOST_HEIGHTS);
    const heights: number[] = [];
    for (let y = wanted; y >= min.y; y -= stride) heights.push(y);
    for (let y = wanted + stride; y <= max.y; y += stride) heights.push(y);
    const costOf = (y: number) => Math.max(wanted - y, COST_OF_HEIGHT * (y - wanted));
    return heights.sort((a, b) => costOf(a) - costOf(b));
  }

  /**
   * A sunflower's spiral from the wall to the middle, since a first cube in the middle would leave
   * no room beside it. Each cube faces the wall, which is how it gets nearest to a round one.
   */
  #columns(lean: number) {
    const middle = this.#span.getCenter(new Vector3());
    const reach = this.#span.getSize(new Vector3()).multiplyScalar(0.5);
    return Array.from({ length: COLUMNS }, (_, column) => {
      const angle = GOLDEN_ANGLE * (column + 7 * this.#taken.length);
      const share = Math.sqrt(1 - column / (COLUMNS - 1));
      const tilt = new Euler(lean * Math.sin(5 * angle), -angle, lean * Math.sin(8 * angle), 'YXZ');
      const rotation = new Quaternion().setFromEuler(tilt).premultiply(this.#upright);
      return {
        cube: new OrientedBox(this.#halfSize, rotation),
        x: middle.x + reach.x * share * Math.cos(angle),
        z: middle.z + reach.z * share * Math.sin(angle),
      };
    });
  }
}

function pack(room: Room, count: number, size: number, near: number, lean: number): OrientedBox[] {
  const packer = new Packer(room, size, near);
  const cubes: OrientedBox[] = [];
  while (cubes.length < count) {
    const cube = packer.take(lean);
    if (!cube) break;
    cubes.push(cube);
  }
  return cubes;
}

/**
 * Places for up to `count` cubes, wholly inside the vessel and clear of each other. They lean a
 * little, with their centres near `height`; if that leaves no room, they are stacked from the floor.
 */
export function packCubes(room: Room, count: number, size: number, height: number): OrientedBox[] {
  // On the floor, a cube that leant would only fall over.
  const loose = Number.isFinite(height) ? pack(room, count, size, height, LEAN) : [];
  if (loose.length === count) return loose;
  const stacked = pack(room, count, size, -Infinity, 0);
  return stacked.length > loose.length ? stacked : loose;
}

/**
 * The same, for when that falls short. The first cube may lie alone on a rounded floor and waste a
 * whole layer, so this starts the stack at one height after another.
 */
export function packTightly(room: Room, count: number, size: number): OrientedBox[] {
  const { min, max } = uprightBox(room);
  let best: OrientedBox[] = [];
  for (let start = 1; start <= STARTS && best.length < count; start++) {
    const cubes = pack(room, count, size, MathUtils.lerp(min.y, max.y, start / STARTS), 0);
    if (cubes.length > best.length) best = cubes;
  }
  return best;
}
