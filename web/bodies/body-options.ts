import type { Bounds } from '../base/bounds.js';
import {
  checkBoolean,
  checkNumber,
  checkOptions,
  type Fields,
  isObject,
  reject,
} from '../base/checks.js';
import { checkPose } from '../base/placement.js';
import type { Quat, Vec3 } from '../base/vectors.js';
import { checkLiquid, PORTION_OPTIONS } from '../media/liquid-checks.js';
import type { PortionOptions } from '../media/media.js';
import { MeshVessel } from '../shapes/mesh-vessel.js';
import { RevolvedVessel } from '../shapes/revolved-vessel.js';

export interface BodyOptions extends Partial<PortionOptions> {
  readonly shape: RevolvedVessel | MeshVessel;
  /** Of the wall put round a shape that is only an inside, m. Default 0.002. */
  readonly wallThickness?: number;
  readonly position?: Vec3;
  readonly rotation?: Quat;
  /** Whether slow pours cling to the outside. Default false. */
  readonly dribble?: boolean;
  /** How readily it trades heat with the air, W/m²K. Default 11, as for glass. 0 insulates it. */
  readonly heatTransfer?: number;
  /** Whether liquids that could mix lie in layers until something mixes them. Default false. */
  readonly stratify?: boolean;
  /** Whether its liquid breaks loose and churns in 3-D when it is shaken hard. Default false. */
  readonly churn?: boolean;
}

/** @internal Those that do not say what the vessel is, or where. */
export const DRINK_OPTIONS = [...PORTION_OPTIONS, 'dribble', 'heatTransfer', 'stratify', 'churn'];
const BODY_OPTIONS = ['shape', 'wallThickness', 'position', 'rotation', ...DRINK_OPTIONS];
const USUAL_HEAT_TRANSFER = 11;
/** @internal */
export const HEAT_TRANSFER: Bounds = { min: 0, max: 1e6, unit: 'W/m²K' };
/** @internal */
export const USUAL_WALL_THICKNESS = 0.002;
/** @internal */
export const WALL_THICKNESS: Bounds = { min: 0, max: 100, unit: 'm' };

function checkShape(shape: unknown): RevolvedVessel | MeshVessel {
  if (shape instanceof RevolvedVessel || shape instanceof MeshVessel) return shape;
  // What is left of one after JSON or postMessage.
  if (isObject(shape) && Array.isArray(shape.points)) {
    const outside = Array.isArray(shape.outside) ? shape.outside.slice(1) : [];
    return new RevolvedVessel([...shape.points, ...outside]);
  }
  if (isObject(shape) && isObject(shape.options))
    return new MeshVessel(shape as unknown as MeshVessel, shape.options);
  return reject('shape', shape, 'pass a new RevolvedVessel(points) or a new MeshVessel(mesh)');
}

/** @internal Checks the `DRINK_OPTIONS`. The result shares nothing with them. */
export function checkDrink(fields: Fields) {
  const { dribble = false, volume = 0 } = fields;
  const { heatTransfer = USUAL_HEAT_TRANSFER, stratify = false, churn = false } = fields;
  const isOfNothing = PORTION_OPTIONS.every((option) => fields[option] === undefined);
  return {
    dribble: checkBoolean('dribble', dribble),
    heatTransfer: checkNumber('heatTransfer', heatTransfer, HEAT_TRANSFER),
    stratify: checkBoolean('stratify', stratify),
    churn: checkBoolean('churn', churn),
    contents: isOfNothing ? [] : [checkLiquid('', { ...fields, volume })],
  };
}

/** @internal */
export function checkBodyOptions(options: unknown) {
  const fields = checkOptions('options', options, BODY_OPTIONS);
  const { wallThickness = USUAL_WALL_THICKNESS } = fields;
  return {
    shape: checkShape(fields.shape),
    ...checkPose(fields),
    wallThickness: checkNumber('wallThickness', wallThickness, WALL_THICKNESS),
    ...checkDrink(fields),
  };
}
