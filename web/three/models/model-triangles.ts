import {
  type BufferAttribute,
  type Matrix4,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
  Vector3,
} from 'three';
import { describe } from '../../base/checks.js';
import { FluidError } from '../../base/errors.js';
import type { Steps } from '../../shapes/job.js';
import { type CheckedTriangles, checkMeshSize, createTriangles } from '../../shapes/triangles.js';
import { matrixBetween } from './baking.js';
import type { Part } from './model-parts.js';

/** Does for a skinned mesh what a rendering would. Until then its matrices may be any age. */
function poseSkeleton(mesh: Mesh): void {
  if (!('isSkinnedMesh' in mesh)) return;
  for (const bone of (mesh as SkinnedMesh).skeleton.bones) bone.updateWorldMatrix(true, false);
  mesh.updateWorldMatrix(true, false);
  mesh.updateMatrixWorld(true);
}

/** So many vertices or corners make a step. */
const STRIDE = 30_000;

/** A copy of a part's vertices as they are posed now, in its mesh's frame. */
function verticesOf({ mesh, firstVertex, vertexCount }: Part): Float32Array | Float64Array {
  const { array, count } = mesh.geometry.attributes.position as BufferAttribute;
  const isBent = 'isSkinnedMesh' in mesh || mesh.morphTargetInfluences?.some(Boolean);
  if (!isBent && array instanceof Float32Array && array.length === 3 * count) {
    return array.slice(3 * firstVertex, 3 * (firstVertex + vertexCount));
  }
  const vertices = new Float64Array(3 * vertexCount);
  const point = new Vector3();
  for (let i = 0; i < vertexCount; i++) {
    // This reads interleaved and quantised attributes, and applies morphs and bones.
    mesh.getVertexPosition(firstVertex + i, point).toArray(vertices, 3 * i);
  }
  return vertices;
}

/** Fills `into` with vertices through a matrix. Returns the first that is not finite, or else -1. */
function transform(
  vertices: Float32Array | Float64Array,
  matrix: Matrix4,
  into: Float64Array,
): number {
  const point = new Vector3();
  for (let at = 0; at < vertices.length; at += 3) {
    point.set(vertices[at] as number, vertices[at + 1] as number, vertices[at + 2] as number);
    const { x, y, z } = point.applyMatrix4(matrix);
    if (!Number.isFinite(x + y + z)) return at / 3;
    into[at] = x;
    into[at + 1] = y;
    into[at + 2] = z;
  }
  return -1;
}

/** With no list, the corners are the vertices in turn. */
function writeCorners(
  listed: ArrayLike<number> | undefined,
  shift: number,
  into: Uint32Array,
): void {
  if (listed) into.set(listed);
  if (listed && shift === 0) return;
  for (let i = 0; i < into.length; i++) into[i] = shift + (listed ? (into[i] as number) : i);
}

/**
 * Takes down some parts as they are posed now, which is quick. The result then works out their
 * triangles, in `frame` and through `toMeters`.
 */
export function takeTriangles(
  name: string,
  parts: readonly Part[],
  frame: Object3D,
  toMeters: Matrix4,
): () => Steps<CheckedTriangles> {
  const total = (count: 'vertexCount' | 'cornerCount') =>
    parts.reduce((sum, part) => sum + part[count] * part.copies.length, 0);
  if (parts.length === 0) {
    throw new FluidError(
      'invalid-shape',
      `${name} is empty: it has no visible mesh; pass a loaded model, and check lid and ignore.`,
    );
  }
  checkMeshSize(name, total('cornerCount') / 3, total('vertexCount'));
  const taken = parts.map((part) => {
    const { mesh, firstCorner, cornerCount } = part;
    poseSkeleton(mesh);
    const matrix = matrixBetween(mesh, frame).premultiply(toMeters);
    const listed = mesh.geometry.index?.array.slice(firstCorner, firstCorner + cornerCount);
    return { ...part, matrix, listed, vertices: verticesOf(part) };
  });

  return function* () {
    const { positions, indices } = createTriangles(total('vertexCount'), total('cornerCount'));
    let [vertex, corner] = [0, 0];
    for (const part of taken) {
      const { firstVertex, vertexCount, cornerCount, listed, vertices } = part;
      for (const copy of part.copies) {
        const matrix = copy.clone().premultiply(part.matrix);
        for (let first = 0; first < cornerCount; first += STRIDE) {
          yield;
          const end = Math.min(first + STRIDE, cornerCount);
          const shift = vertex - firstVertex + (listed ? 0 : part.firstCorner + first);
          const into = indices.subarray(corner + first, corner + end);
          writeCorners(listed?.subarray(first, end), shift, into);
        }
        for (let first = 0; first < vertexCount; first += STRIDE) {
          yield;
          const some = vertices.subarray(3 * first, 3 * (first + STRIDE));
          const flaw = transform(some, matrix, positions.subarray(3 * (vertex + first)));
          if (flaw < 0) continue;
          throw new FluidError(
            'invalid-shape',
            `Vertex ${firstVertex + first + flaw} of the mesh ${describe(part.mesh.name)} in ${name} is not finite; repair it, or name the mesh in ignore.`,
          );
        }
        vertex += vertexCount;
        corner += cornerCount;
      }
    }
    return { positions, indices };
  };
}
