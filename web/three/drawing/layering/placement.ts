import {
  Box3,
  type Camera,
  Matrix4,
  type Mesh,
  Ray,
  type RenderItem,
  Sphere,
  Vector3,
} from 'three';
import type { Cavity } from '../liquid/cavities.js';

/** Where a see-through object is in relation to some liquid, as the camera sees them. */
export type Placement = 'apart' | 'behind' | 'immersed' | 'around' | 'inFront';

/** Liquid whose geometry has true bounds. Only a body has a `cavity`. */
export interface PlacedLiquid {
  readonly object: Mesh;
  readonly cavity: Cavity | undefined;
  readonly unitsPerMeter: number;
}

/** So many of an object's vertices are tried, to tell whether it is in a vessel. */
const PROBES = 12;
/** What has the liquid inside its box, but is this many times its size, may be a curved backdrop. */
const BACKDROP_SIZE = 3;
/** An object with more triangles is judged by its box alone. */
const MOST_TRIANGLES = 2048;
/** The smallest puddle in a batch has so many indices, and about this radius in metres. */
const INDICES_IN_SPOT = 960;
const SPOT_RADIUS = 0.01;

const [itemSphere, liquidSphere] = [new Sphere(), new Sphere()];
const [eye, center, point] = [new Vector3(), new Vector3(), new Vector3()];
const corners = [new Vector3(), new Vector3(), new Vector3()] as const;
const box = new Box3();
const matrix = new Matrix4();
const ray = new Ray();

/** Small spheres on a batch of puddles, with at least one on each. They are in its own frame. */
export function spotsOn({ object, unitsPerMeter }: PlacedLiquid): Sphere[] {
  const { index, drawRange } = object.geometry;
  const positions = object.geometry.getAttribute('position');
  return Array.from({ length: drawRange.count / INDICES_IN_SPOT }, (_, spot) => {
    const vertex = index?.getX(spot * INDICES_IN_SPOT) ?? 0;
    const place = new Vector3().fromBufferAttribute(positions, vertex);
    return new Sphere(place, SPOT_RADIUS * unitsPerMeter);
  });
}

/** Instanced and skinned meshes have bounds of their own. */
function boxOf({ object, geometry }: RenderItem): Box3 {
  const owner = 'computeBoundingBox' in object ? (object as unknown as Mesh['geometry']) : geometry;
  if (!owner?.boundingBox) owner?.computeBoundingBox();
  return owner?.boundingBox ?? box.makeEmpty();
}

/** Sets `eye` to where the camera is. For parallel rays that is very far away. */
function findEye(camera: Camera): void {
  eye.setFromMatrixPosition(camera.matrixWorld);
  if (!('isOrthographicCamera' in camera)) return;
  point.setFromMatrixColumn(camera.matrixWorld, 2).setLength(1e4 * liquidSphere.radius);
  eye.addVectors(liquidSphere.center, point);
}

function overlapOnScreen(): boolean {
  const halfAngleOf = (sphere: Sphere, way: Vector3) => {
    const distance = way.subVectors(sphere.center, eye).length();
    return distance > sphere.radius ? Math.asin(sphere.radius / distance) : Math.PI;
  };
  return halfAngleOf(itemSphere, point) + halfAngleOf(liquidSphere, center) > point.angleTo(center);
}

/** Whether a good part of it is inside the liquid's vessel, or inside a large body of loose liquid. */
function isImmersed(item: RenderItem, { object, cavity, unitsPerMeter }: PlacedLiquid): boolean {
  const positions = item.geometry?.getAttribute('position');
  const bounds = object.geometry.boundingBox;
  if (!positions || !bounds) return false;
  if (!cavity && itemSphere.radius > liquidSphere.radius) return false;
  matrix.copy(object.matrixWorld).invert();
  if ('isInstancedMesh' in item.object) {
    const isSmaller = itemSphere.radius < liquidSphere.radius;
    return isSmaller && bounds.containsPoint(point.copy(itemSphere.center).applyMatrix4(matrix));
  }
  matrix.multiply(item.object.matrixWorld);
  let inside = 0;
  for (let probe = 0; probe < PROBES; probe++) {
    point.fromBufferAttribute(positions, Math.floor((probe * positions.count) / PROBES));
    point.applyMatrix4(matrix);
    // The vessel's own inner wall lies at a distance of 0, give or take the field's error.
    const isInside = cavity
      ? cavity.distanceAt(point.divideScalar(unitsPerMeter)) < -0.2 * cavity.range
      : bounds.containsPoint(point);
    if (isInside) inside++;
  }
  return inside >= PROBES / 4;
}

/** Whether any triangle lies between `eye` and `center`, which are in the item's frame. */
function blocksView({ geometry, object }: RenderItem): boolean {
  const positions = geometry?.getAttribute('position');
  const count = geometry?.index?.count ?? positions?.count ?? 0;
  if (!positions || count > 3 * MOST_TRIANGLES || 'isInstancedMesh' in object) return true;
  ray.set(center, point.subVectors(eye, center).normalize());
  for (let first = 0; first + 2 < count; first += 3) {
    for (const [i, corner] of corners.entries()) {
      corner.fromBufferAttribute(positions, geometry?.index?.getX(first + i) ?? first + i);
    }
    const hit = ray.intersectTriangle(...corners, false, point);
    if (hit && hit.distanceTo(center) < eye.distanceTo(center)) return true;
  }
  return false;
}

/**
 * Three.js sorts by the distance to each object's middle, which puts half of all tables in front of
 * what stands on them. This looks for a plane that parts the object's box from the liquid instead.
 * `part` is the part of the liquid that is meant, in its own frame.
 */
export function placementOf(
  item: RenderItem,
  liquid: PlacedLiquid,
  camera: Camera,
  part = liquid.object.geometry.boundingSphere,
): Placement {
  const bounds = boxOf(item);
  const { matrixWorld } = liquid.object;
  if (bounds.isEmpty() || !part) return 'apart';
  bounds.getBoundingSphere(itemSphere).applyMatrix4(item.object.matrixWorld);
  liquidSphere.copy(part).applyMatrix4(matrixWorld);
  findEye(camera);
  if (!overlapOnScreen()) return 'apart';
  if (itemSphere.intersectsSphere(liquidSphere) && isImmersed(item, liquid)) return 'immersed';

  matrix.copy(item.object.matrixWorld).invert();
  eye.applyMatrix4(matrix);
  center.copy(liquidSphere.center).applyMatrix4(matrix);
  if (bounds.containsPoint(center)) {
    if (bounds.containsPoint(eye)) return 'behind';
    const { cavity, unitsPerMeter } = liquid;
    const vesselRadius = cavity ? 0.5 * cavity.low.distanceTo(cavity.high) * unitsPerMeter : 0;
    const size = Math.max(liquidSphere.radius, vesselRadius * matrixWorld.getMaxScaleOnAxis());
    return itemSphere.radius > BACKDROP_SIZE * size && !blocksView(item) ? 'behind' : 'around';
  }
  const nearest = bounds.clampPoint(center, point);
  return eye.sub(nearest).dot(center.sub(nearest)) > 0 ? 'behind' : 'inFront';
}
