import {
  CustomBlending,
  DstColorFactor,
  MeshStandardMaterial,
  type MeshStandardMaterialParameters,
  OneFactor,
  OneMinusSrcAlphaFactor,
  Vector3,
  Vector4,
  ZeroFactor,
} from 'three';
import type { Cavity } from './cavities.js';
import { DROP_HEAD, DROP_SHAPE } from './drop-shader.js';
import {
  FILTER_OUTPUT,
  FRAGMENT_HEAD,
  LIGHT_ENCODING,
  LIGHT_OUTPUT,
  SURFACE_SETUP,
  VERTEX_BODY,
  VERTEX_HEAD,
} from './liquid-shader.js';

/** Gives a fragment shader the ending of one pass. */
type Finish = (source: string) => string;

const FILTER_PASS: Finish = (source) => source.replace('#include <opaque_fragment>', FILTER_OUTPUT);
const LIGHT_PASS: Finish = (source) =>
  source
    .replace('#include <opaque_fragment>', LIGHT_OUTPUT)
    .replace('#include <colorspace_fragment>', LIGHT_ENCODING);

/**
 * Liquid is drawn twice: `filter` darkens what is behind it, and `light` adds what it gives off.
 *
 * Neither is `transparent`, because glass with `transmission` shows only the opaque list. They
 * blend all the same, and so must come after the rest of that list.
 */
export class LiquidMaterials {
  readonly filter: MeshStandardMaterial;
  readonly light: MeshStandardMaterial;
  /** The normal of the level surface, in the mesh's frame. */
  readonly up = new Vector3(0, 1, 0);
  /** Where a stream lands, in the mesh's frame, and from 0 to 1 how much it ruffles the surface. */
  readonly splash = new Vector4(0, 0, 0, 0);
  /** Whether the geometry is a `DropGeometry`. */
  readonly isDrops = { value: false };
  readonly #phase = { value: 0 };
  readonly #uniforms: Record<string, { value: unknown }>;

  constructor(unitsPerMeter: number, cavity?: Cavity) {
    this.#uniforms = {
      liquidUnitsPerMeter: { value: unitsPerMeter },
      liquidIsDrops: this.isDrops,
      liquidInVessel: { value: cavity !== undefined },
      liquidCavity: { value: cavity?.texture ?? null },
      liquidLow: { value: cavity?.low ?? new Vector3() },
      liquidHigh: { value: cavity?.high ?? new Vector3() },
      liquidRange: { value: cavity?.range ?? 0 },
      liquidSplash: { value: this.splash },
      liquidPhase: this.#phase,
      liquidUp: { value: this.up },
    };
    this.filter = this.#create('decant filter', FILTER_PASS, {
      blendSrc: DstColorFactor,
      blendDst: ZeroFactor,
      blendSrcAlpha: ZeroFactor,
      blendDstAlpha: OneFactor,
      toneMapped: false,
    });
    this.light = this.#create('decant light', LIGHT_PASS, {
      blendSrc: OneFactor,
      blendDst: OneFactor,
      blendSrcAlpha: OneFactor,
      blendDstAlpha: OneMinusSrcAlphaFactor,
    });
  }

  /** Every ripple's frequency is a whole number of rad/s, so the time can wrap and stay precise. */
  set time(seconds: number) {
    this.#phase.value = seconds % (2 * Math.PI);
  }

  dispose(): void {
    this.filter.dispose();
    this.light.dispose();
  }

  #create(name: string, finish: Finish, blend: MeshStandardMaterialParameters) {
    const material = new MeshStandardMaterial({
      name,
      roughness: 0.06,
      blending: CustomBlending,
      depthWrite: false,
      fog: false,
      // Liquid lies right against walls and floors.
      polygonOffset: true,
      polygonOffsetUnits: -4,
      ...blend,
    });
    // Bodies, jets and puddles share two programs, so the first pour compiles nothing.
    material.customProgramCacheKey = () => name;
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.#uniforms);
      shader.vertexShader = shader.vertexShader
        .replace('#include <common>', `$&${VERTEX_HEAD}${DROP_HEAD}`)
        .replace('void main() {', `$&${DROP_SHAPE}`)
        .replace('#include <project_vertex>', `$&${VERTEX_BODY}`);
      shader.fragmentShader = finish(shader.fragmentShader)
        .replace('#include <common>', `$&${FRAGMENT_HEAD}`)
        .replace('#include <normal_fragment_maps>', `$&${SURFACE_SETUP}`);
    };
    return material;
  }
}
