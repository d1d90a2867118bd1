import { Matrix3, type Matrix4, type Mesh, Vector3 } from 'three';
import { forEach, type Steps } from '../../../shapes/job.js';
import { Facet, Facets } from './facets.js';

/** A run of a mesh's corners, as a geometry group gives it. */
export interface CornerRange {
  readonly start: number;
  readonly count: number;
}

/** Some of a mesh's triangles, and the matrix that leads from it to the vessel's metres. */
export interface WallPart {
  readonly mesh: Mesh;
  readonly ranges: readonly CornerRange[];
  readonly toVessel: Matrix4;
  readonly isFlatShaded: boolean;
}

/** Faces that meet at more than about 35° make an edge, even if the model smooths across it. */
const CREASE = Math.cos(0.6);

/** Where the corners of each of a part's triangles start. */
function trianglesIn({ mesh, ranges }: WallPart): Uint32Array[] {
  const { index, attributes } = mesh.geometry;
  const cornerCount = index?.count ?? attributes.position?.count ?? 0;
  return ranges.map(({ start, count }) => {
    const length = Math.max(Math.floor(Math.min(count, cornerCount - start) / 3), 0);
    return new Uint32Array(length).map((_, i) => start + 3 * i);
  });
}

/** Adds a part's facets to the list, and notes in `vertices` the mesh's vertex at each corner. */
function* addFacets(
  facets: Facets,
  { mesh, toVessel }: WallPart,
  runs: Uint32Array[],
  vertices: Uint32Array,
): Steps {
  const { index } = mesh.geometry;
  const [facet, first] = [new Facet(), facets.count];
  const [mean, area] = [new Vector3(), new Vector3()];
  let volume = 0;
  for (const run of runs) {
    yield* forEach(run.length, (i) => {
      for (let k = 0; k < 3; k++) {
        const corner = (run[i] as number) + k;
        const vertex = index ? index.getX(corner) : corner;
        vertices[3 * facets.count + k] = vertex;
        mesh.getVertexPosition(vertex, facet.corners[k] as Vector3).applyMatrix4(toVessel);
      }
      facet.area = facet.getArea();
      if (!(facet.area > 1e-14)) return;
      facet.getNormal(facet.normal);
      for (const normal of facet.cornerNormals) normal.copy(facet.normal);
      mean.add(facet.a);
      area.addScaledVector(facet.normal, facet.area);
      volume += facet.area * facet.normal.dot(facet.a);
      facets.set(facets.count++, facet);
    });
  }
  // Facets that enclose a negative volume are inside out, as a mirrored or reversed lathe's are.
  if (volume >= area.dot(mean) / (facets.count - first)) return;
  yield* forEach(facets.count - first, (i) => {
    const own = facets.get(first + i);
    own.normal.negate();
    for (const normal of own.cornerNormals) normal.copy(own.normal);
    facets.set(first + i, own);
  });
}

/**
 * Gives the facets from `first` on their shading normals. A modeller's are kept, except where they
 * are smoothed across a sharp edge: that passes in a shaded picture, but makes a lens of a flat base.
 */
function* shade(
  facets: Facets,
  first: number,
  { mesh, toVessel }: WallPart,
  vertices: Uint32Array,
): Steps {
  const { normal: normals } = mesh.geometry.attributes;
  if (!normals) return;
  // The corners at each vertex, as a chain that starts with the earliest.
  const heads = new Int32Array(normals.count).fill(-1);
  const links = new Int32Array(3 * facets.count);
  yield* forEach(3 * (facets.count - first), (i) => {
    const corner = 3 * facets.count - 1 - i;
    const vertex = vertices[corner] as number;
    links[corner] = heads[vertex] ?? -1;
    heads[vertex] = corner;
  });

  const turn = new Matrix3().getNormalMatrix(toVessel);
  const given = new Vector3();
  const fan: { corner: number; normal: Vector3; area: number }[] = [];
  yield* forEach(normals.count, (vertex) => {
    given.fromBufferAttribute(normals, vertex).applyNormalMatrix(turn);
    let size = 0;
    let isSmooth = true;
    for (let corner = heads[vertex] as number; corner >= 0; corner = links[corner] as number) {
      const use = fan[size] ?? { corner, normal: new Vector3(), area: 0 };
      use.corner = corner;
      use.area = facets.readNormal(Math.floor(corner / 3), use.normal);
      if (size === 0 && given.dot(use.normal) < 0) given.negate();
      isSmooth &&= given.dot(use.normal) > CREASE;
      fan[size++] = use;
    }
    const uses = fan.slice(0, size);
    for (const own of uses) {
      if (!isSmooth) {
        // The mean, by area, of the normals that are on this facet's side of any crease.
        given.setScalar(0);
        for (const { normal, area } of uses) {
          if (normal.dot(own.normal) > CREASE) given.addScaledVector(normal, area);
        }
        given.normalize();
      }
      facets.setCornerNormal(own.corner, given);
    }
  });
}

export function* readFacets(parts: readonly WallPart[]): Steps<Facets> {
  const runs = parts.map(trianglesIn);
  const room = runs.flat().reduce((sum, { length }) => sum + length, 0);
  const facets = new Facets(room);
  const vertices = new Uint32Array(3 * room);
  for (const [i, part] of parts.entries()) {
    const first = facets.count;
    yield* addFacets(facets, part, runs[i] ?? [], vertices);
    if (!part.isFlatShaded) yield* shade(facets, first, part, vertices);
  }
  return facets;
}
