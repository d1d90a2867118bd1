// Pieces spliced into MeshStandardMaterial's shader, which brings the scene's lights and
// environment. Lengths are in metres, in the mesh's own frame.

import { DETAIL_HEAD } from '../detail/detail-shader.js';
import { DEW_HEAD } from '../detail/dew-shader.js';
import { STRATA_HEAD } from '../detail/strata.js';
import { BACKDROP_HEAD } from '../materials/backdrop.js';
import { SURROUNDINGS } from '../materials/shared-shader.js';
import { CAVITY_HEAD } from './cavity-shader.js';

const VARYINGS = /* glsl */ `
varying vec3 vLiquidPoint;
varying vec3 vLiquidNormal;
varying vec3 vLiquidRay;
varying vec4 vLiquidTint;
varying vec4 vLiquidTraits;
varying vec2 vLiquidLayer;
varying float vLiquidIsTop;
`;

export const VERTEX_HEAD = /* glsl */ `
${VARYINGS}
${CAVITY_HEAD}
attribute vec4 liquidTint;
attribute vec4 liquidTraits;
attribute vec2 liquidLayer;
uniform float liquidUnitsPerMeter;
uniform float liquidInset;
uniform int liquidTopLayer;
`;

/** Keeps liquid clear of the wall. It is shaded as if it had not been moved. */
export const VERTEX_INSET = /* glsl */ `
if (liquidInset > 0.0) {
  vec3 inMeters = position / liquidUnitsPerMeter;
  float nearWall = smoothstep(-3.0 * liquidInset - 0.05 * liquidRange, -0.05 * liquidRange, cavityDistance(inMeters));
  vec3 outward = cavityOutward(inMeters);
  // Where the wall meets the floor it has to clear both.
  outward /= max(max(abs(outward.y), length(outward.xz)), 0.5);
  // A free surface keeps its level.
  if (dot(normal, liquidUp) > 0.2) outward -= liquidUp * dot(outward, liquidUp);
  transformed -= outward * (nearWall * liquidInset * liquidUnitsPerMeter);
}
`;

/**
 * A cutout is the part of a surface inside a vessel that stands in it. It stands for the liquid
 * behind that vessel, so it is moved back along the line of sight, where a solid cup hides it.
 */
export const VERTEX_CUTOUT = /* glsl */ `
if (liquidTraits.w < 0.0) {
  vec3 sight = isOrthographic ? vec3(0.0, 0.0, -1.0) : (modelViewMatrix * vec4(position, 1.0)).xyz;
  sight = normalize(sight * mat3(modelViewMatrix));
  float toWall = 0.0;
  for (int i = 0; i < 32; i++) toWall -= cavityDistance(position / liquidUnitsPerMeter + sight * toWall);
  transformed += sight * (max(toWall - liquidInset, 0.0) * liquidUnitsPerMeter);
}
`;

export const VERTEX_BODY = /* glsl */ `
vLiquidPoint = position / liquidUnitsPerMeter;
vLiquidNormal = normal;
vLiquidRay = (isOrthographic ? vec3(0.0, 0.0, -1.0) : mvPosition.xyz) * mat3(modelViewMatrix);
vLiquidTint = liquidTint;
vLiquidTraits = liquidTraits;
vLiquidLayer = liquidLayer;
vLiquidIsTop = gl_VertexID >= liquidTopLayer ? 1.0 : 0.0;
`;

export const FRAGMENT_HEAD = /* glsl */ `
${VARYINGS}
${CAVITY_HEAD}
${DETAIL_HEAD}
${DEW_HEAD}
${STRATA_HEAD}
${BACKDROP_HEAD}
${SURROUNDINGS}
uniform float liquidUnitsPerMeter;
uniform bool liquidInVessel;
uniform bool liquidIsPuddle;
uniform bool liquidIsPagePass;
uniform mat3 normalMatrix;

// The parts of the vertex attributes, by their names in cpp/meshing/render_mesh.h.
#define liquidAbsorption vLiquidTint.rgb
#define liquidColorDepth vLiquidTint.a
#define liquidTurbidity vLiquidTraits.x
#define liquidMetalness vLiquidTraits.y
#define liquidIndex max(vLiquidTraits.z, 1.0)
#define liquidThickness vLiquidTraits.w
#define liquidIsCutout (vLiquidTraits.w < -0.5)
#define layerBottom vLiquidLayer.x
#define layerTop vLiquidLayer.y

const int LIQUID_PATH_STEPS = 12;
const float WATERLINE_WIDTH = 0.0013;
// Each vertex carries the height of the surface over it, so on the surface the two differ by rounding.
const float ON_SURFACE = 2e-6;

// How far a ray goes before it leaves its layer or meets the wall.
float pathInVessel(vec3 point, vec3 ray) {
  float height = dot(liquidUp, point);
  float rise = dot(liquidUp, ray);
  float toSlab = (rise > 0.0 ? layerTop - height : height - layerBottom);
  if (liquidChurns) toSlab = 1e6;
  vec3 toBox = abs(mix(liquidLow, liquidHigh, step(0.0, ray)) - point) / max(abs(ray), 1e-4);
  float longest = min(max(toSlab, 0.0) / max(abs(rise), 1e-4), min(toBox.x, min(toBox.y, toBox.z)));

  float stride = longest / float(LIQUID_PATH_STEPS);
  float slack = 0.04 * liquidRange;
  float before = min(cavityDistance(point), 0.0) - slack;
  for (int i = 1; i <= LIQUID_PATH_STEPS; i++) {
    vec3 ahead = point + ray * (stride * float(i));
    float after = cavityDistance(ahead) - slack;
    if (liquidChurns) after = max(after, churnDistance(ahead) - slack);
    if (after > 0.0) return stride * (float(i - 1) + before / (before - after));
    before = after;
  }
  return longest;
}

struct Liquid {
  vec3 normal;
  vec3 color;    // As quoted, and so what it scatters.
  vec3 passed;   // The share of light that it does not absorb (Beer-Lambert).
  float cloud;   // The share that it scatters or, as a metal, reflects.
  float bent;    // The share that comes from somewhere else than straight behind.
  float mirror;  // The share that its surface reflects (Schlick 1994).
  float foam;    // The share that foam covers.
  float mist;    // The share that dew clouds.
  float edge;    // 1 on the bright line of a meniscus.
  vec3 path;     // Of the refracted ray.
};

void addFoam(inout Liquid liquid, vec3 absorption, float underTop, bool onSurface, float pixel) {
  Foam foam = foamAt(vLiquidPoint, absorption, underTop, onSurface, pixel);
  liquid.foam = foam.cover;
  // It is lit from above right through, so its side is nearly as bright as its top.
  vec3 normal = normalize(liquid.normal + liquidUp + foam.bumps);
  liquid.normal = normalize(mix(liquid.normal, normal, liquid.foam));
  liquid.color = mix(liquid.color, foam.color, liquid.foam / max(mix(liquid.cloud, 1.0, liquid.foam), 1e-4));
  liquid.cloud = mix(liquid.cloud, 1.0, liquid.foam);
  liquid.edge *= 1.0 - liquid.foam;
}

void addDew(inout Liquid liquid) {
  Dew dew = dewAt(vLiquidPoint, liquidLevel - dot(liquidUp, vLiquidPoint));
  float veil = 0.05 * dew.mist;
  liquid.normal = normalize(liquid.normal + dew.bumps);
  liquid.color = mix(liquid.color, vec3(1.0), veil / max(mix(liquid.cloud, 1.0, veil), 1e-4));
  liquid.cloud = mix(liquid.cloud, 1.0, veil);
  liquid.bent = mix(liquid.bent, 1.0, 0.15 * dew.mist + 0.5 * min(length(dew.bumps), 1.0));
  liquid.mist = dew.mist;
}

Liquid lookThroughLiquid() {
  vec3 surfaceNormal = normalize(vLiquidNormal);
  // A film on a vessel's wall has a thickness of its own, and is in no layer.
  bool inLayer = liquidInVessel && liquidThickness <= 0.0;
  // Foam that domes over the rim has no top but the one that it would have as a column.
  float underTop = (liquidHead > 0.002 && layerTop > 1e5 ? liquidLevel : layerTop) - dot(liquidUp, vLiquidPoint);
  // From the side, the meniscus is a dark line under the surface.
  float waterline = inLayer ? 1.0 - smoothstep(0.0, WATERLINE_WIDTH, underTop) : 0.0;
  bool onSurface = inLayer && underTop < ON_SURFACE * (1.0 + abs(dot(liquidUp, vLiquidPoint)));
  bool isTop = inLayer && vLiquidIsTop > 0.5 && !liquidIsCutout;
  float pixel = 0.6 * length(fwidth(vLiquidPoint));
  if (onSurface) {
    if (isTop) surfaceNormal = normalize(surfaceNormal - rippleSlope(vLiquidPoint));
    if (liquidChurns) surfaceNormal = roughened(surfaceNormal, vLiquidPoint);
    waterline = 0.0;
  }
  vec3 eyeRay = normalize(vLiquidRay);
  vec3 ray = refract(eyeRay, faceforward(surfaceNormal, eyeRay, surfaceNormal), 1.0 / liquidIndex);
  float path = max(liquidThickness, 0.0);
  if (inLayer) path = pathInVessel(vLiquidPoint, ray);
  else if (liquidInVessel) path /= max(abs(dot(ray, surfaceNormal)), 0.3);
  // Light goes down to the floor and back, aslant, and about half of it does so again.
  else if (liquidIsPuddle) path *= 4.0;
  else path *= abs(dot(ray, surfaceNormal));
  // About half of the way is through the air in the other vessel.
  if (liquidIsCutout) path *= 0.5;
  float grazing = 1.0 - min(abs(dot(eyeRay, surfaceNormal)), 1.0);
  // A level surface only shifts what is behind it; a curved one is a lens.
  // The foot of a stream passes gently from the one to the other.
  float curved = smoothstep(0.0, liquidInVessel || liquidIsPuddle ? 0.08 : 0.7, 1.0 - abs(dot(surfaceNormal, liquidUp)));
  // Absorption, then turbidity, on average along the path.
  vec4 look = vec4(liquidAbsorption, liquidTurbidity);
  float colorDepth = liquidColorDepth;
  if (inLayer && liquidStrata > 0) {
    Stratum mean = strataAlong(vLiquidPoint, ray, path + 1e-6);
    look = mean.look;
    colorDepth = mean.colorDepth;
  }
  float turbidity = look.a;
  if (isTop && liquidUnmixed != vec4(0.0)) {
    look += liquidUnmixed * (pathInPlume(vLiquidPoint, ray, path) / max(path, 1e-6) - 1.0);
  }
  look = max(look, 0.0);
  vec3 absorption = look.rgb;

  Liquid liquid;
  liquid.normal = surfaceNormal;
  // Light comes back out of a denser cloud sooner, and so paler.
  liquid.color = exp(-absorption * colorDepth * min((turbidity + 1.0) / (look.a + 1.0), 1.0));
  if (inLayer && liquidAir > 0.0) look.a += liquidAir * (airAlong(vLiquidPoint, ray, path, pixel) - 1.0);
  // A wet floor is darker, since its light is partly reflected back down onto it.
  liquid.passed = exp(-absorption * path) * (liquidIsPuddle ? 0.75 : 1.0);
  liquid.cloud = saturate(max(1.0 - exp(-look.a * path), liquidMetalness));
  float lens = liquidInVessel ? mix(0.07, 0.8, smoothstep(0.0, 0.8, grazing)) : mix(0.12, 1.0, smoothstep(0.05, 0.7, grazing));
  liquid.bent = max(curved * (liquidIsPuddle ? 0.4 : lens), 0.55 * waterline);
  liquid.mirror = mix(pow2((liquidIndex - 1.0) / (liquidIndex + 1.0)), 1.0, pow4(grazing) * grazing);
  if (liquidInVessel && !inLayer) liquid.bent *= 0.2;
  liquid.foam = liquid.mist = 0.0;
  // Just under its dark line, it gathers the light from above.
  float lineWidth = max(0.35 * WATERLINE_WIDTH, pixel);
  float offLine = (underTop - WATERLINE_WIDTH) / lineWidth;
  liquid.edge = inLayer && !onSurface ? exp(-offLine * offLine) * 0.35 * WATERLINE_WIDTH / lineWidth : 0.0;
  liquid.edge *= mix(0.25, 1.0, liquidCalmness);
  liquid.path = ray * path;
  if (isTop && liquidHead > 0.0 && underTop < 1.2 * liquidHead + 0.003) addFoam(liquid, max(liquidAbsorption, 0.0), underTop, onSurface, pixel);
  // Foam that has left its vessel is known by its index, which is nearly that of air.
  if (!liquidInVessel && liquidIndex < 1.25 && look.a > 1000.0) {
    liquid.foam = liquid.cloud;
    liquid.normal = normalize(liquid.normal + liquidUp + 0.15 * lumps(vLiquidPoint * 400.0));
    liquid.color *= FOAM_WHITE * (1.0 - 0.3 * pores(vLiquidPoint * 430.0, pixel * 430.0));
  }
  if (inLayer && !onSurface && liquidDew > 0.0 && dot(surfaceNormal, liquidUp) < 0.7) addDew(liquid);
  return liquid;
}

// A drink also brings in light that has been turned back at its walls, in the colours that it passes
// best, so it is richer than one straight ray would make it. This is an estimate by eye.
vec3 gathered(vec3 passed) {
  vec3 hue = passed - min(passed.r, min(passed.g, passed.b));
  return passed + (liquidInVessel ? 0.95 : 0.0) * hue * passed * (1.0 - passed);
}

vec3 lightFromBehind(Liquid liquid) {
  return gathered(liquid.passed) * (1.0 - liquid.cloud) * (1.0 - liquid.bent) * (1.0 - liquid.mirror);
}
`;

/**
 * The first pass multiplies the picture by the light that comes straight through. The page pass
 * adds the colour that a page would show, less what Three.js's half-transparent white has given.
 */
export const FILTER_OUTPUT = /* glsl */ `
vec3 through = lightFromBehind(liquid);
gl_FragColor = vec4(through, 1.0);
if (liquidIsPagePass) {
  vec3 page = lightOverPage(through * pageColor, pageOpenness * pageShown(through));
  gl_FragColor.rgb = max(page - (1.0 - pageOpenness) * through, 0.0) / pageOpenness;
}
`;

export const SURFACE_SETUP = /* glsl */ `
Liquid liquid = lookThroughLiquid();
normal = normalize(normalMatrix * liquid.normal);
metalnessFactor = liquidMetalness;
// A highlight finer than a pixel would sparkle, so it is spread where the normal turns fast.
roughnessFactor = min(roughnessFactor + 0.6 * length(fwidth(liquid.normal)), 0.5);
roughnessFactor = mix(roughnessFactor, 0.55, max(liquid.foam, 0.6 * liquid.mist));
// There is no level surface in a cutout to mirror anything.
if (liquidIsCutout) {
  normal = normalize(vViewPosition);
  roughnessFactor = 1.0;
}
// Even a clear liquid scatters a little, which is what shows its colour against the dark.
// That light comes from near its surface, however deep it is.
vec3 shallow = max(liquid.passed, pow(max(liquid.color, 0.0), vec3(1.4)));
vec3 glow = 0.22 * pow2(1.0 - dot(shallow, vec3(1.0 / 3.0))) * shallow + 0.1 * liquid.bent * liquid.passed;
glow += 0.7 * liquid.edge * mix(liquid.color, vec3(1.0), 0.2);
diffuseColor.rgb = mix(glow, liquid.color, liquid.cloud);
`;

/** The light that a curved surface brings in from the side. */
const REFRACTED = /* glsl */ `
// In and out of a round body turns a ray twice as far as the way in does.
vec3 wayIn = refract(-geometryViewDir, normal, 1.0 / liquidIndex);
vec3 beyond = surroundings(normalize(reflect(geometryViewDir, wayIn)), 0.12);
vec3 refracted = 0.7 * beyond / (1.0 + 0.4 * beyond) * liquid.passed * liquid.bent * (1.0 - liquid.cloud);
`;

/** The second pass adds what it reflects, scatters and refracts. */
export const LIGHT_OUTPUT = /* glsl */ `
${REFRACTED}
vec3 through = lightFromBehind(liquid);
gl_FragColor = vec4(outgoingLight + refracted, 1.0 - pageShown(through));
`;

/** One pass for both, which looks up the picture behind where the refracted ray leaves. */
export const LENS_OUTPUT = /* glsl */ `
${REFRACTED}
vec3 leaving = mat3(viewMatrix) * (mat3(modelMatrix) * liquid.path) * liquidUnitsPerMeter - vViewPosition;
vec4 onScreen = projectionMatrix * vec4(leaving, 1.0);
vec4 behind = textureLod(transmissionSamplerMap, 0.5 + 0.5 * onScreen.xy / onScreen.w, 0.0);
vec3 through = lightFromBehind(liquid);
// Where the page shows, Three.js has put half-transparent white in its place.
float open = pageOpenness > 0.0 ? saturate(2.0 - 2.0 * behind.a) : 0.0;
vec3 seen = outgoingLight + refracted + through * (max(behind.rgb - 0.5 * open, 0.0) + open * pageColor);
float shown = open * pageShown(through);
gl_FragColor = vec4(lightOverPage(seen, shown), 1.0 - shown);
`;

/**
 * Adding encoded colours overstates the sum, and most of all over what is bright. So on a canvas the
 * light is blended as a screen, which adds less as the picture nears white, and this encodes its rise
 * over a typical dim background. That is grey, so that no hue is changed. In a linear target the
 * light is added as it is.
 */
export const LIGHT_ENCODING = /* glsl */ `
if (pictureIsEncoded) {
  vec3 typical = vec3(dot(through, vec3(0.05)));
  gl_FragColor.rgb = (encoded(typical + gl_FragColor.rgb) - encoded(typical)) / (1.0 - encoded(typical));
}
// The share of the fog behind it that the filter took away, which a screen must be asked more for.
vec3 hidden = 1.0 - linearToOutputTexel(vec4(through, 1.0)).rgb;
#ifdef USE_FOG
  if (pictureIsEncoded) hidden /= max(1.0 - (1.0 - hidden) * fogColor, 1e-3);
#endif
`;
