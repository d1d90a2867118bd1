import type { Bounds } from '../base/bounds.js';
import { checkNumber, checkOptions, checkVec3, reject } from '../base/checks.js';
import { checkPose } from '../base/placement.js';
import type { Quat, Vec3 } from '../base/vectors.js';
import { checkLiquid, SUPPLY_OPTIONS } from '../media/liquid-checks.js';
import type { PortionOptions } from '../media/media.js';

export interface TapOptions extends Omit<PortionOptions, 'volume'> {
  /** Of its opening, m. */
  readonly diameter: number;
  /** m³/s. Default 0. */
  readonly flow?: number;
  /** Of the middle of its opening. */
  readonly position?: Vec3;
  /** Of its flow, before `rotation`. Default (0, -1, 0). */
  readonly direction?: Vec3;
  readonly rotation?: Quat;
}

const OPTIONS = ['diameter', 'flow', 'position', 'direction', 'rotation'];
const DIAMETER: Bounds = { min: 1e-5, max: 10, unit: 'm' };
/** m/s. */
const FASTEST_JET = 100;

/** @internal The flows that a tap of this diameter can have. */
export function flowBounds(diameter: number): Bounds {
  return { min: 0, max: 0.25 * Math.PI * diameter ** 2 * FASTEST_JET, unit: 'm³/s' };
}

/** @internal */
export function checkTapOptions(options: unknown) {
  const fields = checkOptions('options', options, [...OPTIONS, ...SUPPLY_OPTIONS]);
  const { flow = 0 } = fields;
  const diameter = checkNumber('diameter', fields.diameter, DIAMETER);
  const direction = checkVec3('direction', fields.direction ?? { x: 0, y: -1, z: 0 });
  const length = Math.hypot(direction.x, direction.y, direction.z);
  if (length < 1e-9) reject('The length of direction', length, 'point it out of the tap');
  return {
    ...checkPose(fields),
    direction,
    diameter,
    flow: checkNumber('flow', flow, flowBounds(diameter)),
    supply: checkLiquid('', { ...fields, volume: 1 }),
  };
}
