import { COORDINATE } from '../base/bounds.js';
import { checkNumber, describe, isObject, reject } from '../base/checks.js';
import { FluidError } from '../base/errors.js';

/** Triangles as a geometry holds them. They need not be closed, welded or wound alike. */
export interface Triangles {
  /** x, y and z of each vertex, in metres. */
  readonly positions: ArrayLike<number>;
  /** Three for each triangle. Without them, each three vertices in turn are one. */
  readonly indices?: ArrayLike<number> | null | undefined;
}

export interface CheckedTriangles {
  readonly positions: Float64Array;
  readonly indices: Uint32Array;
}

const MOST_TRIANGLES = 1_200_000;

export const NO_TRIANGLES: CheckedTriangles = {
  positions: new Float64Array(0),
  indices: new Uint32Array(0),
};

/** Arrays that no user can reach, so that they are checked where they are and not copied. */
const unshared = new WeakSet<object>();

/** Room for triangles that the library fills in itself. */
export function createTriangles(vertexCount: number, cornerCount: number): CheckedTriangles {
  const positions = new Float64Array(3 * vertexCount);
  const indices = new Uint32Array(cornerCount);
  unshared.add(positions).add(indices);
  return { positions, indices };
}

export function checkMeshSize(name: string, triangles: number, vertices: number): void {
  if (triangles <= MOST_TRIANGLES && vertices <= 3 * MOST_TRIANGLES) return;
  throw new FluidError(
    'limit-exceeded',
    `${name} has ${Math.ceil(triangles)} triangles over ${Math.ceil(vertices)} vertices, and the limit is ` +
      `${MOST_TRIANGLES} over ${3 * MOST_TRIANGLES}; simplify it, or leave parts out with ignore.`,
  );
}

function checkList(name: string, value: unknown): ArrayLike<unknown> {
  if (Array.isArray(value)) return value;
  if (ArrayBuffer.isView(value) && !(value instanceof DataView)) return value as Float64Array;
  return reject(name, value, "pass an array of numbers, such as an attribute's .array");
}

function refuse(problem: string): never {
  throw new FluidError('invalid-shape', problem);
}

function checkCoordinates(name: string, coordinates: ArrayLike<unknown>): Float64Array {
  const positions = unshared.has(coordinates)
    ? (coordinates as Float64Array)
    : new Float64Array(coordinates.length);
  const { max } = COORDINATE;
  for (let i = 0; i < positions.length; i++) {
    const x = coordinates[i];
    if (typeof x === 'number' && Math.abs(x) <= max) positions[i] = x;
    else checkNumber(`${name}.positions[${i}]`, x, COORDINATE);
  }
  return positions;
}

/** With no list, the corners are the vertices in turn. */
function checkIndices(
  name: string,
  listed: ArrayLike<unknown> | undefined,
  cornerCount: number,
  vertexCount: number,
): Uint32Array {
  const isOwn = listed !== undefined && unshared.has(listed);
  const indices = isOwn ? (listed as Uint32Array) : new Uint32Array(cornerCount);
  let i = 0;
  // The library's own are whole numbers already.
  if (isOwn) while (i < cornerCount && (indices[i] as number) < vertexCount) i++;
  for (; i < cornerCount; i++) {
    const index = listed ? listed[i] : i;
    if (typeof index !== 'number' || index >>> 0 !== index || index >= vertexCount) {
      refuse(
        `${name}.indices[${i}] is ${describe(index)}; pass a whole number under ${vertexCount}.`,
      );
    }
    indices[i] = index;
  }
  return indices;
}

/** Returns a copy of the positions of some points that have no triangles. */
export function checkPoints(name: string, positions: unknown): Float64Array {
  const coordinates = checkList(`${name}.positions`, positions);
  checkMeshSize(name, 0, coordinates.length / 3);
  if (coordinates.length < 12 || coordinates.length % 3 !== 0) {
    refuse(
      `${name} has ${coordinates.length} coordinates; pass x, y and z of at least four points.`,
    );
  }
  return checkCoordinates(name, coordinates);
}

/** Returns a copy, with an index for every corner. */
export function checkTriangles(name: string, value: unknown): CheckedTriangles {
  if (!isObject(value)) return reject(name, value, 'pass { positions, indices }');
  const coordinates = checkList(`${name}.positions`, value.positions);
  const listed = value.indices == null ? undefined : checkList(`${name}.indices`, value.indices);
  const vertexCount = coordinates.length / 3;
  const cornerCount = listed?.length ?? vertexCount;
  checkMeshSize(name, cornerCount / 3, vertexCount);
  if (cornerCount === 0) refuse(`${name} is empty; pass positions for at least one triangle.`);
  if (coordinates.length % 3 !== 0 || cornerCount % 3 !== 0) {
    refuse(
      `${name} has ${coordinates.length} coordinates and ${cornerCount} corners; pass three ` +
        'positions for each vertex, and three indices or vertices for each triangle.',
    );
  }

  const positions = checkCoordinates(name, coordinates);
  return { positions, indices: checkIndices(name, listed, cornerCount, vertexCount) };
}
