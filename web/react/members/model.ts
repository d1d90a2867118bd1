import {
  type BufferAttribute,
  type InterleavedBufferAttribute,
  Matrix4,
  type Mesh,
  type Object3D,
} from 'three';

type Attribute = BufferAttribute | InterleavedBufferAttribute;

interface Part {
  readonly positions: Attribute;
  readonly indices: Attribute | null;
  /** From the mesh to the model's group. */
  readonly matrix: Matrix4;
}

/** Enough of the meshes under a group to tell when they have become another model. */
export type Model = readonly Part[];

/** The visible meshes under `group`, less those in and under the nodes that are left out. */
export function readModel(group: Object3D, isLeftOut: (node: Object3D) => boolean): Model {
  const parts: Part[] = [];
  const visit = (parent: Object3D, toGroup: Matrix4) => {
    for (const node of parent.children) {
      if (isLeftOut(node) || !node.visible) continue;
      if (node.matrixAutoUpdate) node.updateMatrix();
      const matrix = toGroup.clone().multiply(node.matrix);
      const { isMesh, geometry } = node as Mesh;
      const positions = isMesh ? geometry.attributes.position : undefined;
      if (positions?.count) parts.push({ positions, indices: geometry.index, matrix });
      visit(node, matrix);
    }
  };
  visit(group, new Matrix4());
  return parts;
}

export function countTriangles(model: Model): number {
  return model.reduce((sum, { positions, indices }) => sum + (indices ?? positions).count / 3, 0);
}

/** React Three Fiber makes a geometry anew at every render if its `args` hold an inline array. */
function hasSameNumbers(a: Attribute | null, b: Attribute | null): boolean {
  if (a === b) return true;
  if (!a || !b || a.count !== b.count) return false;
  for (let i = 0; i < a.count; i++) {
    for (let axis = 0; axis < a.itemSize; axis++) {
      if (a.getComponent(i, axis) !== b.getComponent(i, axis)) return false;
    }
  }
  return true;
}

/** `'moved'` is for the same triangles in another arrangement. */
export function compareModels(a: Model, b: Model): 'same' | 'moved' | 'other' {
  if (a.length !== b.length) return 'other';
  let isMoved = false;
  for (const [i, { positions, indices, matrix }] of a.entries()) {
    const other = b[i] as Part;
    if (!hasSameNumbers(positions, other.positions)) return 'other';
    if (!hasSameNumbers(indices, other.indices)) return 'other';
    isMoved ||= !matrix.equals(other.matrix);
  }
  return isMoved ? 'moved' : 'same';
}
