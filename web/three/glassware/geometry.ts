import { BufferGeometry } from 'three';
import { markAsLathe } from '../models/lathe.js';
import type { Design } from './designs.js';
import { attachHandle, chordFor } from './handle.js';
import { inMeters, sampleOutline } from './outline.js';
import { Wall } from './wall.js';

/** Rows of vertices that the curve of a spout gets, at least. */
const SPOUT_ROWS = 8;

function sampleWall({ wall, spout, handle }: Design) {
  const height = Math.max(...sampleOutline(wall).map(({ point }) => point.y));
  const forHandle = handle && chordFor(handle);
  return sampleOutline(wall, (low, high) => {
    const forSpout = spout && high > height - spout.depth ? spout.depth / SPOUT_ROWS : Infinity;
    return Math.min(forSpout, forHandle?.(low, high) ?? Infinity);
  });
}

/** One closed surface that faces outwards, in metres. */
export function createGeometry(design: Design): BufferGeometry {
  const wall = new Wall(sampleWall(design), design.spout);
  const indices = design.handle ? attachHandle(wall, design.handle) : wall.triangles();
  const geometry = new BufferGeometry().setFromPoints(wall.points.map(inMeters)).setIndex(indices);

  // Only a handle keeps these. The wall's exact normals make a better lens than averaged ones.
  geometry.computeVertexNormals();
  const normals = geometry.getAttribute('normal');
  for (const [i, { x, y, z }] of wall.normals.entries()) normals.setXYZ(i, x, y, z);

  if (!design.spout && !design.handle) {
    markAsLathe(
      geometry,
      wall.profile.map(({ point }) => inMeters(point)),
    );
  }
  return geometry;
}
