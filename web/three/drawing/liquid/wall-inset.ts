import { type Material, Matrix4, type Mesh, type Object3D, Vector3 } from 'three';
import type { Cavity } from './cavities.js';

// In widths of the vessel. A side of a polygon with 32 sides lies 0.0024 inside its circle, and one
// of a polygon with 8 lies 0.038 inside.
const LEAST_INSET = 0.003;
const MOST_INSET = 0.045;
const MOST_TRIANGLES = 1500;

const corners = [new Vector3(), new Vector3(), new Vector3()] as const;
const scratch = new Vector3();

function widthOf({ low, high }: Cavity): number {
  return Math.min(high.x - low.x, high.z - low.z);
}

function hides(material: Material): boolean {
  const transmits = 'transmission' in material && Number(material.transmission) > 0;
  return material.visible && material.depthWrite && !transmits;
}

/** How far the edges of a mesh that join two points of the wall cut through the cavity, m. */
function deepestChord({ geometry }: Mesh, toVessel: Matrix4, cavity: Cavity): number {
  const positions = geometry.getAttribute('position');
  const triangles = Math.floor((geometry.index?.count ?? positions?.count ?? 0) / 3);
  const width = widthOf(cavity);
  const isOnWall = (corner: number, target: Vector3) => {
    target.fromBufferAttribute(positions, geometry.index?.getX(corner) ?? corner);
    return Math.abs(cavity.distanceAt(target.applyMatrix4(toVessel))) < MOST_INSET * width;
  };
  let deepest = 0;
  const measure = (from: Vector3, to: Vector3) => {
    const depth = -cavity.distanceAt(scratch.lerpVectors(from, to, 0.5));
    if (depth < MOST_INSET * width) deepest = Math.max(deepest, depth);
  };
  const [a, b, c] = corners;
  for (let at = 0; at < triangles; at += Math.ceil(triangles / MOST_TRIANGLES)) {
    const hasA = isOnWall(3 * at, a);
    const hasB = isOnWall(3 * at + 1, b);
    const hasC = (hasA || hasB) && isOnWall(3 * at + 2, c);
    if (hasA && hasB) measure(a, b);
    if (hasB && hasC) measure(b, c);
    if (hasC && hasA) measure(c, a);
  }
  return deepest;
}

/**
 * How far inside its wall a body's liquid is drawn, m. The cavity is round and a cup's mesh has flat
 * sides, so liquid that reached the true wall would show in stripes through a cup of one sheet.
 */
export function wallInset(
  cavity: Cavity,
  liquid: Object3D,
  unitsPerMeter: number,
  glass?: Object3D,
): number {
  let deepest = 0;
  glass?.traverse((part) => {
    const mesh = part as Mesh;
    if (!mesh.isMesh || ![mesh.material].flat().some(hides)) return;
    for (const each of [liquid, mesh]) each.updateWorldMatrix(true, false);
    const toVessel = new Matrix4()
      .copy(liquid.matrixWorld)
      .scale(scratch.setScalar(unitsPerMeter))
      .invert()
      .multiply(mesh.matrixWorld);
    deepest = Math.max(deepest, deepestChord(mesh, toVessel, cavity));
  });
  // The field is coarse, and may make a chord seem a little shallower than it is.
  return 1.25 * deepest + LEAST_INSET * widthOf(cavity);
}
