import type { Path, Vector2 } from 'three';

/** The points of a path that was drawn in millimetres, for a lathe. */
export function inMeters(millimeters: Path): Vector2[] {
  return millimeters.getPoints(12).map((point) => point.divideScalar(1000));
}
