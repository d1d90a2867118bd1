import {
  type BatchedMesh,
  type InstancedMesh,
  type Material,
  Matrix4,
  type Mesh,
  type Object3D,
} from 'three';

/** A run of triangles that a mesh draws. */
export interface Part {
  readonly mesh: Mesh;
  /** One for each time that it is drawn, to the mesh's own frame. */
  readonly copies: readonly Matrix4[];
  readonly firstVertex: number;
  readonly vertexCount: number;
  readonly firstCorner: number;
  readonly cornerCount: number;
}

/** The ranges of a mesh's corners whose materials are visible, with neighbours joined. */
function shownRanges({ geometry, material }: Mesh): [start: number, end: number][] {
  const isShown = (each: Material | undefined) => each?.visible ?? false;
  if ([material].flat().every(isShown)) return [[0, Infinity]];
  if (!Array.isArray(material)) return [];
  const ranges: [number, number][] = [];
  for (const { start, count, materialIndex = 0 } of geometry.groups) {
    if (!isShown(material[materialIndex])) continue;
    const last = ranges.at(-1);
    if (last?.[1] === start) last[1] += count;
    else ranges.push([start, start + count]);
  }
  return ranges;
}

function instancesOf(mesh: InstancedMesh): Matrix4[] {
  return Array.from({ length: mesh.count }, (_, instance) => {
    const matrix = new Matrix4();
    mesh.getMatrixAt(instance, matrix);
    return matrix;
  });
}

function plainParts(mesh: Mesh, ranges: [number, number][]): Part[] {
  const { index, attributes, drawRange } = mesh.geometry;
  const vertexCount = attributes.position?.count ?? 0;
  const copies = 'isInstancedMesh' in mesh ? instancesOf(mesh as InstancedMesh) : [new Matrix4()];
  return ranges.map(([start, end]) => {
    const firstCorner = Math.max(start, drawRange.start);
    const last = Math.min(end, drawRange.start + drawRange.count, index?.count ?? vertexCount);
    const cornerCount = 3 * Math.floor((last - firstCorner) / 3);
    return { mesh, copies, firstVertex: 0, vertexCount, firstCorner, cornerCount };
  });
}

/** Three.js has no way to list a batch's instances, and throws at the id of one that was deleted. */
function isShownIn(batch: BatchedMesh, instance: number): boolean {
  try {
    return batch.getVisibleAt(instance);
  } catch {
    return false;
  }
}

function batchedParts(mesh: BatchedMesh): Part[] {
  const parts: Part[] = [];
  for (let instance = 0; instance < mesh.maxInstanceCount; instance++) {
    const range =
      isShownIn(mesh, instance) && mesh.getGeometryRangeAt(mesh.getGeometryIdAt(instance));
    if (!range) continue;
    parts.push({
      mesh,
      copies: [mesh.getMatrixAt(instance, new Matrix4())],
      firstVertex: range.vertexStart,
      vertexCount: range.vertexCount,
      firstCorner: range.start,
      cornerCount: range.count,
    });
  }
  return parts;
}

function partsOfMesh(mesh: Mesh, ranges = shownRanges(mesh)): Part[] {
  if (ranges.length === 0) return [];
  return 'isBatchedMesh' in mesh ? batchedParts(mesh as BatchedMesh) : plainParts(mesh, ranges);
}

/**
 * What is drawn in and under some nodes, less the nodes that are left out. If nothing is, the model
 * is a stand-in for what it does not show, and its hidden materials count.
 */
export function partsOf(roots: readonly Object3D[], leftOut: readonly Object3D[]): Part[] {
  const meshes = new Set<Mesh>();
  const visit = (node: Object3D) => {
    if (leftOut.includes(node)) return;
    if ((node as Mesh).isMesh) meshes.add(node as Mesh);
    for (const child of node.children) if (child.visible) visit(child);
  };
  for (const root of roots) visit(root);
  const gather = (ranges?: [number, number][]) =>
    [...meshes]
      .flatMap((mesh) => partsOfMesh(mesh, ranges))
      .filter((part) => Math.min(part.vertexCount, part.cornerCount, part.copies.length) > 0);
  const shown = gather();
  return shown.length > 0 ? shown : gather([[0, Infinity]]);
}
