import { Matrix4, type Object3D, Vector3 } from 'three';
import { FluidError } from '../../base/errors.js';

// An object's matrix in the view is its body's pose times a bake: the scale, shear and mirroring
// that went into the body's shape.

const Y = new Vector3(0, 1, 0);
const AXES = [new Vector3(1, 0, 0), new Vector3(0, 0, 1), Y].flatMap((v) => [
  v,
  v.clone().negate(),
]);

function ownMatrix(node: Object3D): Matrix4 {
  if (node.matrixAutoUpdate) node.updateMatrix();
  return node.matrix;
}

/** Older releases of Three.js have no pivots. */
export function pivotOf(node: Object3D): Vector3 | null {
  return node.pivot ?? null;
}

/** Puts a node's origin at a point of its parent. With a pivot, that is not its `position`. */
export function moveOriginTo(node: Object3D, point: Vector3): void {
  node.position.copy(point);
  const pivot = pivotOf(node);
  if (pivot) {
    node.position
      .sub(pivot)
      .add(pivot.clone().multiply(node.scale).applyQuaternion(node.quaternion));
  }
  node.updateMatrix();
}

/** From a node's frame to `frame`'s. Under `frame` it is exact, so that clones give the same bits. */
export function matrixBetween(node: Object3D, frame: Object3D): Matrix4 {
  const matrix = new Matrix4();
  for (let at: Object3D | null = node; at !== frame; at = at.parent) {
    if (!at) {
      frame.updateWorldMatrix(true, false);
      return matrix.premultiply(frame.matrixWorld.clone().invert());
    }
    matrix.premultiply(ownMatrix(at));
  }
  return matrix;
}

/** The bake that leaves the object's own axis `up` as the body's +y. */
export function bakeFor(inView: Matrix4, up = Y): Matrix4 {
  const size = inView.getMaxScaleOnAxis();
  if (!(Math.abs(inView.determinant()) > 1e-12 * size ** 3)) {
    throw new FluidError(
      'invalid-shape',
      'object is flat, or its transform is not finite; add it at its full size, and scale it down afterwards.',
    );
  }
  const y = up.clone().transformDirection(inView);
  const z = new Vector3(0, up.z ? -up.z : 0, up.z ? 0 : 1).transformDirection(inView);
  const x = y.clone().cross(z).normalize();
  const bake = new Matrix4().makeBasis(x, y, z.crossVectors(x, y)).transpose().multiply(inView);
  bake.setPosition(0, 0, 0);
  // Without its rounding errors, so that the same model in another pose is known for the same.
  const tidy = (value: number) =>
    Math.abs(value) < 1e-10 * size ? 0 : Number(value.toPrecision(10));
  bake.fromArray(bake.elements.map(tidy)).elements[15] = 1;
  return bake;
}

/**
 * The object's own axes that may be its up: +y, and the one that it stands along now. A file that
 * was modelled with z up has that turned upright by a rotation on its node.
 */
export function upAxes(inView: Matrix4, worldUp: Vector3): Vector3[] {
  const standing = AXES.find(
    (axis) => axis.clone().transformDirection(inView).dot(worldUp) > 0.999,
  );
  return standing && standing !== Y ? [Y, standing] : [Y];
}
