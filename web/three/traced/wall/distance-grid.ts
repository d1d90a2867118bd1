import { Box3, Vector3 } from 'three';
import type { Facet } from './facets.js';

/** Cubic cells with a sample at the centre of each, x fastest and then y. Lengths are in metres. */
export interface Grid {
  /** The centre of the first cell. */
  readonly first: Vector3;
  readonly cell: number;
  readonly counts: Vector3;
}

export interface SheetSamples {
  /** To the nearest point of the sheet, negative behind it. m. */
  readonly distances: Float32Array;
  /** The shading normal at that point, three numbers for each cell. */
  readonly normals: Float32Array;
  /** Over the plane that this point and normal make. m. */
  readonly heights: Float32Array;
}

/** Within this many cells of the sheet, distances are exact. It covers what a lookup blends. */
const BAND = 1.5;

const [box, point, nearest, arm, shares, normal] = [
  new Box3(),
  new Vector3(),
  new Vector3(),
  new Vector3(),
  new Vector3(),
  new Vector3(),
];

/** For each cell, the nearest point of a sheet that has been found so far. */
class NearestPoints {
  readonly squares: Float32Array;
  /** From the nearest point to the cell's centre. */
  readonly arms: Float32Array;
  readonly normals: Float32Array;
  /** The cosine between the arm and the facet's own normal, for cells near the sheet. */
  readonly #facings: Float32Array;
  readonly #grid: Grid;

  constructor(grid: Grid) {
    const size = grid.counts.x * grid.counts.y * grid.counts.z;
    this.#grid = grid;
    this.squares = new Float32Array(size).fill(Infinity);
    this.arms = new Float32Array(3 * size);
    this.#facings = new Float32Array(size);
    this.normals = new Float32Array(3 * size);
  }

  /** Offers a facet to the cells near it. */
  add(facet: Facet): void {
    const { first, cell, counts } = this.#grid;
    const reach = BAND * cell;
    const { min, max } = box.setFromPoints([facet.a, facet.b, facet.c]).expandByScalar(reach);
    min.sub(first).divideScalar(cell).ceil().clampScalar(0, Infinity);
    max.sub(first).divideScalar(cell).addScalar(1).floor().min(counts);
    const offset = facet.normal.dot(facet.a);
    for (let z = min.z; z < max.z; z++) {
      for (let y = min.y; y < max.y; y++) {
        for (let x = min.x; x < max.x; x++) {
          const at = (z * counts.y + y) * counts.x + x;
          const known = this.squares[at] as number;
          point.set(first.x + x * cell, first.y + y * cell, first.z + z * cell);
          const height = facet.normal.dot(point) - offset;
          if (Math.abs(height) <= reach && height * height <= known * 1.0001) {
            this.#offer(facet, at, known, reach);
          }
        }
      }
    }
  }

  /** Passes nearest points on from cell to cell, along each axis and back (Danielsson 1980). */
  spread(): void {
    const { cell, counts } = this.#grid;
    const { squares, arms, normals } = this;
    const strides = [1, counts.x, counts.x * counts.y];
    const exact = squares.slice();
    const pass = (from: number, to: number, axis: number, step: number) => {
      if (exact[to] !== Infinity || squares[from] === Infinity) return;
      const along = arms[3 * from + axis] as number;
      const square = (squares[from] as number) + step * (2 * along + step);
      if (square >= (squares[to] as number)) return;
      squares[to] = square;
      for (let k = 0; k < 3; k++) {
        arms[3 * to + k] = arms[3 * from + k] as number;
        normals[3 * to + k] = normals[3 * from + k] as number;
      }
      arms[3 * to + axis] = along + step;
    };
    for (const axis of [0, 2, 1, 0, 2]) {
      const stride = strides[axis] as number;
      const length = stride * counts.getComponent(axis);
      for (let block = 0; block < squares.length; block += length) {
        for (let at = block + stride; at < block + length; at++) pass(at - stride, at, axis, cell);
        for (let at = block + length - 1; at >= block + stride; at--) {
          pass(at, at - stride, axis, -cell);
        }
      }
    }
  }

  #offer(facet: Facet, at: number, known: number, reach: number): void {
    const square = arm.subVectors(point, facet.closestPointToPoint(point, nearest)).lengthSq();
    if (square > reach * reach || square > known * 1.0001) return;
    const facing = arm.dot(facet.normal) / Math.sqrt(square + 1e-24);
    // Of the facets that share an edge, the one that the cell lies most squarely over tells its side.
    if (square > known * 0.9999 && Math.abs(facing) < Math.abs(this.#facings[at] as number)) return;
    this.squares[at] = square;
    this.#facings[at] = facing;
    arm.toArray(this.arms, 3 * at);
    const [a, b, c] = facet.cornerNormals;
    facet.getBarycoord(nearest, shares);
    normal.copy(a).multiplyScalar(shares.x).addScaledVector(b, shares.y);
    normal
      .addScaledVector(c, shares.z)
      .normalize()
      .toArray(this.normals, 3 * at);
  }
}

/** The signed distance to a sheet of facets. Past its edges it goes on along its tangent. */
export function sampleSheet(facets: readonly Facet[], grid: Grid): SheetSamples {
  const points = new NearestPoints(grid);
  for (const facet of facets) points.add(facet);
  points.spread();
  const { squares, arms, normals } = points;
  const [heights, distances] = [new Float32Array(squares.length), new Float32Array(squares.length)];
  for (let at = 0; at < squares.length; at++) {
    let height = 0;
    for (let k = 3 * at; k < 3 * at + 3; k++)
      height += (arms[k] as number) * (normals[k] as number);
    heights[at] = height;
    // Beside a free edge the distance falls with the height, so that it crosses zero without a jump.
    distances[at] =
      Math.sign(height) * Math.min(Math.sqrt(squares[at] as number), 2 * Math.abs(height));
  }
  return { distances, normals, heights };
}
