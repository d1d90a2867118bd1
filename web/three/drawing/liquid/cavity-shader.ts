/** What every shader knows of the vessel that it draws in. Lengths are in metres, in its frame. */
export const CAVITY_HEAD = /* glsl */ `
uniform highp sampler3D liquidCavity;
uniform vec3 liquidLow;
uniform vec3 liquidHigh;
uniform float liquidRange;
uniform vec3 liquidUp;
uniform bool liquidChurns;
uniform highp sampler3D liquidChurn;
uniform vec3 liquidChurnLow;
uniform vec3 liquidChurnHigh;
uniform float liquidChurnRange;
uniform float liquidCalmness;

// To the vessel's inner surface; negative inside.
float cavityDistance(vec3 point) {
  vec3 place = (point - liquidLow) / (liquidHigh - liquidLow);
  return (2.0 * textureLod(liquidCavity, place, 0.0).r - 1.0) * liquidRange;
}

// The way out through the nearest wall, which is shorter than 1 where no one wall is nearest.
vec3 cavityOutward(vec3 point) {
  vec2 e = vec2(0.15 * liquidRange, 0.0);
  vec3 rise = vec3(cavityDistance(point + e.xyy), cavityDistance(point + e.yxy), cavityDistance(point + e.yyx))
    - vec3(cavityDistance(point - e.xyy), cavityDistance(point - e.yxy), cavityDistance(point - e.yyx));
  return rise / max(length(rise), e.x);
}

// To the surface of liquid that churns, up to a range; negative in it. It runs on into the wall.
float churnDistance(vec3 point) {
  vec3 place = (point - liquidChurnLow) / (liquidChurnHigh - liquidChurnLow);
  return (2.0 * textureLod(liquidChurn, place, 0.0).r - 1.0) * liquidChurnRange;
}

vec3 churnNormal(vec3 point) {
  vec2 e = vec2(0.45 * liquidChurnRange, 0.0);
  return normalize(1e-9 + vec3(churnDistance(point + e.xyy), churnDistance(point + e.yxy), churnDistance(point + e.yyx))
    - vec3(churnDistance(point - e.xyy), churnDistance(point - e.yxy), churnDistance(point - e.yyx)));
}
`;

/** For what is drawn inside a drink, after the drink. It needs `CAVITY_HEAD`. */
export const IMMERSION_HEAD = /* glsl */ `
uniform float liquidLevel;
uniform float liquidHead;
uniform vec4 liquidLook;

float depthUnderSurface(vec3 point) {
  return liquidChurns ? -churnDistance(point) : liquidLevel - dot(liquidUp, point);
}

// How much liquid lies between a point and the eye.
float depthTowards(vec3 point, vec3 way) {
  float toSurface = max(liquidLevel - dot(liquidUp, point), 0.0) / max(dot(liquidUp, way), 1e-3);
  float depth = 0.0;
  for (int i = 0; i < 8; i++) depth += max(-cavityDistance(point + way * depth), 0.0);
  if (!liquidChurns) return min(depth, toSurface);
  float wet = 0.0;
  for (float share = 0.1; share < 1.0; share += 0.2) wet += smoothstep(-0.002, 0.002, -churnDistance(point + way * (share * depth)));
  return 0.2 * wet * depth;
}
`;
