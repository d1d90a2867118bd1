import { type BufferGeometry, LatheGeometry, Vector2, Vector3 } from 'three';
import { toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js';

/** mm. */
const HEIGHT = 92;
/** Radians for each millimetre of height. */
const TWIST = 0.007;

/** One side of the wall, in steps small enough to be twisted. */
function side(radius: number, floor: number, radiusAtRim: number): Vector2[] {
  const [foot, rim] = [new Vector2(radius, floor), new Vector2(radiusAtRim, HEIGHT)];
  return Array.from({ length: 25 }, (_, i) => foot.clone().lerp(rim, i / 24));
}

/** Eight-sided and twisted, which no profile can describe. */
export function createTwistedGlass(): BufferGeometry {
  const inside = [new Vector2(0, 12), ...side(32, 12, 39.6)];
  const geometry = new LatheGeometry([new Vector2(), ...side(35, 0, 42), ...inside.reverse()], 8);
  const position = geometry.getAttribute('position');
  const [point, up] = [new Vector3(), new Vector3(0, 1, 0)];
  for (let i = 0; i < position.count; i++) {
    point.fromBufferAttribute(position, i).applyAxisAngle(up, TWIST * point.y);
    position.setXYZ(i, point.x, point.y, point.z);
  }
  // Normals are joined across vertices within a hundredth of a unit, so it is still in millimetres.
  return toCreasedNormals(geometry, 0.6).scale(0.001, 0.001, 0.001);
}
