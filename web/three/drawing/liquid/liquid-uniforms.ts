import { Vector2, Vector3, Vector4 } from 'three';
import { createStrataUniforms } from '../detail/strata.js';
import type { Cavity } from './cavities.js';
import { createChurnUniforms } from './churn-texture.js';

/** The level of no liquid: under every point, and still finite for a shader. m. */
export const NO_LEVEL = -1e6;

export type LiquidUniforms = ReturnType<typeof createUniforms>;

/** What all the materials of one mesh share. Only a body has a `cavity`. */
export function createUniforms(unitsPerMeter: number, cavity?: Cavity) {
  return {
    liquidUnitsPerMeter: { value: unitsPerMeter },
    /** Whether the geometry is a `DropGeometry`. */
    liquidIsDrops: { value: false },
    liquidIsPuddle: { value: false },
    liquidInVessel: { value: cavity !== undefined },
    liquidCavity: { value: cavity?.texture ?? null },
    liquidLow: { value: cavity?.low ?? new Vector3() },
    liquidHigh: { value: cavity?.high ?? new Vector3() },
    liquidRange: { value: cavity?.range ?? 0 },
    /** How far inside the wall it is drawn, m. */
    liquidInset: { value: 0 },
    /** The normal of the level surface, in the mesh's frame. */
    liquidUp: { value: new Vector3(0, 1, 0) },
    ...createChurnUniforms(),

    // A `VesselDetail` keeps the rest.
    liquidPhase: { value: 0 },
    /** The height of the surface along `liquidUp`, m. */
    liquidLevel: { value: NO_LEVEL },
    /** The top layer's absorption of red, green and blue, then its turbidity, 1/m. */
    liquidLook: { value: new Vector4(0, 0, 0, 0) },
    liquidTopLayer: { value: 0 },
    liquidSplash: { value: new Vector4(0, 0, 0, 0) },
    liquidUnmixed: { value: new Vector4(0, 0, 0, 0) },
    liquidPlume: { value: new Vector4() },
    liquidPlumeWeights: { value: new Vector2() },
    /** The depth of the foam, m. */
    liquidHead: { value: 0 },
    /** On the outside of the vessel, kg/m². */
    liquidDew: { value: 0 },
    /** The part of its turbidity that is from bubbles, 1/m. */
    liquidAir: { value: 0 },
    ...createStrataUniforms(),
  };
}
