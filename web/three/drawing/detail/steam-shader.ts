// Pieces that make MeshStandardMaterial draw a square as wisps of steam. Lengths are in radii of the
// mouth that they rise from.

import { FADE_OUT, NOISE } from '../materials/shared-shader.js';

export const STEAM_HEIGHT = 3.6;

export const STEAM_VERTEX_HEAD = /* glsl */ `
varying vec2 vSteamPlace;
`;

/** Takes the place of `project_vertex`. Seen from above, the sheet leans back so as not to vanish. */
export const STEAM_VERTEX = /* glsl */ `
vSteamPlace = vec2(1.7 * sign(position.x), position.y > 0.0 ? ${STEAM_HEIGHT.toFixed(1)} : -0.4);
vec3 rising = modelViewMatrix[1].xyz;
vec4 mvPosition = modelViewMatrix[3];
vec3 toEye = isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(-mvPosition.xyz);
vec3 aside = normalize(cross(rising, toEye) + vec3(1e-3 * length(rising), 0.0, 0.0)) * length(rising);
mvPosition.xyz += aside * vSteamPlace.x + mix(rising, cross(toEye, aside), 0.3) * vSteamPlace.y;
gl_Position = projectionMatrix * mvPosition;
`;

export const STEAM_FRAGMENT_HEAD = /* glsl */ `
${STEAM_VERTEX_HEAD}
${FADE_OUT}
${NOISE}
uniform float steamTime, steamStrength, steamSeed;

// Steam leaves in thin sheets, which show where they are seen edge on. Eddies fold them as they rise.
float wisp(vec2 place, float seed) {
  float climbed = max(place.y, 0.0);
  vec3 carried = vec3(place.x, place.y - 1.1 * steamTime, seed + 0.17 * steamTime);
  vec3 sway = lumps(carried * vec3(0.35, 0.55, 1.0));
  carried.xy += (0.12 + 0.3 * climbed) * sway.xy;
  vec3 curl = lumps(carried * vec3(1.3, 1.1, 1.0) + 5.0);
  float off = place.x + (0.5 + 0.22 * climbed) * sway.x + (0.1 + 0.14 * climbed) * curl.x;
  off -= 0.55 * sin(2.1 * seed) / (1.0 + climbed);
  float width = 0.035 + 0.05 * climbed + 0.05 * (1.0 + curl.z);
  // One side is a sharp fold, and the other trails away.
  float sheet = exp(-off * off / (width * width) * (off * sin(seed) > 0.0 ? 1.0 : 0.09));
  return sheet * smoothstep(-0.5, 0.6, sway.z + 0.5 * curl.y) * 0.12 / (0.04 + width);
}
`;

/** Droplets scatter light from all round, so it is lit as something level is. */
export const STEAM_SURFACE = /* glsl */ `
normal = normalize(mat3(viewMatrix)[1]);
float thickness = 0.0;
for (int i = 0; i < 4; i++) thickness += wisp(vSteamPlace, steamSeed + 11.0 * float(i));
thickness *= smoothstep(-0.4, 0.5, vSteamPlace.y) * fadeOut(0.5, ${STEAM_HEIGHT.toFixed(1)}, vSteamPlace.y);
diffuseColor.a = 1.0 - exp(-0.32 * steamStrength * thickness * fadeOut(1.0, 1.7, abs(vSteamPlace.x)));
`;
