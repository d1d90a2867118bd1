import { type Bounds, COORDINATE } from '../base/bounds.js';
import { checkBoolean, checkNumber, checkOptions, isObject, reject } from '../base/checks.js';
import { FluidError } from '../base/errors.js';
import { type CheckedTriangles, checkTriangles, type Triangles } from './triangles.js';

export interface HollowOptions {
  /** m. Default 3 % of the model's width. */
  readonly wallThickness?: number;
  /** The height at which it is cut open, before any rescaling by `capacity`. Default its top. */
  readonly mouthHeight?: number;
}

export interface MeshVesselOptions {
  /** The triangles are the cavity's own surface, closed or open at the mouth. Default false. */
  readonly interior?: boolean;
  /** They are only an outer skin, to be hollowed out. Default false. */
  readonly hollow?: boolean | HollowOptions;
  /** Shuts the mouths that it covers while `body.closed`, which then starts true. */
  readonly lid?: Triangles;
  /** Rescales it about its origin to hold this much, m³. */
  readonly capacity?: number;
}

const WALL: Bounds = { min: 1e-6, max: 100, unit: 'm' };
/** @internal */
export const CAPACITY: Bounds = { min: 1e-12, max: 1e9, unit: 'm³' };

function checkHollow(hollow: unknown): false | HollowOptions {
  if (typeof hollow === 'boolean') return hollow && {};
  if (!isObject(hollow))
    return reject('hollow', hollow, 'pass true or { wallThickness, mouthHeight }');
  const { wallThickness, mouthHeight } = checkOptions('hollow', hollow, [
    'wallThickness',
    'mouthHeight',
  ]);
  return Object.freeze({
    ...(wallThickness !== undefined && {
      wallThickness: checkNumber('hollow.wallThickness', wallThickness, WALL),
    }),
    ...(mouthHeight !== undefined && {
      mouthHeight: checkNumber('hollow.mouthHeight', mouthHeight, COORDINATE),
    }),
  });
}

/**
 * A vessel made of triangles, standing along +y. Plain data: its cavity is found when a world first
 * gives it to a body, and any bodies may share it.
 */
export class MeshVessel {
  readonly positions: Float64Array;
  readonly indices: Uint32Array;
  readonly options: MeshVesselOptions & {
    readonly hollow: false | HollowOptions;
    readonly lid?: CheckedTriangles;
  };

  constructor(mesh: Triangles, options: MeshVesselOptions = {}) {
    const known = ['interior', 'hollow', 'lid', 'capacity'];
    const {
      interior = false,
      hollow = false,
      lid,
      capacity,
    } = checkOptions('options', options, known);
    this.options = Object.freeze({
      interior: checkBoolean('interior', interior),
      hollow: checkHollow(hollow),
      ...(lid !== undefined && { lid: checkTriangles('lid', lid) }),
      ...(capacity !== undefined && { capacity: checkNumber('capacity', capacity, CAPACITY) }),
    });
    if (interior && hollow) {
      throw new FluidError(
        'invalid-argument',
        'interior and hollow are both set; use interior for a mesh of the inside, or hollow for one of the outside.',
      );
    }
    ({ positions: this.positions, indices: this.indices } = checkTriangles('mesh', mesh));
    Object.freeze(this);
  }
}
