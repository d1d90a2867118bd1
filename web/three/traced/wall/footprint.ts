import { Box3, MathUtils, Vector3 } from 'three';
import type { Steps } from '../../../shapes/job.js';
import type { Facets } from './facets.js';

/** What a vessel stands on, as a rectangle with round corners. Metres, in the vessel's frame. */
export interface Footprint {
  readonly center: Vector3;
  /** Half its width along x and along z, and then the radius of its corners. */
  readonly shape: Vector3;
}

/** What is this near the table keeps the sky from it, as what touches it does. m. */
const CLEARANCE = 0.002;

export function* findFootprint(facets: Facets, bounds: Box3): Steps<Footprint> {
  const forEachPoint = (visit: (point: Vector3) => void) =>
    facets.forEach(({ corners }) => {
      for (const point of corners) if (point.y < bounds.min.y + CLEARANCE) visit(point);
    });
  const base = new Box3();
  yield* forEachPoint((point) => base.expandByPoint(point));
  const center = base.getCenter(new Vector3()).setY(bounds.min.y);
  const half = base.max.sub(center);
  let diagonal = 0;
  yield* forEachPoint(({ x, z }) => {
    diagonal = Math.max(diagonal, Math.abs(x - center.x) + Math.abs(z - center.z));
  });
  // Rounding a corner by r takes (2 - √2) r off the greatest |x| + |z|.
  const radius = (half.x + half.z - diagonal) / (2 - Math.SQRT2);
  const corner = MathUtils.clamp(radius, 0, Math.min(half.x, half.z));
  return { center, shape: new Vector3(half.x, half.z, corner) };
}
