import { checkProfile } from './profile.js';
import type { ProfilePoint } from './profile-point.js';

const frozen = (points: ProfilePoint[]) =>
  Object.freeze(points.map((point) => Object.freeze(point)));

/** A vessel that is round about its y axis. Plain data: any bodies may share one. */
export class RevolvedVessel {
  /** The inside as it was understood: from the axis to the rim, with nothing repeated. */
  readonly points: readonly ProfilePoint[];
  /** From the rim, over the lip and down to the axis. Only if the profile went that way. */
  readonly outside?: readonly ProfilePoint[];

  /**
   * @param points The inside from bottom to rim, as for `LatheGeometry`. It may also run top-down,
   * repeat points, or leave out the point on the axis. If it goes on over the rim and down the
   * outside, that is kept as the solid wall, with any stem and foot.
   */
  constructor(points: readonly ProfilePoint[]) {
    const { inside, outside } = checkProfile(points);
    this.points = frozen(inside);
    if (outside.length > 0) this.outside = frozen(outside);
    Object.freeze(this);
  }
}
