import { type Bounds, DENSITY, TEMPERATURE, VELOCITY } from '../base/bounds.js';
import {
  checkBoolean,
  checkNumber,
  checkOptions,
  checkVec3,
  type Fields,
  isObject,
  reject,
} from '../base/checks.js';
import { checkPose } from '../base/placement.js';
import { type Quat, type Vec3, ZERO } from '../base/vectors.js';
import { checkLiquid, checkTemperature } from '../media/liquid-checks.js';
import { checkSolid, type Solid } from '../shapes/solid.js';
import { checkPoints, NO_TRIANGLES } from '../shapes/triangles.js';
import { BuoyancyVolume } from './buoyancy-volume.js';

/** Where a solid is, and how it moves. By default it is at rest at the origin. */
export interface SolidMotion {
  readonly position?: Vec3;
  readonly rotation?: Quat;
  /** m/s. */
  readonly velocity?: Vec3;
  /** rad/s, in world axes. */
  readonly angularVelocity?: Vec3;
}

/** The convex hull of some points, such as a geometry's. They need not be round their origin. */
export interface ConvexShape {
  readonly type: 'convex';
  /** x, y and z of each point, in metres. */
  readonly positions: ArrayLike<number>;
}

/** What a floating body is made of. Only ice can do without a density. */
export type Substance = {
  /** kg/m³. Water is about 1000, and ice is 917. */
  readonly density?: number;
  /** Whether it is water ice, which chills and dilutes a drink until it is gone. Default false. */
  readonly melts?: boolean;
  /** Of ice that melts, K. Default 273.15, which is the most. */
  readonly temperature?: number;
} & ({ readonly density: number } | { readonly melts: true });

export type FloatingBodyOptions = SolidMotion & {
  /** Coulomb's coefficient against walls and other bodies. Default 0.2. */
  readonly friction?: number;
} & (({ readonly shape: Solid | ConvexShape } & Substance) | { readonly shape: BuoyancyVolume });

export interface LiquidForceOptions extends SolidMotion {
  readonly shape: Solid;
}

/** What liquid does to a solid, in world space. Its weight is not included. */
export interface LiquidForces {
  /** Lift and drag, N. */
  readonly force: Vec3;
  /** About the solid's centre, N·m. */
  readonly torque: Vec3;
  /** The part of `force` that is not drag, N. */
  readonly lift: Vec3;
  readonly centerOfBuoyancy: Vec3;
  /** m³. */
  readonly displacedVolume: number;
  /** The liquid that it must speed up with itself, along its motion or else upwards, kg. */
  readonly addedMass: number;
}

/** @internal */
export const SPIN: Bounds = { min: -1e4, max: 1e4, unit: 'rad/s' };
/** @internal kg/m³. */
export const ICE_DENSITY = 917;
const ICE_TEMPERATURE: Bounds = { ...TEMPERATURE, max: 273.15 };
const FRICTION: Bounds = { min: 0, max: 10, unit: '' };
const MOTION_OPTIONS = ['position', 'rotation', 'velocity', 'angularVelocity'];

/** @internal */
export function checkVelocities({ velocity = ZERO, angularVelocity = ZERO }: Fields) {
  return {
    velocity: checkVec3('velocity', velocity, VELOCITY),
    angularVelocity: checkVec3('angularVelocity', angularVelocity, SPIN),
  };
}

function checkMotion(fields: Fields) {
  const { position, rotation } = checkPose(fields);
  const { velocity, angularVelocity } = checkVelocities(fields);
  return [position, rotation, velocity, angularVelocity] as const;
}

/** A rounded box's half size and radius, or else the points of a convex hull. */
function checkShape(shape: unknown): readonly [Vec3, number, Float64Array] {
  if (shape instanceof BuoyancyVolume) return [ZERO, 0, NO_TRIANGLES.positions];
  if (isObject(shape) && shape.type === 'convex') {
    return [ZERO, 0, checkPoints('shape', shape.positions)];
  }
  const { vector, length } = checkSolid(shape, ", 'convex'");
  return [vector, length, NO_TRIANGLES.positions];
}

/** @internal The water that it melts into, at the temperature of the ice; none if it does not melt. */
export function checkMelting({ melts = false, temperature }: Fields) {
  if (checkBoolean('melts', melts)) {
    const kelvins = checkTemperature(
      'temperature',
      temperature ?? ICE_TEMPERATURE.max,
      ICE_TEMPERATURE,
    );
    return [checkLiquid('', { volume: 1, temperature: kelvins })];
  }
  if (temperature === undefined) return [];
  return reject(
    'temperature',
    temperature,
    'only ice has one, so pass melts: true or leave it out',
  );
}

/** @internal The hull if there is one, and the core's arguments in groups. */
export function checkFloatingBodyOptions(options: unknown) {
  const fields = checkOptions('options', options, [
    'shape',
    'density',
    'melts',
    'temperature',
    'friction',
    ...MOTION_OPTIONS,
  ]);
  const { shape, density, friction = 0.2 } = fields;
  const grip = checkNumber('friction', friction, FRICTION);
  const motion = checkMotion(fields);
  const hull = shape instanceof BuoyancyVolume ? shape : undefined;
  if (hull && density !== undefined) reject('density', density, 'leave it out; a hull has a mass');
  const meltwater = checkMelting(fields);
  if (hull && fields.melts) reject('melts', fields.melts, 'leave it out; a hull is not ice');
  const solid = checkShape(shape);
  const own = fields.melts ? (density ?? ICE_DENSITY) : density;
  const substance = [hull ? 0 : checkNumber('density', own, DENSITY), meltwater, grip] as const;
  return { hull, solid, substance, motion };
}

/** @internal */
export function checkLiquidForceOptions(options: unknown) {
  const fields = checkOptions('options', options, ['shape', ...MOTION_OPTIONS]);
  const { vector, length } = checkSolid(fields.shape);
  return [vector, length, ...checkMotion(fields)] as const;
}
