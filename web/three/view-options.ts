import { Material, Mesh, MeshPhysicalMaterial, type Object3D } from 'three';
import type { Bounds } from '../base/bounds.js';
import { checkBoolean, checkNumber, checkOptions, reject } from '../base/checks.js';
import type { Thing } from '../world/thing.js';
import type { Styling } from './drawing/liquid/liquid-mesh.js';

export interface FluidViewOptions {
  /** How many of the scene's units make a metre. Default 1. */
  readonly unitsPerMeter?: number;
  /** See `view.reducedMotion`. By default it follows the visitor's `prefers-reduced-motion`. */
  readonly reducedMotion?: boolean;
  /**
   * `'standard'`, the default, needs no render target. With `'high'`, liquid also bends what is
   * behind it, through Three.js's transmission, unless its own glass has transmission too. With
   * `'traced'`, rays are followed through glass, liquid and ice together, and throw caustics.
   */
  readonly quality?: 'standard' | 'high' | 'traced';
  /**
   * Whether `'traced'` saves work while things move. Default true. Turn it off to record a film,
   * and every frame has the most rays, however long it takes.
   */
  readonly adaptive?: boolean;
  /**
   * Your own material for all liquid but lone drops, or a function that is asked once for each
   * thing and may leave it to the default. It stays yours to dispose of.
   */
  readonly material?: Material | ((thing: Thing) => Material | undefined);
}

/** @internal */
export interface ViewSettings extends Styling {
  readonly isTraced: boolean;
  readonly isAdaptive: boolean;
}

/** What styling needs of a view. */
interface Things {
  thingOf(id: number): Thing | undefined;
  /** Its own glass, or else all that it might enter. */
  glassesOf(id: number): Object3D[];
}

const UNITS_PER_METER: Bounds = { min: 1e-6, max: 1e6, unit: '' };

function checkMaterial(name: string, value: unknown): Material | undefined {
  if (value === undefined || value instanceof Material) return value;
  return reject(name, value, 'pass a Three.js material');
}

function hasTransmission(object: Object3D): boolean {
  const materials = object instanceof Mesh && object.visible ? [object.material].flat() : [];
  return (
    materials.some((each) => each instanceof MeshPhysicalMaterial && each.transmission > 0) ||
    object.children.some(hasTransmission)
  );
}

/** @internal */
export function checkViewOptions(options: unknown, things: Things): ViewSettings {
  const fields = checkOptions('options', options, [
    'unitsPerMeter',
    'reducedMotion',
    'quality',
    'adaptive',
    'material',
  ]);
  const { unitsPerMeter = 1, quality = 'standard', adaptive = true, material } = fields;
  if (quality !== 'standard' && quality !== 'high' && quality !== 'traced') {
    reject('quality', quality, "pass 'standard', 'high' or 'traced'");
  }
  const shared = typeof material === 'function' ? undefined : checkMaterial('material', material);
  return {
    unitsPerMeter: checkNumber('unitsPerMeter', unitsPerMeter, UNITS_PER_METER),
    isTraced: quality === 'traced',
    isAdaptive: checkBoolean('adaptive', adaptive),
    hasMaterials: material !== undefined,
    materialOf: (id) =>
      typeof material === 'function'
        ? checkMaterial('What material() returned', material(things.thingOf(id)))
        : shared,
    refracts: (id) => quality === 'high' && !things.glassesOf(id).some(hasTransmission),
  };
}
