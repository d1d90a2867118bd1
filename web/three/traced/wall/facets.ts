import { Triangle, Vector3 } from 'three';
import { forEach, type Steps } from '../../../shapes/job.js';

/** A triangle of a wall, wound anticlockwise from the air, in metres in its vessel's frame. */
export class Facet extends Triangle {
  readonly normal = new Vector3();
  /** The shading normals at `a`, `b` and `c`. */
  readonly cornerNormals = [new Vector3(), new Vector3(), new Vector3()] as const;
  readonly corners = [this.a, this.b, this.c];
  area = 0;
}

/** Where each of a facet's parts starts among its numbers. The core reads them so too. */
const [CORNER_NORMALS, NORMAL, AREA, SIDE, STRIDE] = [9, 18, 21, 22, 23];

/** Three.js's own `toArray` is given lists of every kind, which makes it several times slower. */
function write({ x, y, z }: Vector3, numbers: Float32Array, at: number): void {
  numbers[at] = x;
  numbers[at + 1] = y;
  numbers[at + 2] = z;
}

function read(vector: Vector3, numbers: Float32Array, at: number): void {
  vector.x = numbers[at] as number;
  vector.y = numbers[at + 1] as number;
  vector.z = numbers[at + 2] as number;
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
      read(facet.corners[k] as Vector3, numbers, at + 3 * k);
      read(facet.cornerNormals[k] as Vector3, numbers, at + CORNER_NORMALS + 3 * k);
    }
    read(facet.normal, numbers, at + NORMAL);
    facet.area = numbers[at + AREA] as number;
    return facet;
  }

  set(index: number, facet: Facet): void {
    const numbers = this.#numbers;
    const at = STRIDE * index;
    for (let k = 0; k < 3; k++) {
      write(facet.corners[k] as Vector3, numbers, at + 3 * k);
      write(facet.cornerNormals[k] as Vector3, numbers, at + CORNER_NORMALS + 3 * k);
    }
    write(facet.normal, numbers, at + NORMAL);
    numbers[at + AREA] = facet.area;
  }

  /** Returns the facet's area. */
  readNormal(index: number, normal: Vector3): number {
    read(normal, this.#numbers, STRIDE * index + NORMAL);
    return this.#numbers[STRIDE * index + AREA] as number;
  }

  /** Corner 3i + k is the kth of facet i. */
  setCornerNormal(corner: number, normal: Vector3): void {
    write(
      normal,
      this.#numbers,
      STRIDE * Math.floor(corner / 3) + CORNER_NORMALS + 3 * (corner % 3),
    );
  }

  setInner(index: number, isInner: boolean): void {
    this.#numbers[STRIDE * index + SIDE] = Number(isInner);
  }

  get numbers(): Float32Array {
    return this.#numbers.subarray(0, STRIDE * this.count);
  }

  forEach(visit: (facet: Facet, index: number) => void): Steps {
    return forEach(this.count, (index) => visit(this.get(index), index));
  }
}
