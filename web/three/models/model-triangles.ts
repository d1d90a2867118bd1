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
import { type CheckedTriangles, checkMeshSize } from '../../shapes/triangles.js';
import { matrixBetween } from './baking.js';
import type { Part } from './model-parts.js';

/** Does for a skinned mesh what a rendering would. Until then its matrices may be any age. */
function poseSkeleton(mesh: Mesh): void {
  if (!('isSkinnedMesh' in mesh)) return;
  for (const bone of (mesh as SkinnedMesh).skeleton.bones) bone.updateWorldMatrix(true, false);
  mesh.updateWorldMatrix(true, false);
  mesh.updateMatrixWorld(true);
}

/** Writes a part's vertices through `matrix`, and returns the first that is not finite, if any. */
function writeVertices(
  { mesh, firstVertex, vertexCount }: Part,
  matrix: Matrix4,
  into: Float64Array,
): number | undefined {
  const point = new Vector3();
  const { position } = mesh.geometry.attributes;
  const { array, itemSize, count } = position as BufferAttribute;
  const isBent = 'isSkinnedMesh' in mesh || mesh.morphTargetInfluences?.some(Boolean);
  const isPlain =
    !isBent && array instanceof Float32Array && itemSize === 3 && array.length === 3 * count;
  for (let i = 0; i < vertexCount; i++) {
    // The slower way reads interleaved and quantised attributes, and applies morphs and bones.
    if (isPlain) point.fromArray(array, 3 * (firstVertex + i));
    else mesh.getVertexPosition(firstVertex + i, point);
    const { x, y, z } = point.applyMatrix4(matrix);
    if (!Number.isFinite(x + y + z)) return firstVertex + i;
    into[3 * i] = x;
    into[3 * i + 1] = y;
    into[3 * i + 2] = z;
  }
  return undefined;
}

function writeCorners(
  { mesh, firstCorner, cornerCount }: Part,
  shift: number,
  into: Uint32Array,
): void {
  const listed = mesh.geometry.index?.array;
  for (let i = 0; i < cornerCount; i++) {
    into[i] = shift + (listed ? (listed[firstCorner + i] as number) : firstCorner + i);
  }
}

/** The parts' triangles as they are posed now, in `frame` and then through `toMeters`. */
export function trianglesOf(
  name: string,
  parts: readonly Part[],
  frame: Object3D,
  toMeters: Matrix4,
): CheckedTriangles {
  const total = (count: 'vertexCount' | 'cornerCount') =>
    parts.reduce((sum, part) => sum + part[count] * part.copies.length, 0);
  if (parts.length === 0) {
    throw new FluidError(
      'invalid-shape',
      `${name} is empty: it has no visible mesh; pass a loaded model, and check lid and ignore.`,
    );
  }
  checkMeshSize(name, total('cornerCount') / 3, total('vertexCount'));
  const positions = new Float64Array(3 * total('vertexCount'));
  const indices = new Uint32Array(total('cornerCount'));
  let [vertex, corner] = [0, 0];

  const add = (part: Part, matrix: Matrix4) => {
    writeCorners(part, vertex - part.firstVertex, indices.subarray(corner));
    const flaw = writeVertices(part, matrix, positions.subarray(3 * vertex));
    corner += part.cornerCount;
    vertex += part.vertexCount;
    if (flaw === undefined) return;
    throw new FluidError(
      'invalid-shape',
      `Vertex ${flaw} of the mesh ${describe(part.mesh.name)} in ${name} is not finite; repair it, or name the mesh in ignore.`,
    );
  };
  for (const part of parts) {
    poseSkeleton(part.mesh);
    const matrix = matrixBetween(part.mesh, frame).premultiply(toMeters);
    for (const copy of part.copies) add(part, copy.clone().premultiply(matrix));
  }
  return { positions, indices };
}
