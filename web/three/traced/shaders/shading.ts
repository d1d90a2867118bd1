import { DETAIL_HEAD } from '../../drawing/detail/detail-shader.js';
import { DEW_HEAD } from '../../drawing/detail/dew-shader.js';
import { STRATA_HEAD } from '../../drawing/detail/strata.js';
import { WET_FILM } from './wet-film.js';

/**
 * What happens to a ray from the eye between interfaces and at them, besides being parted. Whatever
 * is costly and can wait, as lighting can, is summed here and done once for the pixel.
 */
export const SHADING = /* glsl */ `
uniform mat4 toView;  // From the vessel's metres to the view's.
uniform int screenSteps;
uniform float glassRoughness;
uniform bool hasOpaqueParts, hasBubbles;
uniform sampler2D bubbleMap;
${DETAIL_HEAD}
${DEW_HEAD}
${STRATA_HEAD}
${WET_FILM}

vec3 light = vec3(0.0);
vec3 page = vec3(0.0);
// What scatters light back along the ray, and the sum of the ways that it faces.
vec3 albedo = vec3(0.0);
vec3 facing = vec3(0.0);
// The share that ends in foam, and where the most of that does; w is 1 on the surface.
vec3 foamShare = vec3(0.0);
vec4 foamPoint = vec4(0.0);
bool hasMetBubbles = false;

vec3 viewPoint(vec3 point) { return (toView * vec4(point, 1.0)).xyz; }
vec3 viewDirection(vec3 direction) { return normalize(mat3(toView) * direction); }

void gather(vec3 weight, vec4 sight) {
  light += weight * sight.rgb;
  page += weight * sight.a;
}

void scatter(inout Ray ray, float share, vec3 color, vec3 normal) {
  albedo += ray.weight * share * color;
  facing += ray.weight.r * share * normal;
  ray.weight *= 1.0 - share;
}

// Whatever opaque thing the camera sees on the ray's way takes the place of its next interface.
vec4 meetOpaqueParts(Ray ray, inout Hit hit) {
  vec4 sight = vec4(0.0);
#ifndef HAS_WALL
  if (hit.beyond == OPAQUE) {
    vec3 end = viewPoint(ray.origin + ray.direction * hit.along);
    vec2 place = screenPlace(end);
    // The near wall of a cup hides some of what refraction shows.
    if (backdropZ(place) > end.z + liquidRange) place = 0.5 + 0.5 * vPlace;
    sight = asSight(textureLod(backdropMap, place, 0.0));
  }
#endif
  if (!hasOpaqueParts || ray.medium == GLASS) return sight;
  vec4 part;
  float stretch = length(toView[0].xyz);
  int steps = min(int(hit.along / 0.003) + 1, screenSteps);
  float along = distanceOnScreen(viewPoint(ray.origin), viewDirection(ray.direction), hit.along * stretch, steps, part);
  if (along == FAR) return sight;
  hit = Hit(along / stretch, hit.normal, OPAQUE, NOTHING);
  return part;
}

// Carries a ray to its next interface, or to something opaque before it. It came in by \`entry\`.
void travel(inout Ray ray, inout Hit hit, vec3 entry, float pixel) {
  vec4 sight = meetOpaqueParts(ray, hit);
  vec4 look = lookOf(ray.medium, hit.along);
  if (isLiquid(ray.medium)) {
    if (hasBubbles && !hasMetBubbles) {
      // Bubbles are drawn where they would be seen in air, and the ray's bend magnifies them.
      vec2 place = screenPlace(viewPoint(ray.origin + ray.direction * (0.4 * hit.along)));
      vec4 bubbles = textureLod(bubbleMap, place, 0.0);
      scatter(ray, bubbles.a, 1.3 * bubbles.rgb / max(bubbles.a, 1e-3), liquidUp);
      hasMetBubbles = true;
    }
    float colorDepth = traitsOf(ray.medium).z;
#ifdef IS_STRATIFIED
    if (liquidStrata > 0) {
      Stratum mean = strataAlong(ray.origin, ray.direction, hit.along + 1e-6);
      look = mean.look;
      colorDepth = mean.colorDepth;
    }
#endif
    float turbidity = look.a;
    if (ray.medium == layerCount - 1 && liquidUnmixed != vec4(0.0)) {
      look += liquidUnmixed * (pathInPlume(ray.origin, ray.direction, hit.along) / max(hit.along, 1e-6) - 1.0);
      look = max(look, 0.0);
    }
    // Light comes back out of a denser cloud sooner, and so paler.
    float depth = colorDepth * min((turbidity + 1.0) / (look.a + 1.0), 1.0);
    if (liquidAir > 0.0) look.a += liquidAir * (airAlong(ray.origin, ray.direction, hit.along, pixel) - 1.0);
    scatter(ray, 1.0 - exp(-look.a * hit.along), exp(-look.rgb * depth), entry);
  }
#ifdef HAS_ICE
  if (ray.medium >= FIRST_CUBE) {
    int cube = ray.medium - FIRST_CUBE, top = max(layerCount - 1, 0);
    // Its light has come down through the drink.
    float depth = float(layerCount > 0) * clamp(traitsOf(top).x - dot(liquidUp, cubeCenters[cube].xyz), 0.0, 1.0);
    scatter(ray, frostAlong(cube, ray.origin, ray.direction, hit.along), exp(-layerLook(top).rgb * depth), liquidUp);
  }
#endif
  ray.weight *= exp(-look.rgb * hit.along);
  ray.origin += ray.direction * hit.along;
  if (hit.beyond != OPAQUE) return;
  gather(ray.weight, sight);
  ray.weight = vec3(0.0);
}

// Foam that domes over the rim has no top but the one that it would have as a column.
float underFoamTop(vec3 point) {
  int top = max(layerCount - 1, 0);
  float underLevel = liquidLevel - dot(liquidUp, point), under = -overSurface(top, point);
  if (liquidChurns) return max(under, liquidCalmness * underLevel * smoothstep(0.2, 0.7, under / liquidChurnRange));
  return traitsOf(top).x > 100.0 ? underLevel : under;
}

void meetFoam(inout Ray ray, Hit hit, bool onSurface) {
  int top = layerCount - 1;
  float underTop = underFoamTop(ray.origin);
  float blur = 3e-4 + 0.06 * min(liquidHead, 0.02);
  float onSide = fadeOut(-blur, blur, underTop - liquidHead - min(liquidHead, 6e-4)) * smoothstep(0.0, 3e-4, liquidHead);
  float cover = onSurface ? max(surfaceSample(top, ray.origin).w, step(0.004, liquidHead)) : onSide;
  // From below, it is seen through its own wet underside.
  vec3 share = ray.weight * cover * (ray.medium == top ? 1.0 / (1.0 + 0.008 * layerLook(top).rgb) : vec3(1.0));
  if (share.r > foamShare.r) foamPoint = vec4(ray.origin, float(onSurface));
  foamShare += share;
  facing += share.r * (ray.medium == top ? liquidUp : hit.normal);
  ray.weight *= 1.0 - cover;
}

// Foam, the wet film and frosting, where the ray has come to \`hit\`.
void dress(inout Ray ray, inout Hit hit, vec3 grain) {
  bool isByAir = ray.medium == AIR || hit.beyond == AIR;
  bool isFreeSurface = hit.part == SURFACE && isByAir;
  if (liquidChurns && isFreeSurface) hit.normal = roughened(hit.normal, ray.origin);
  if (liquidHead > 0.0 && layerCount > 0 && (isFreeSurface || hit.beyond == layerCount - 1)) {
    meetFoam(ray, hit, isFreeSurface && abs(dot(hit.normal, liquidUp)) > 0.3);
  }
#ifdef HAS_WALL
  if (isWet && hit.part == INNER_SHEET && isByAir) {
    vec4 depth = filmLook * wetFilm(ray.origin, hit.normal);
    ray.weight /= 1.0 + depth.rgb;
    scatter(ray, depth.a / (1.0 + depth.a), vec3(1.0), hit.normal);
  }
  if (hit.part == OUTER_SHEET) hit.normal = normalize(hit.normal + glassRoughness * grain);
#endif
}

// Only the wall that faces the eye is misted, since that blurs all that is behind it.
void addDew(inout Ray ray, inout Hit hit, vec3 grain) {
  // A thick base is not as cold as the wall.
  float under = min(liquidLevel - dot(liquidUp, ray.origin), ray.origin.y - liquidLow.y);
  Dew dew = dewAt(ray.origin, under);
  scatter(ray, 0.055 * dew.mist, vec3(1.0), hit.normal);
  hit.normal = normalize(hit.normal + dew.bumps + 0.7 * dew.mist * grain);
}

// Lights all that the pixel's rays were scattered by. \`pixel\` is its width in metres.
void addScatteredLight(float pixel) {
  int top = max(layerCount - 1, 0);
  Foam foam = foamAt(foamPoint.xyz, layerLook(top).rgb, underFoamTop(foamPoint.xyz), foamPoint.w > 0.5, pixel);
  if (foamShare.r > 0.0) {
    albedo += foamShare * foam.color;
    facing += foamShare.r * foam.bumps;
  }
  // It is lit from above right through, so its side is nearly as bright as its top.
  vec3 normal = normalize(facing + 1e-6 * liquidUp) + 0.5 * liquidUp;
  light += albedo * whiteSurface(viewDirection(normal), 0.8);
}
`;
