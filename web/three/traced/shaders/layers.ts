/** More layers than this are drawn as the lowest of those that are traced. */
export const MOST_LAYERS = 6;

/** The liquids in a vessel, bottom first, and their surfaces from a `SurfaceMap`. */
export const LAYERS = /* glsl */ `
uniform int layerCount;
uniform vec4 layerLooks[${MOST_LAYERS}];   // Absorption of red, green and blue, then turbidity, 1/m.
uniform vec4 layerTraits[${MOST_LAYERS}];  // Level, refractive index, colour depth and metalness.
uniform highp sampler2D surfaceMap;
uniform mat4 toSurfaceMap;
uniform mat3 surfaceAxes;  // The map's two, and then up.

// Nearly every drink has one layer, and a fixed index is much cheaper than a free one.
#ifdef IS_LAYERED
  vec4 traitsOf(int layer) { return layerTraits[layer]; }
  vec4 layerLook(int layer) { return layerLooks[layer]; }
#else
  vec4 traitsOf(int layer) { return layerTraits[0]; }
  vec4 layerLook(int layer) { return layerLooks[0]; }
#endif

// The height of a layer's top over its level in millimetres, its normal in the map's plane, and
// how much of it foam covers.
vec4 surfaceSample(int layer, vec3 point) {
  vec2 place = clamp((toSurfaceMap * vec4(point, 1.0)).xy * 0.5 + 0.5, 0.01, 0.99);
  return textureLod(surfaceMap, vec2((place.x + float(layer)) / float(layerCount), place.y), 0.0);
}

// Negative under the top of a layer.
float overSurface(int layer, vec3 point) {
  if (liquidChurns) return churnDistance(point);
  return dot(liquidUp, point) - traitsOf(layer).x - 1e-3 * surfaceSample(layer, point).x;
}

vec3 surfaceNormal(int layer, vec3 point) {
  if (liquidChurns) return churnNormal(point);
  vec2 tilt = surfaceSample(layer, point).yz;
  return surfaceAxes * vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0)));
}

// The simulation's cavity is known only roughly here, but it alone says where a mouth is.
bool isInCavity(vec3 point) {
  return cavityDistance(point) < 0.25 * liquidRange;
}

// The layer at a point that is not in the glass, or AIR.
int liquidAt(vec3 point) {
  for (int layer = 0; layer < layerCount; layer++) {
    if (overSurface(layer, point) < 0.0) return isInCavity(point) ? layer : AIR;
  }
  return AIR;
}
`;

/** Needs `LAYERS`. */
export const SURFACE_SEARCH = /* glsl */ `
// How far a ray goes, up to \`limit\`, before it crosses a layer's top: from above if \`side\` is 1,
// and from below if it is -1.
float distanceToSurface(int layer, vec3 origin, vec3 direction, float limit, float side) {
  vec2 before = vec2(0.0, side * overSurface(layer, origin));
  // From outside the vessel, a ray can pass under the surface's plane and meet no liquid.
  if (before.y < -1e-3) return FAR;
  before.y = max(before.y, 1e-7);
  // Churning liquid may be met and left again within a short way.
  int steps = liquidChurns ? min(int(limit / liquidChurnRange) + 1, 5 * surfaceSteps) : surfaceSteps;
  for (int i = 1; i <= steps; i++) {
    float along = limit * float(i) / float(steps);
    vec2 after = vec2(along, side * overSurface(layer, origin + direction * along));
    if (after.y >= 0.0) {
      before = after;
      continue;
    }
    for (int k = 0; k < 5; k++) {
      along = mix(before.x, after.x, clamp(before.y / (before.y - after.y), before.x == 0.0 ? 0.2 : 0.0, 1.0));
      vec2 between = vec2(along, side * overSurface(layer, origin + direction * along));
      if (between.y < 0.0) after = between; else before = between;
      if (abs(between.y) < 2e-5) break;
    }
    return mix(before.x, after.x, before.y / max(before.y - after.y, 1e-9));
  }
  return FAR;
}
`;
