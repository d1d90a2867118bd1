import { INTERFACES } from './interfaces.js';
import { OPTICS } from './optics.js';
import { STARTS, Start } from './proxy.js';
import { SHADING } from './shading.js';
import { SURROUNDINGS } from './surroundings.js';

/**
 * Follows the stronger ray at each interface out of the vessel. The strongest of the others wait
 * their turn to be followed, and the rest only glance at the surroundings.
 */
export const VESSEL_FRAGMENT = /* glsl */ `
varying vec2 vPlace;
uniform highp sampler2D startMap;
uniform int volume;
uniform float centerZ;
uniform mat4 fromView;
uniform int mostInterfaces, mostPaths;
${OPTICS}
${SURROUNDINGS}
${INTERFACES}
${SHADING}

const float FAINT = 0.004;
const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722);

// The point of this pixel that is at a depth, in the vessel's frame.
vec3 pointAt(float z) {
  vec4 onAxis = viewToClip * vec4(0.0, 0.0, z, 1.0);
  vec2 across = (vPlace * onAxis.w - onAxis.xy) / vec2(viewToClip[0].x, viewToClip[1].y);
  return (fromView * vec4(across, z, 1.0)).xyz;
}

// The interface that a ray starts on. Ice has none, since its mesh is not quite its shape.
Hit firstHit(inout Ray ray, int start, vec3 normal) {
  if (start == ${Start.liquid}) {
    int layer = 0;
    while (layer < layerCount - 1 && overSurface(layer, ray.origin) > 0.0) layer++;
    return Hit(0.0, normal, layer, SURFACE);
  }
#ifdef HAS_WALL
  if (start == ${Start.wall}) {
    vec2 distances = sheetDistances(ray.origin);
    bool isInner = distances.y > distances.x;
    vec3 blend = sheetNormal(ray.origin, isInner), outward = normalize(blend + 1e-6);
    ray.origin -= outward * max(distances.x, distances.y);
    // The far side of a skin is met a wall's thickness sooner.
    if (wallInset > 0.0 && dot(outward, ray.direction) > 0.1) {
      ray.origin -= outward * wallInset;
      return Hit(0.0, -outward, GLASS, INNER_SHEET);
    }
  #ifndef ROUND_WALL
    // The mesh's own normal keeps the edges of cut glass sharp.
    if (length(blend) < 0.99 && dot(normal, outward) > 0.6) outward = normal;
  #endif
    return Hit(0.0, outward, GLASS, isInner ? INNER_SHEET : OUTER_SHEET);
  }
#endif
  ray.origin -= 0.003 * ray.direction;
  return Hit(0.0, normal, AIR, NOTHING);
}

// What is left of a ray that is not followed, once it has crossed the drink that lies before it.
vec3 weightBeyond(Ray ray) {
  if (layerCount == 0 || ray.medium == AIR) return ray.weight;
  int layer = isLiquid(ray.medium) ? ray.medium : layerCount - 1;
  vec3 ahead = ray.origin + ray.direction * (0.25 * boundsRadius);
  if (dot(liquidUp, ahead) > traitsOf(layerCount - 1).x || cavityDistance(ahead) > 0.0) return ray.weight;
  return ray.weight * exp(-(layerLook(layer).rgb + layerLook(layer).a) * boundsRadius) * (1.0 - traitsOf(layer).w);
}

// A ray that is still trapped after its last interface could leave anywhere, by way of the drink.
vec3 trappedLight(Ray ray) {
  vec4 drink = layerCount > 0 ? layerLook(0) : vec4(0.0);
  // A cloudy drink turns it back early, so juice leaves it orange and not blood red.
  float path = mix(traitsOf(0).z, boundsRadius, exp(-boundsRadius * drink.a));
  return 0.5 * ray.weight * ambientLight * exp(-path * drink.rgb);
}

// Swaps two rays if the spare one is the stronger, and is worth following.
void keepStronger(inout Ray kept, inout Ray spare) {
  if (dot(spare.weight, LUMA) <= max(dot(kept.weight, LUMA), 0.015)) return;
  Ray weaker = kept;
  kept = spare;
  spare = weaker;
}

void main() {
  vec4 start = texelFetch(startMap, ivec2(gl_FragCoord.xy), 0);
  // Other pixels go on to the end, since their neighbours take derivatives across them.
  bool isOurs = int(start.w) / ${STARTS} == volume;
  vec3 normal = vec3(2.0 * start.xy, 1.0 - dot(start.xy, start.xy));
  vec3 way = normalize(pointAt(centerZ - 1.0) - pointAt(centerZ));
  Ray ray = Ray(pointAt(centerZ + start.z), way, vec3(1.0), AIR);
  float pixel = length(dFdy(pointAt(centerZ)));
  Hit hit = firstHit(ray, int(start.w) % ${STARTS}, normalize(mat3(fromView) * normal));
  float spread = 0.005 + glassRoughness + min(2.0 * length(fwidth(hit.normal)), 0.5);
  vec3 grain = 0.2 * (hash3(vec3(gl_FragCoord.xy, 5.0)) - 0.5);
  if (liquidDew > 0.0 && hit.part == OUTER_SHEET) addDew(ray, hit, grain);

  Ray none = Ray(ray.origin, way, vec3(0.0), AIR), first = none, second = none, third = none;
  Ray waiting = none, next = none;
  vec3 entry = hit.normal;
  int path = 0, depth = 0;
  for (int i = 0; isOurs && i < mostInterfaces * mostPaths; i++) {
    if (i > 0 || hit.part == NOTHING) {
      hit = nextHit(ray);
      travel(ray, hit, entry, pixel);
    }
    Ray spare = none;
    bool isOver = hit.part == NOTHING || mostOf(ray.weight) < FAINT;
    if (!isOver) {
      dress(ray, hit, grain);
      spare = part(ray, hit);
      entry = hit.normal;
      bool isLeaving = spare.medium == AIR && hit.part == OUTER_SHEET;
      if (!isLeaving && path + 1 < mostPaths) keepStronger(waiting, spare);
      if (!isLeaving && path + 2 < mostPaths) keepStronger(next, spare);
    }
    if (mostOf(spare.weight) > FAINT) {
      // Each curved interface fans a pixel's rays out further. The first stays narrow enough to glint.
      float fan = min(spread * (1.0 + 0.5 * float(depth)), depth == 0 ? 0.12 + glassRoughness : 0.3);
      gather(weightBeyond(spare), glance(viewPoint(spare.origin), viewDirection(spare.direction), fan));
    }
    if (!isOver && ++depth < mostInterfaces) continue;
    if (!isOver && ray.medium != AIR) {
      light += trappedLight(ray);
      ray.weight = vec3(0.0);
    }
    if (path == 0) first = ray; else if (path == 1) second = ray; else third = ray;
    if (mostOf(waiting.weight) == 0.0) break;
    ray = waiting;
    waiting = next;
    next = none;
    path++;
    depth = mostInterfaces / 3;
  }
  for (int i = 0; i < mostPaths; i++) {
    if (i == 0) ray = first; else if (i == 1) ray = second; else ray = third;
    gather(ray.weight, look(viewPoint(ray.origin), viewDirection(ray.direction), 0.5 * glassRoughness));
  }
  if (!isOurs) discard;
  addScatteredLight(pixel);
  gl_FragColor = asPixel(light, page);
}
`;
