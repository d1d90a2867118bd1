import { type Bounds, VELOCITY } from '../base/bounds.js';
import { checkNumber, checkOptions, checkVec3, reject } from '../base/checks.js';
import { type Vec3, ZERO } from '../base/vectors.js';
import { checkLiquid, SUPPLY_OPTIONS } from '../media/liquid-checks.js';
import type { PortionOptions } from '../media/media.js';

export interface ParticleFluidOptions extends Omit<PortionOptions, 'volume'> {
  /** Between particles at rest, m. Each stands for a cube of this side. */
  readonly spacing: number;
}

export interface FillBoxOptions {
  readonly min: Vec3;
  readonly max: Vec3;
  /** Of the new particles, m/s. Default none. */
  readonly velocity?: Vec3;
}

const SPACING: Bounds = { min: 1e-4, max: 100, unit: 'm' };

/** @internal */
export function checkParticleFluidOptions(options: unknown) {
  const fields = checkOptions('options', options, ['spacing', ...SUPPLY_OPTIONS]);
  return {
    spacing: checkNumber('spacing', fields.spacing, SPACING),
    liquid: checkLiquid('', { ...fields, volume: 1 }),
  };
}

/** @internal */
export function checkFillBoxOptions(options: unknown) {
  // A Box3 passes as it is.
  const fields = checkOptions('box', options, ['min', 'max', 'velocity', 'isBox3']);
  const min = checkVec3('min', fields.min);
  const max = checkVec3('max', fields.max);
  for (const axis of ['x', 'y', 'z'] as const) {
    if (max[axis] <= min[axis]) {
      reject(`max.${axis}`, max[axis], `pass more than min.${axis}, which is ${min[axis]}`);
    }
  }
  const { velocity = ZERO } = fields;
  return { min, max, velocity: checkVec3('velocity', velocity, VELOCITY) };
}
