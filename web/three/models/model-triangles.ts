import { type Matrix4, type Mesh, type Object3D, type SkinnedMesh, Vector3 } from 'three';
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
  const point = new Vector3();
  let [vertex, corner] = [0, 0];

  const add = (part: Part, matrix: Matrix4) => {
    const { mesh, firstVertex, vertexCount, firstCorner, cornerCount } = part;
    const { index } = mesh.geometry;
    for (let i = firstCorner; i < firstCorner + cornerCount; i++) {
      indices[corner++] = vertex + (index ? index.getX(i) : i) - firstVertex;
    }
    for (let i = firstVertex; i < firstVertex + vertexCount; i++) {
      // This reads interleaved and quantised attributes, and applies morphs and bones.
      mesh
        .getVertexPosition(i, point)
        .applyMatrix4(matrix)
        .toArray(positions, 3 * vertex++);
      if (Number.isFinite(point.x + point.y + point.z)) continue;
      throw new FluidError(
        'invalid-shape',
        `Vertex ${i} of the mesh ${describe(mesh.name)} in ${name} is not finite; repair it, or name the mesh in ignore.`,
      );
    }
  };
  for (const part of parts) {
    poseSkeleton(part.mesh);
    const matrix = matrixBetween(part.mesh, frame).premultiply(toMeters);
    for (const copy of part.copies) add(part, copy.clone().premultiply(matrix));
  }
  return { positions, indices };
}
