import { MathUtils, type Vector2, Vector3 } from 'three';
import type { Spout } from './designs.js';
import type { Sample } from './outline.js';

/** Enough for a rim to look round when it fills the screen. */
export const SEGMENTS = 96;
/** A step for differences, in millimetres and in radians. */
const STEP = 1e-4;

/** A profile that has been turned about the y axis, as rows of vertices. Lengths are in millimetres. */
export class Wall {
  readonly profile: readonly Sample[];
  readonly points: Vector3[] = [];
  readonly normals: Vector3[] = [];
  readonly #spout: Spout | undefined;
  readonly #height: number;

  /** The profile starts and ends on the axis, and has the glass on its left. */
  constructor(profile: readonly Sample[], spout?: Spout) {
    this.profile = profile;
    this.#spout = spout;
    this.#height = Math.max(...profile.map(({ point }) => point.y));
    for (const sample of profile) {
      if (sample.point.x === 0) this.#addPole(sample);
      else this.#addRow(sample);
    }
  }

  /** The vertex in a row, at a number of segments from +x. A row on the axis has only one. */
  vertexAt(row: number, column: number): number {
    const inRows = 1 + (row - 1) * SEGMENTS + (column % SEGMENTS);
    return MathUtils.clamp(inRows, 0, 1 + (this.profile.length - 2) * SEGMENTS);
  }

  /** The triangles, less those of the cells that are to stay open. */
  triangles(isOpen: (row: number, column: number) => boolean = () => false): number[] {
    const indices: number[] = [];
    for (let row = 0; row + 1 < this.profile.length; row++) {
      for (let column = 0; column < SEGMENTS; column++) {
        if (isOpen(row, column)) continue;
        const [a, b] = [this.vertexAt(row, column), this.vertexAt(row, column + 1)];
        const [c, d] = [this.vertexAt(row + 1, column), this.vertexAt(row + 1, column + 1)];
        if (a !== b) indices.push(a, c, b);
        if (c !== d) indices.push(b, c, d);
      }
    }
    return indices;
  }

  #addPole({ point, tangent }: Sample): void {
    this.points.push(new Vector3(0, point.y, 0));
    this.normals.push(new Vector3(0, -Math.sign(tangent.x), 0));
  }

  #addRow({ point, tangent }: Sample): void {
    const next = point.clone().addScaledVector(tangent, STEP);
    for (let column = 0; column < SEGMENTS; column++) {
      const angle = (2 * Math.PI * column) / SEGMENTS;
      const here = this.#place(point, angle);
      const around = this.#place(point, angle + STEP).sub(here);
      this.points.push(here);
      this.normals.push(this.#place(next, angle).sub(here).cross(around).normalize());
    }
  }

  #place({ x: radius, y }: Vector2, angle: number): Vector3 {
    const point = new Vector3(radius * Math.cos(angle), y, radius * Math.sin(angle));
    if (!this.#spout) return point;
    const { reach, dip, depth, spread } = this.#spout;
    const rise = Math.max(0, 1 - (this.#height - y) / depth);
    const aside = Math.min(angle, 2 * Math.PI - angle) / spread;
    const share = rise ** 2 * Math.max(0, 1 - aside ** 2) ** 3;
    return point.set(point.x + reach * share, y - dip * share, point.z);
  }
}
