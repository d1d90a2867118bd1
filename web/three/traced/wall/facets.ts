import { Triangle, Vector3 } from 'three';
import type { Steps } from '../../../shapes/job.js';

/** A triangle of a wall, wound anticlockwise from the air, in metres in its vessel's frame. */
export class Facet extends Triangle {
  readonly normal = new Vector3();
  /** The shading normals at `a`, `b` and `c`. */
  readonly cornerNormals = [new Vector3(), new Vector3(), new Vector3()] as const;
  readonly corners = [this.a, this.b, this.c];
  area = 0;
}

/** Where each of a facet's parts starts among its numbers. Up to `NORMAL` they are as the core's. */
const [CORNER_NORMALS, NORMAL, AREA, STRIDE] = [9, 18, 21, 22];
/** So many turns of a loop make a step. */
const STEP = 256;

/** Calls `visit` with each index under `count`, in steps. */
export function* forEach(count: number, visit: (index: number) => void): Steps {
  for (let i = 0; i < count; ) {
    for (const end = Math.min(i + STEP, count); i < end; i++) visit(i);
    yield;
  }
}

/** Facets as plain numbers. A large model has too many for each to be an object. */
export class Facets {
  count = 0;
  readonly #numbers: Float32Array;
  readonly #facet = new Facet();

  constructor(room: number) {
    this.#numbers = new Float32Array(STRIDE * room);
  }

  /** A copy of one facet, which lasts until the next is asked for. */
  get(index: number): Facet {
    const facet = this.#facet;
    const numbers = this.#numbers;
    const at = STRIDE * index;
    for (let k = 0; k < 3; k++) {
      facet.corners[k]?.fromArray(numbers, at + 3 * k);
      facet.cornerNormals[k]?.fromArray(numbers, at + CORNER_NORMALS + 3 * k);
    }
    facet.normal.fromArray(numbers, at + NORMAL);
    facet.area = numbers[at + AREA] as number;
    return facet;
  }

  set(index: number, facet: Facet): void {
    const numbers = this.#numbers;
    const at = STRIDE * index;
    for (let k = 0; k < 3; k++) {
      facet.corners[k]?.toArray(numbers, at + 3 * k);
      facet.cornerNormals[k]?.toArray(numbers, at + CORNER_NORMALS + 3 * k);
    }
    facet.normal.toArray(numbers, at + NORMAL);
    numbers[at + AREA] = facet.area;
  }

  /** Returns the facet's area. */
  readNormal(index: number, normal: Vector3): number {
    normal.fromArray(this.#numbers, STRIDE * index + NORMAL);
    return this.#numbers[STRIDE * index + AREA] as number;
  }

  /** Corner 3i + k is the kth of facet i. */
  setCornerNormal(corner: number, normal: Vector3): void {
    normal.toArray(
      this.#numbers,
      STRIDE * Math.floor(corner / 3) + CORNER_NORMALS + 3 * (corner % 3),
    );
  }

  /** The corners and their normals of the facets that `sides` puts on one side, in a grid's cells. */
  *inCells(sides: Uint8Array, side: number, first: Vector3, cell: number): Steps<Float32Array> {
    const numbers = this.#numbers;
    const picked = new Float32Array(NORMAL * this.count);
    const origin = first.toArray();
    let size = 0;
    yield* forEach(this.count, (index) => {
      if (sides[index] !== side) return;
      for (let k = 0; k < NORMAL; k++) {
        const value = numbers[STRIDE * index + k] as number;
        picked[size++] = k < CORNER_NORMALS ? (value - (origin[k % 3] as number)) / cell : value;
      }
    });
    return picked.subarray(0, size);
  }

  forEach(visit: (facet: Facet, index: number) => void): Steps {
    return forEach(this.count, (index) => visit(this.get(index), index));
  }
}
