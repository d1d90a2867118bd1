import { Box3, MathUtils, type PerspectiveCamera, Vector3 } from 'three';

/** Between the bottle and the glass as they stand, m. */
const GAP = 0.05;
/** The camera looks a little down, with a long lens, as for a photograph of a product. */
const WAY_TO_EYE = new Vector3(0, 0.17, 1).normalize();
const FIELD_OF_VIEW = 20;
/** The share of the picture's width or height that the scene may take. */
const MOST_SHARE = 0.96;
/** A shadow falls to the right and forwards, by these shares of the height of what throws it. */
const SHADOW = { x: 0.38, z: 0.17 };

/** Where a bottle stands along x, if the glass is at the origin. Each box is round one at the origin. */
export function placeOfBottle(bottle: Box3, glass: Box3): number {
  return glass.min.x - GAP - bottle.max.x;
}

/**
 * The room that a pour takes. A hand tips the bottle about its lip, which is just over the glass,
 * and the further the more of it that it is to `empty`, from 0 to 1.
 */
export function roomFor(bottle: Box3, glass: Box3, empty: number): Box3 {
  const { x: width, y: length, z: depth } = bottle.getSize(new Vector3());
  const tipped = (0.42 + 0.25 * empty ** 2) * length + 0.55 * width + 0.02;
  const left = Math.min(
    placeOfBottle(bottle, glass) + bottle.min.x,
    -0.02 - Math.hypot(length, depth),
  );
  const top = Math.max(length + 0.02, glass.max.y + Math.max(tipped, 0.115));
  const front = Math.max(bottle.max.z, glass.max.z);
  return new Box3(
    new Vector3(left, 0, Math.min(bottle.min.z, glass.min.z)),
    new Vector3(glass.max.x + SHADOW.x * glass.max.y, top, front + SHADOW.z * top),
  );
}

/** Stands a camera as near as it can be with all of a room in view. */
export function aim(camera: PerspectiveCamera, room: Box3, aspect: number): void {
  const center = room.getCenter(new Vector3());
  camera.position.addVectors(center, WAY_TO_EYE);
  camera.lookAt(center);
  const toCamera = camera.quaternion.clone().invert();
  const slope = MOST_SHARE * Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
  let distance = 0;
  for (let i = 0; i < 8; i++) {
    const side = (axis: number) => (i & (1 << axis) ? room.max : room.min).getComponent(axis);
    const { x, y, z } = new Vector3(side(0), side(1), side(2))
      .sub(center)
      .applyQuaternion(toCamera);
    distance = Math.max(distance, z + Math.max(Math.abs(x) / aspect, Math.abs(y)) / slope);
  }
  camera.position.copy(center).addScaledVector(WAY_TO_EYE, distance);
  Object.assign(camera, { fov: FIELD_OF_VIEW, aspect, near: distance / 10, far: 10 * distance });
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
}
