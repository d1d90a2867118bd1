import { DROP_HEAD, DROP_SHAPE } from '../../drawing/drops/drop-shader.js';

export const PROXY_VARYINGS = /* glsl */ `
varying vec3 vViewPoint;
varying vec3 vViewNormal;
varying vec4 vClip;
#ifdef LOOSE
  varying vec4 vTint;
  varying vec4 vTraits;
  varying float vFilm;
#endif
`;

/** For every mesh that is drawn in place of a glass, a liquid or a cube of ice. */
export const PROXY_VERTEX = /* glsl */ `
#include <common>
#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>
${PROXY_VARYINGS}
attribute vec4 liquidTraits;
#ifdef LOOSE
  attribute vec4 liquidTint;
  attribute float liquidFilm;
  uniform float liquidUnitsPerMeter;
  ${DROP_HEAD}
#endif

void main() {
#ifdef LOOSE
  ${DROP_SHAPE}
  vTint = liquidTint;
  vTraits = liquidTraits;
  vFilm = liquidFilm;
#endif
  vec4 mvPosition = modelViewMatrix * vec4(position, 1.0);
  vViewPoint = mvPosition.xyz;
  vViewNormal = normalMatrix * normal;
  gl_Position = vClip = projectionMatrix * mvPosition;
  // No ray starts on a surface inside a vessel that stands in it, so that is put out of view.
  if (liquidTraits.w < 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#ifndef LOOSE
  // Nor does one on a wall's film, which the wet map shows. A mesh with no traits reads 1 here.
  if (liquidTraits.w > 0.0 && liquidTraits.w < 1.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#endif
  #include <logdepthbuf_vertex>
  #include <fog_vertex>
}
`;

/** A film hides nothing. It is left out until all else is traced, and then laid over that. */
const SKIP_FILM = /* glsl */ `
#ifdef LOOSE
  if (vFilm > 0.5) discard;
#endif
`;

/** What a proxy stands for, and so how its ray starts. */
export const Start = { wall: 0, liquid: 1, ice: 2 } as const;
/** A pixel's owner is its `Start` plus this times the number of its volume, from 1. */
export const STARTS = 4;
/** The owner of all loose liquid. */
export const LOOSE_OWNER = 1;

/**
 * Notes where each pixel's ray starts. Tracing then runs once for a pixel, in whole blocks of
 * pixels, however many small triangles a glass has.
 */
export const START_FRAGMENT = /* glsl */ `
#include <logdepthbuf_pars_fragment>
${PROXY_VARYINGS}
uniform float metersPerUnit, owner;
uniform float centerZ;  // Depths are counted from the volume's, so that half floats can hold them.

void main() {
  #include <logdepthbuf_fragment>
  ${SKIP_FILM}
  vec3 normal = normalize(vViewNormal);
  if (dot(normal, isOrthographic ? vec3(0.0, 0.0, -1.0) : vViewPoint) > 0.0) normal = -normal;
  // The normal is in stereographic projection.
  gl_FragColor = vec4(normal.xy / max(1.0 + normal.z, 0.01), vViewPoint.z * metersPerUnit - centerZ, owner);
}
`;

/** Brings the traced picture to the viewport's size, and spreads it a little past its outlines. */
export const RESOLVE_FRAGMENT = /* glsl */ `
varying vec2 vPlace;
uniform highp sampler2D tracedMap;
// In the traced picture's texels: the filter's reach, and how far the picture was moved.
uniform float radius;
uniform vec2 shift;

void main() {
  ivec2 size = textureSize(tracedMap, 0);
  vec2 center = (0.5 + 0.5 * vPlace) * vec2(size) - 0.5 + shift;
  ivec2 first = ivec2(ceil(center - radius - 0.01)), last = ivec2(floor(center + radius + 0.01));
  vec4 sum = vec4(0.0);
  float total = 1e-9;
  for (int y = first.y; y <= last.y; y++) {
    for (int x = first.x; x <= last.x; x++) {
      vec4 texel = texelFetch(tracedMap, clamp(ivec2(x, y), ivec2(0), size - 1), 0);
      vec2 tent = max(1.0 - abs(vec2(x, y) - center) / radius, 0.002);
      // A glint counts for less, or one sample of it would make the pixel flicker (Karis 2014).
      float weight = tent.x * tent.y * step(0.5, texel.a) / max(1.0, 1.5 * texel.g);
      sum += weight * texel;
      total += weight;
    }
  }
  if (sum.a == 0.0) discard;
  gl_FragColor = sum / total;
}
`;

/** Shows the traced picture on a proxy, which gives it a true outline and depth in the scene. */
export const COMPOSITE_FRAGMENT = /* glsl */ `
#include <common>
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>
${PROXY_VARYINGS}
uniform highp sampler2D picture;
uniform vec3 pageColor;
uniform bool pageShows;

void main() {
  #include <logdepthbuf_fragment>
#ifdef MERGES
  ${SKIP_FILM}
#endif
  vec4 texel = textureLod(picture, 0.5 + 0.5 * vClip.xy / vClip.w, 0.0);
  if (texel.a < 0.5) discard;
  float page = max(texel.a - 1.0, 0.0);
  gl_FragColor = vec4(texel.rgb, 1.0);
  #include <tonemapping_fragment>
  gl_FragColor.rgb += page * pageColor;
  #include <colorspace_fragment>
  #include <fog_fragment>
  if (pageShows) gl_FragColor -= page * linearToOutputTexel(vec4(pageColor, 1.0));
}
`;
