import { type IUniform, MeshStandardMaterial } from 'three';
import {
  STEAM_FRAGMENT_HEAD,
  STEAM_SURFACE,
  STEAM_VERTEX,
  STEAM_VERTEX_HEAD,
} from '../detail/steam-shader.js';
import { splice } from './splice.js';

export function createSteamMaterial(uniforms: Record<string, IUniform>): MeshStandardMaterial {
  const material = new MeshStandardMaterial({
    name: 'decant steam',
    transparent: true,
    depthWrite: false,
  });
  splice(material, {
    vertex: {
      '#include <common>': `$&${STEAM_VERTEX_HEAD}`,
      '#include <project_vertex>': STEAM_VERTEX,
    },
    fragment: {
      '#include <common>': `$&${STEAM_FRAGMENT_HEAD}`,
      '#include <normal_fragment_maps>': `$&${STEAM_SURFACE}`,
    },
    uniforms,
  });
  return material;
}
