import { CustomBlending, type IUniform, MeshStandardMaterial, OneFactor } from 'three';
import {
  ICE_FRAGMENT_HEAD,
  ICE_OUTPUT,
  ICE_SHAPE,
  ICE_SURFACE,
  ICE_VERTEX,
  ICE_VERTEX_HEAD,
} from '../../ice/ice-shader.js';
import { COVER_ENCODING, fogOver } from './shared-shader.js';
import { splice } from './splice.js';

/** Blended but not `transparent`, so that it shows through glass with `transmission`. */
export function createIceMaterial(uniforms: Record<string, IUniform>): MeshStandardMaterial {
  const material = new MeshStandardMaterial({
    name: 'decant ice',
    roughness: 0.05,
    blending: CustomBlending,
    blendSrc: OneFactor,
    depthWrite: false,
  });
  splice(material, {
    vertex: {
      '#include <common>': `$&${ICE_VERTEX_HEAD}`,
      '#include <begin_vertex>': `$&${ICE_SHAPE}`,
      '#include <project_vertex>': `$&${ICE_VERTEX}`,
    },
    fragment: {
      'void main() {': `${ICE_FRAGMENT_HEAD}$&`,
      '#include <normal_fragment_maps>': `$&${ICE_SURFACE}`,
      '#include <opaque_fragment>': ICE_OUTPUT,
      '#include <colorspace_fragment>': COVER_ENCODING,
      '#include <fog_fragment>': fogOver('gl_FragColor.a'),
    },
    uniforms,
  });
  return material;
}
