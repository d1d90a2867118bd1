// What a pour or a shake leaves in a vessel: rings, dye that has yet to spread, air and foam.

import { FADE_OUT, NOISE } from '../materials/shared-shader.js';

export const DETAIL_HEAD = /* glsl */ `
${FADE_OUT}
${NOISE}
uniform vec4 liquidSplash;
uniform float liquidPhase;
uniform vec4 liquidUnmixed;
uniform vec4 liquidPlume;
uniform vec2 liquidPlumeWeights;
uniform float liquidHead;
uniform float liquidLevel;
uniform float liquidAir;  // The turbidity that bubbles give it, 1/m.

// Rings that run out from where a stream lands, bent so that no two are alike.
vec3 rippleSlope(vec3 point) {
  vec3 arm = point - liquidSplash.xyz;
  float apart = length(arm);
  vec3 wobble = sin(point.zxy * 170.0 + liquidPhase * vec3(7.0, 11.0, -9.0));
  float r = apart + 0.05 * min(apart, 0.02) * (wobble.x + wobble.y + wobble.z);
  float rings = sin(r * 430.0 - liquidPhase * 61.0) + 0.6 * sin(r * 910.0 - liquidPhase * 107.0);
  return arm / max(apart, 1e-4) * rings * 0.24 * liquidSplash.w * exp(-apart / 0.03);
}

// Goes round and round, so that the phase can wrap.
vec3 drift(float turns) {
  return sin(turns * liquidPhase + vec3(0.0, 2.1, 4.2));
}

// A normal of churning liquid, with the ripples that are too fine for its grid.
vec3 roughened(vec3 normal, vec3 point) {
  vec3 bumps = 0.3 * lumps(point * 110.0 + 3.0 * drift(5.0)) + 0.2 * lumps(point * 290.0 + 4.0 * drift(-9.0));
  float strength = (1.0 - liquidCalmness) * min(0.35 + 0.04 * liquidAir, 1.0);
  return normalize(normal + strength * (bumps - normal * dot(normal, bumps)));
}

// The length of evenly mixed liquid that has as much of the plume's dye as this path meets.
float pathInPlume(vec3 point, vec3 ray, float path) {
  const int STEPS = 10;
  float size = liquidPlume.w;
  float nearest = dot(liquidPlume.xyz - point, ray);
  float from = clamp(nearest - 2.6 * size, 0.0, path);
  float stride = (clamp(nearest + 2.6 * size, 0.0, path) - from) / float(STEPS);
  float sum = 0.0;
  for (int i = 0; i < STEPS; i++) {
    vec3 arm = (point + ray * (from + stride * (float(i) + 0.5)) - liquidPlume.xyz) / size;
    // Eddies of three sizes fold it into wisps.
    arm += 0.42 * sin(1.7 * arm.yzx + liquidPhase * vec3(1.0, -1.0, 2.0));
    arm += 0.26 * sin(3.9 * arm.zxy + liquidPhase * vec3(-2.0, 3.0, 1.0));
    arm += 0.13 * sin(8.3 * arm.yzx + liquidPhase * vec3(3.0, -2.0, -3.0));
    arm -= 0.4 * dot(arm, liquidUp) * liquidUp;
    float squared = dot(arm, arm);
    sum += exp(-squared * squared);
  }
  return liquidPlumeWeights.x * sum * stride + liquidPlumeWeights.y * path;
}

// 1 in a bubble of a foam whose cells are a unit wide. Those finer than a pixel fade out.
float pores(vec3 place, float pixel) {
  place = ASKEW * place;
  vec3 chance = hash3(floor(place));
  float radius = 0.15 + 0.3 * chance.x * chance.y;
  float gap = length(fract(place) - mix(vec3(radius), vec3(1.0 - radius), chance.zxy)) - radius;
  return fadeOut(-pixel, pixel, gap) * fadeOut(0.4, 1.2, pixel);
}

// Bubbles gather in clouds, and the nearest can be told apart. This is the factor by which that
// changes the turbidity that they give a path.
float airAlong(vec3 point, vec3 ray, float path, float pixel) {
  const int STEPS = 4;
  vec3 carried = mix(0.012 * drift(4.0), 0.004 * drift(1.0), liquidCalmness);
  float clouds = 0.0, specks = 0.0;
  for (int i = 0; i < STEPS; i++) {
    vec3 place = point + carried + ray * (min(path, 0.02) * (float(i) + 0.2) / float(STEPS));
    float cloud = lumps(place * 70.0).x, fineness = 330.0 + 150.0 * float(i);
    clouds += cloud;
    specks += pores(place * fineness, pixel * fineness) * (1.0 + cloud);
  }
  return max(0.6 + 0.22 * (1.2 - liquidCalmness) * clouds, 0.1) + specks * 0.016 / (path + 0.004);
}

// How much of the liquid the foam hides here. A thin head lies in patches, and along the wall.
float foamCover(vec3 point, float underTop, bool onSurface, float pixel, vec3 coarse, vec3 fine) {
  float depth = liquidHead;
  if (onSurface) {
    float nearWall = smoothstep(-0.007, 0.0, cavityDistance(point));
    float landing = liquidSplash.w * fadeOut(0.004, 0.016, distance(point, liquidSplash.xyz));
    depth *= 1.0 + 5.0 * nearWall * nearWall + 2.0 * landing;
    return smoothstep(0.7e-3, 1.4e-3, depth * max(1.0 + 0.9 * coarse.x + 0.7 * fine.z, 0.4));
  }
  depth += min(depth, 0.001) * (0.6 + 0.6 * coarse.x + 0.5 * fine.y);
  float blur = pixel + 0.06 * min(depth, 0.02);
  return fadeOut(-blur, blur, underTop - depth) * smoothstep(0.0, 3e-4, liquidHead);
}

// Over 1, since foam also gives off light that has come in by its other sides.
const vec3 FOAM_WHITE = vec3(1.25, 1.17, 1.05);

struct Foam {
  float cover;
  vec3 color;
  vec3 bumps;  // To be added to the normal.
};

Foam foamAt(vec3 point, vec3 absorption, float underTop, bool onSurface, float pixel) {
  vec3 coarse = lumps(point * 110.0);
  vec3 fine = lumps(point * 560.0);
  // Light leaves a foam after a few millimetres of liquid, and more where it is wet, lower down.
  float wetness = onSurface ? 0.0 : smoothstep(0.3, 1.1, underTop / liquidHead);
  float holes = max(pores(point * 430.0, pixel * 430.0), 0.8 * pores(point * 900.0, pixel * 900.0));
  return Foam(
    foamCover(point, underTop, onSurface, pixel, coarse, fine),
    FOAM_WHITE * exp(-absorption * (0.0026 + 0.008 * wetness + 0.004 * holes)) * (1.0 - 0.25 * holes),
    (onSurface ? 2.0 : 0.5) * (0.2 * coarse + 0.14 * fine));
}
`;
