// The WebGPU build of Three.js lacks some names, and importing one of them would stop it loading.
import * as THREE from 'three';
import {
  CustomBlending,
  DoubleSide,
  DstColorFactor,
  GLSL3,
  type IUniform,
  type Material,
  NoBlending,
  OneFactor,
  OneMinusSrcAlphaFactor,
  ShaderMaterial,
  type ShaderMaterialParameters,
  SrcColorFactor,
  ZeroFactor,
} from 'three';
import type { FrameUniforms } from './frame-uniforms.js';
import { FullPass } from './passes.js';
import { LOOSE_FRAGMENT } from './shaders/loose.js';
import { PHOTON_FRAGMENT } from './shaders/photons.js';
import { COMPOSITE_FRAGMENT, PROXY_VERTEX, START_FRAGMENT } from './shaders/proxy.js';
import { RECEIVER_FRAGMENT, RECEIVER_VERTEX } from './shaders/receiver.js';
import { VESSEL_FRAGMENT } from './shaders/vessel.js';
import type { WallField } from './wall/wall-field.js';

export type Uniforms = Record<string, IUniform>;

/** The materials that a proxy wears, by the pass that it is drawn in. */
export interface Wardrobe {
  /** Adds the traced picture to the backdrop, for nearer things to be seen through. */
  readonly merge: ShaderMaterial;
  /** Shows the traced picture in the application's own rendering. */
  readonly show: ShaderMaterial;
}

function createProxyMaterial(parameters: ShaderMaterialParameters): ShaderMaterial {
  return new ShaderMaterial({
    name: 'decant traced',
    vertexShader: PROXY_VERTEX,
    side: DoubleSide,
    blending: NoBlending,
    ...parameters,
  });
}

/** What a volume holds, as far as that changes its shader. */
export interface Contents {
  readonly wall: WallField | undefined;
  readonly hasIce: boolean;
  readonly isLayered: boolean;
  readonly isStratified: boolean;
}

function definesFor({ wall, hasIce, isLayered, isStratified }: Contents) {
  const isRound = wall?.isRound ?? false;
  return {
    HAS_WALL: wall !== undefined,
    ROUND_WALL: isRound,
    HAS_ICE: hasIce,
    IS_LAYERED: isLayered,
    IS_STRATIFIED: isStratified,
  };
}

/** Drops need `isLoose`, since their vertex shader gives them their shape. */
export function createWardrobe(uniforms: FrameUniforms & Uniforms, isLoose: boolean): Wardrobe {
  const composite = (picture: IUniform, pageShows: IUniform, merges: boolean) =>
    createProxyMaterial({
      fragmentShader: COMPOSITE_FRAGMENT,
      uniforms: {
        ...THREE.UniformsUtils.clone(THREE.UniformsLib.fog),
        ...uniforms,
        picture,
        pageShows,
      },
      defines: { LOOSE: isLoose, MERGES: merges && isLoose },
      fog: !merges,
    });
  return {
    merge: composite(uniforms.tracedMap, { value: true }, true),
    show: composite(uniforms.resolvedMap, uniforms.pageShows, false),
  };
}

export function createStartMaterial(uniforms: Uniforms, isLoose = false): ShaderMaterial {
  return createProxyMaterial({
    fragmentShader: START_FRAGMENT,
    uniforms,
    defines: { LOOSE: isLoose },
  });
}

export function createVesselPass(uniforms: Uniforms, contents: Contents): FullPass {
  return new FullPass({ fragmentShader: VESSEL_FRAGMENT, uniforms, defines: definesFor(contents) });
}

export function createLooseMaterial(uniforms: Uniforms): ShaderMaterial {
  return createProxyMaterial({
    fragmentShader: LOOSE_FRAGMENT,
    uniforms,
    defines: { LOOSE: true },
  });
}

export function createPhotonPass(uniforms: Uniforms, contents: Contents): FullPass {
  const defines = definesFor(contents);
  return new FullPass({ fragmentShader: PHOTON_FRAGMENT, uniforms, defines, glslVersion: GLSL3 });
}

/** Goes over a surface that is drawn with `surface`. */
export function createReceiverMaterial(uniforms: Uniforms, surface: Material): ShaderMaterial {
  const catchesShadows = 'isShadowMaterial' in surface;
  return new ShaderMaterial({
    name: 'decant traced light',
    vertexShader: RECEIVER_VERTEX,
    fragmentShader: RECEIVER_FRAGMENT,
    uniforms: { ...THREE.UniformsUtils.clone(THREE.UniformsLib.lights), ...uniforms },
    defines: { CATCHES_SHADOWS: catchesShadows },
    lights: true,
    side: surface.side,
    transparent: surface.transparent,
    forceSinglePass: true,
    depthWrite: false,
    polygonOffset: true,
    polygonOffsetUnits: -4,
    blending: CustomBlending,
    blendSrc: catchesShadows ? OneFactor : DstColorFactor,
    blendDst: catchesShadows ? OneMinusSrcAlphaFactor : SrcColorFactor,
    blendSrcAlpha: catchesShadows ? OneFactor : ZeroFactor,
    blendDstAlpha: catchesShadows ? OneMinusSrcAlphaFactor : OneFactor,
  });
}
