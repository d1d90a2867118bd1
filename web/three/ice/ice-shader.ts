// Pieces that make MeshStandardMaterial draw clear, wet ice. Points are in the cube's own frame,
// where it reaches from -1 to 1. It is drawn after its drink, and so tints itself by the liquid that
// lies between it and the eye.

import { CAVITY_HEAD, IMMERSION_HEAD } from '../drawing/liquid/cavity-shader.js';
import { FADE_OUT, NOISE, SURROUNDINGS } from '../drawing/materials/shared-shader.js';

const VARYINGS = /* glsl */ `
varying vec3 vIcePoint;
varying vec3 vIceNormal;
varying vec3 vIceRay;
uniform float iceCorner;
`;

export const ICE_VERTEX_HEAD = VARYINGS;

/** Rounds its edges as far as they have melted. */
export const ICE_SHAPE = /* glsl */ `
transformed = normal * iceCorner + sign(position) * (1.0 - iceCorner);
`;

export const ICE_VERTEX = /* glsl */ `
vIcePoint = transformed;
vIceNormal = normal;
vIceRay = (isOrthographic ? vec3(0.0, 0.0, -1.0) : mvPosition.xyz) * mat3(modelViewMatrix);
`;

export const ICE_FRAGMENT_HEAD = /* glsl */ `
${VARYINGS}
${CAVITY_HEAD}
${IMMERSION_HEAD}
${FADE_OUT}
${NOISE}
${SURROUNDINGS}
uniform mat3 normalMatrix;
uniform mat4 iceToVessel;
uniform vec3 iceSeed;

const float ICE_IOR = 1.31;

// Melting leaves every face a little uneven.
vec3 melted(vec3 normal, vec3 point) {
  return normalize(normal + 0.13 * lumps(1.1 * point + iceSeed) + 0.03 * lumps(3.3 * point - iceSeed));
}

float distanceToLeave(vec3 point, vec3 ray) {
  vec3 reach = (1.0 - point * sign(ray)) / max(abs(ray), 1e-4);
  return max(min(reach.x, min(reach.y, reach.z)), 0.0);
}

vec3 outwardAt(vec3 point) {
  return normalize(point - clamp(point, iceCorner - 1.0, 1.0 - iceCorner) + 1e-4 * point);
}

// Air is trapped in the middle, which freezes last: as a haze, and as needles that point at it.
float frostAlong(vec3 point, vec3 ray, float path) {
  const int STEPS = 6;
  float frost = 0.0;
  for (int i = 0; i < STEPS; i++) {
    vec3 at = point + ray * (path * (float(i) + 0.5) / float(STEPS));
    float reach = length(at);
    vec3 needles = lumps(5.0 * at / (reach + 0.25) + iceSeed);
    frost += fadeOut(0.1, 0.85, reach) * (0.16 + 1.3 * pow2(saturate(needles.x + 0.5 * needles.y)));
  }
  return 1.0 - exp(-frost * path / float(STEPS));
}

// A crack from the shock of the drink: a warped sheet, which is a mirror when it is seen aslant.
float crackAlong(vec3 point, vec3 ray, float path, vec3 seed) {
  vec3 chance = hash3(seed) - 0.5;
  vec3 across = normalize(chance + 1e-3);
  float slant = dot(ray, across);
  float along = (0.8 * chance.z - dot(point, across)) * slant / max(slant * slant, 1e-4);
  vec3 at = point + ray * along;
  vec3 grain = lumps(2.6 * at + seed);
  float within = fadeOut(0.55, 0.7, length(at - chance.yzx) + 0.3 * grain.x);
  return step(0.0, along) * step(along, path) * within * saturate(0.3 + 0.4 * grain.y) * fadeOut(0.4, 1.0, abs(slant));
}

struct Ice {
  vec3 wayOut;    // Of the ray that went in.
  float trapped;  // 1 where that ray was turned back at a far face.
  float edges;    // 1 on a rounded edge, whether near or far.
  float frost;    // The share of light that trapped air scatters.
};

float onEdge(vec3 outward) {
  vec3 parts = abs(outward);
  return fadeOut(0.75, 0.99, max(parts.x, max(parts.y, parts.z)));
}

Ice lookThroughIce(vec3 eyeRay, vec3 normal, float index) {
  Ice ice;
  vec3 ray = refract(eyeRay, faceforward(normal, eyeRay, normal), 1.0 / index);
  float path = distanceToLeave(vIcePoint, ray);
  ice.frost = max(frostAlong(vIcePoint, ray, path), crackAlong(vIcePoint, ray, path, 7.0 * iceSeed));
  vec3 point = vIcePoint + ray * path;
  ice.edges = max(onEdge(normalize(vIceNormal)), 0.6 * onEdge(outwardAt(point)));
  vec3 wall = melted(outwardAt(point), point);
  // Past the critical angle a face is a mirror. The change is spread, so that its line is smooth.
  float critical = sqrt(1.0 - 1.0 / (ICE_IOR * ICE_IOR));
  ice.trapped = fadeOut(critical - 0.05, critical + 0.05, dot(ray, wall));
  vec3 onward = normalize(ray + 0.6 * (ray - wall));
  ice.wayOut = normalize(mix(onward, reflect(ray, wall), ice.trapped));
  return ice;
}
`;

export const ICE_SURFACE = /* glsl */ `
vec3 iceNormal = melted(normalize(vIceNormal), vIcePoint);
normal = normalize(normalMatrix * iceNormal);
// A highlight finer than a pixel would sparkle, so it is spread where the normal turns fast.
roughnessFactor = min(roughnessFactor + 0.5 * length(fwidth(iceNormal)), 0.5);
`;

export const ICE_OUTPUT = /* glsl */ `
vec3 eyeRay = normalize(vIceRay);
vec3 inVessel = (iceToVessel * vec4(vIcePoint, 1.0)).xyz;
float halfSize = length(iceToVessel[0].xyz);
float under = depthUnderSurface(inVessel);
float sunk = smoothstep(-0.03 * halfSize, 0.03 * halfSize, under);

// A drink has nearly the index of ice, so there it bends and reflects little.
Ice ice = lookThroughIce(eyeRay, iceNormal, mix(ICE_IOR, 1.15, sunk));
float grazing = 1.0 - saturate(dot(normal, geometryViewDir));
float bent = saturate(0.3 + 0.5 * ice.trapped + 0.5 * ice.edges + 0.5 * pow2(grazing)) * mix(0.9, 0.7, sunk);

// It shows the room where there is one, and otherwise the lights over a dark floor.
float rise = dot(normalize(mat3(iceToVessel) * ice.wayOut), liquidUp);
vec3 lit = min(totalDiffuse, 1.2);
#ifdef USE_ENVMAP
  vec3 beyond = surroundings(normalize(normalMatrix * ice.wayOut), 0.1);
  beyond = 1.3 * beyond / (1.0 + 0.7 * beyond) + 0.15 * lit;
#else
  vec3 beyond = lit * mix(0.25, 1.1, smoothstep(-0.6, 0.4, rise + 0.4 * sin(6.0 * ice.wayOut.x)));
#endif
// What is turned back mostly comes from the shade under the ice, which outlines it on a pale ground.
beyond *= 1.0 - 0.75 * max(ice.trapped, ice.edges) * fadeOut(-0.5, 0.3, rise);
// Rays that leave downwards bring the drink's colour up into the ice.
float nearDrink = smoothstep(-2.0 * halfSize, 0.0, under) * fadeOut(-0.5, 0.2, rise);
beyond *= exp(-liquidLook.rgb * halfSize * nearDrink);
vec3 light = mix(bent * beyond, 1.15 * lit, ice.frost) + totalSpecular * mix(1.0, 0.35, sunk);
float cover = mix(bent, 1.0, ice.frost);

vec3 toEye = -normalize(mat3(iceToVessel) * eyeRay);
float depth = under > 0.0 || liquidChurns ? depthTowards(inVessel, toEye) : 0.0;
vec3 passed = exp(-liquidLook.rgb * (depth + 0.3 * halfSize * sunk));
// A head hides it if the way to the eye leaves the drink through the foam.
float leavesUnder = under - depth * dot(liquidUp, toEye);
float inFoam = smoothstep(0.001, 0.002, liquidHead) * sunk * fadeOut(0.9 * liquidHead, 1.1 * liquidHead, leavesUnder);
float unclouded = exp(-liquidLook.a * depth) * (1.0 - inFoam);
gl_FragColor = vec4(light * passed, cover * max(passed.r, max(passed.g, passed.b))) * unclouded;
`;
