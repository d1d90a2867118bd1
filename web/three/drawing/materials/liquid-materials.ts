import {
  CustomBlending,
  DstColorFactor,
  type Material,
  MeshBasicMaterial,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  type MeshStandardMaterialParameters,
  OneFactor,
  OneMinusDstAlphaFactor,
  OneMinusSrcAlphaFactor,
  OneMinusSrcColorFactor,
  ZeroFactor,
} from 'three';
import { DROP_HEAD, DROP_SHAPE } from '../drops/drop-shader.js';
import {
  FILTER_OUTPUT,
  FRAGMENT_HEAD,
  LENS_OUTPUT,
  LIGHT_ENCODING,
  LIGHT_OUTPUT,
  SURFACE_SETUP,
  VERTEX_BODY,
  VERTEX_CUTOUT,
  VERTEX_HEAD,
  VERTEX_INSET,
} from '../liquid/liquid-shader.js';
import type { LiquidUniforms } from '../liquid/liquid-uniforms.js';
import type { RetiredMaterials } from '../retired-materials.js';
import { backdropUniforms, readBackdrop } from './backdrop.js';
import { fogOver } from './shared-shader.js';
import { type Splices, splice } from './splice.js';

const SURFACE: MeshStandardMaterialParameters = {
  roughness: 0.06,
  depthWrite: false,
  // Liquid lies right against walls and floors.
  polygonOffset: true,
  polygonOffsetUnits: -4,
};

/** For liquid that writes its depth. What it hides must not include the glass that it touches. */
export const BEHIND_ITS_WALL = { polygonOffsetFactor: 2, polygonOffsetUnits: 32 };

/** Neither the filter nor the page pass gives off light, and they leave the picture's alpha alone. */
const FILTERING: MeshStandardMaterialParameters = {
  ...SURFACE,
  name: 'decant filter',
  blending: CustomBlending,
  blendSrcAlpha: ZeroFactor,
  blendDstAlpha: OneFactor,
  toneMapped: false,
  fog: false,
};

const VERTEX = {
  '#include <common>': `$&${VERTEX_HEAD}${DROP_HEAD}`,
  'void main() {': `$&${DROP_SHAPE}`,
  '#include <project_vertex>': `${VERTEX_INSET}${VERTEX_CUTOUT}$&${VERTEX_BODY}`,
};

/**
 * Liquid is drawn twice: `filter` darkens what is behind it, and `light` adds what it gives off.
 * The other materials are made when they are first needed.
 *
 * Neither is `transparent`, because glass with `transmission` shows only the opaque list. They
 * blend all the same, and so must come after the rest of that list.
 */
export class LiquidMaterials {
  readonly filter = new MeshStandardMaterial({
    ...FILTERING,
    blendSrc: DstColorFactor,
    blendDst: ZeroFactor,
  });
  readonly light = new MeshStandardMaterial({
    ...SURFACE,
    name: 'decant light',
    blending: CustomBlending,
    blendSrc: OneFactor,
    blendDst: OneFactor,
    blendSrcAlpha: OneFactor,
    blendDstAlpha: OneMinusSrcAlphaFactor,
  });
  readonly #uniforms: LiquidUniforms;
  #page: MeshStandardMaterial | undefined;
  #depth: MeshBasicMaterial | undefined;
  #lens: MeshPhysicalMaterial | undefined;

  constructor(uniforms: LiquidUniforms) {
    this.#uniforms = uniforms;
    this.#splice(this.filter, { '#include <opaque_fragment>': FILTER_OUTPUT });
    this.#splice(this.light, {
      '#include <opaque_fragment>': LIGHT_OUTPUT,
      '#include <colorspace_fragment>': LIGHT_ENCODING,
      '#include <fog_fragment>': fogOver('hidden'),
    });
    this.light.onBeforeRender = (renderer, scene) => {
      readBackdrop(renderer, scene);
      const isScreened = backdropUniforms.pictureIsEncoded.value;
      this.light.blendDst = isScreened ? OneMinusSrcColorFactor : OneFactor;
    };
  }

  /** Between the two, on a transparent canvas: the page's colour as the liquid would tint it. */
  get page(): MeshStandardMaterial {
    if (!this.#page) {
      const blend = { blendSrc: OneMinusDstAlphaFactor, blendDst: OneFactor };
      this.#page = new MeshStandardMaterial({ ...FILTERING, ...blend });
      this.#splice(this.#page, { '#include <opaque_fragment>': FILTER_OUTPUT }, true);
    }
    return this.#page;
  }

  /** After the two, so that nothing behind the liquid is painted over it. */
  get depth(): MeshBasicMaterial {
    if (!this.#depth) {
      this.#depth = new MeshBasicMaterial({
        name: 'decant depth',
        colorWrite: false,
        fog: false,
        polygonOffset: true,
        ...BEHIND_ITS_WALL,
      });
      splice(this.#depth, { vertex: VERTEX, uniforms: this.#uniforms });
    }
    return this.#depth;
  }

  /** Both passes in one, which bends what is behind it. It needs the renderer's extra target. */
  get lens(): MeshPhysicalMaterial {
    if (!this.#lens) {
      const options = { ...SURFACE, name: 'decant lens', transmission: 1, ior: 1.34 };
      this.#lens = new MeshPhysicalMaterial(options);
      // Loose liquid overlaps itself; in a vessel, its bubbles are still to be drawn.
      this.#lens.depthWrite = !this.#uniforms.liquidInVessel.value;
      this.#splice(this.#lens, {
        '#include <transmission_fragment>': '',
        '#include <opaque_fragment>': LENS_OUTPUT,
      });
    }
    return this.#lens;
  }

  dispose(retired: RetiredMaterials): void {
    for (const material of [this.filter, this.light, this.#page, this.#depth, this.#lens]) {
      if (material) retired.add(material);
    }
  }

  #splice(material: Material, ending: Splices['fragment'], isPagePass = false): void {
    material.onBeforeRender = readBackdrop;
    splice(material, () => ({
      vertex: VERTEX,
      fragment: {
        'void main() {': `${FRAGMENT_HEAD}$&`,
        '#include <normal_fragment_maps>': `$&${SURFACE_SETUP}`,
        ...ending,
      },
      uniforms: { ...this.#uniforms, ...backdropUniforms, liquidIsPagePass: { value: isPagePass } },
    }));
  }
}
