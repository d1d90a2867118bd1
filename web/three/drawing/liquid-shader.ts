// Pieces spliced into MeshStandardMaterial's shader, which brings the scene's lights and
// environment. Lengths are in metres, in the mesh's own frame.

const VARYINGS = /* glsl */ `
varying vec3 vLiquidPoint;
varying vec3 vLiquidNormal;
varying vec3 vLiquidRay;
varying vec4 vLiquidTint;
varying vec4 vLiquidTraits;
`;

export const VERTEX_HEAD = /* glsl */ `
${VARYINGS}
attribute vec4 liquidTint;
attribute vec4 liquidTraits;
uniform float liquidUnitsPerMeter;
`;

export const VERTEX_BODY = /* glsl */ `
vLiquidPoint = position / liquidUnitsPerMeter;
vLiquidNormal = normal;
vLiquidRay = (isOrthographic ? vec3(0.0, 0.0, -1.0) : mvPosition.xyz) * mat3(modelViewMatrix);
vLiquidTint = liquidTint;
vLiquidTraits = liquidTraits;
`;

export const FRAGMENT_HEAD = /* glsl */ `
${VARYINGS}
uniform bool liquidInVessel;
uniform highp sampler3D liquidCavity;
uniform vec3 liquidLow;
uniform vec3 liquidHigh;
uniform float liquidRange;
uniform vec3 liquidUp;
uniform vec4 liquidSplash;
uniform float liquidPhase;
uniform mat3 normalMatrix;

const float LIQUID_IOR = 1.34;
const int LIQUID_PATH_STEPS = 12;
const float WATERLINE_WIDTH = 0.0013;
// Each vertex carries the height of the surface over it, so on the surface the two differ by rounding.
const float ON_SURFACE = 2e-6;

// To the vessel's inner surface; negative inside.
float cavityDistance(vec3 point) {
  vec3 place = (point - liquidLow) / (liquidHigh - liquidLow);
  return (2.0 * textureLod(liquidCavity, place, 0.0).r - 1.0) * liquidRange;
}

// Rings that run out from where a stream lands, bent so that no two are alike.
vec3 rippleSlope(vec3 point) {
  vec3 arm = point - liquidSplash.xyz;
  float apart = length(arm);
  vec3 wobble = sin(point.zxy * 170.0 + liquidPhase * vec3(7.0, 11.0, -9.0));
  float r = apart + 0.05 * min(apart, 0.02) * (wobble.x + wobble.y + wobble.z);
  float rings = sin(r * 430.0 - liquidPhase * 61.0) + 0.6 * sin(r * 910.0 - liquidPhase * 107.0);
  return arm / max(apart, 1e-4) * rings * 0.24 * liquidSplash.w * exp(-apart / 0.03);
}

// How far a ray goes before it leaves its layer or meets the wall.
float pathInVessel(vec3 point, vec3 ray) {
  float height = dot(liquidUp, point);
  float rise = dot(liquidUp, ray);
  float toSlab = (rise > 0.0 ? vLiquidTraits.w - height : height - vLiquidTraits.z);
  vec3 toBox = abs(mix(liquidLow, liquidHigh, step(0.0, ray)) - point) / max(abs(ray), 1e-4);
  float longest = min(max(toSlab, 0.0) / max(abs(rise), 1e-4), min(toBox.x, min(toBox.y, toBox.z)));

  float stride = longest / float(LIQUID_PATH_STEPS);
  float slack = 0.04 * liquidRange;
  float before = min(cavityDistance(point), 0.0) - slack;
  for (int i = 1; i <= LIQUID_PATH_STEPS; i++) {
    float after = cavityDistance(point + ray * (stride * float(i))) - slack;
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
};

Liquid lookThroughLiquid() {
  vec3 surfaceNormal = normalize(vLiquidNormal);
  float underTop = vLiquidTraits.w - dot(liquidUp, vLiquidPoint);
  // From the side, the meniscus is a dark line under the surface.
  float waterline = liquidInVessel ? 1.0 - smoothstep(0.0, WATERLINE_WIDTH, underTop) : 0.0;
  if (liquidInVessel && underTop < ON_SURFACE * (1.0 + abs(vLiquidTraits.w))) {
    surfaceNormal = normalize(surfaceNormal - rippleSlope(vLiquidPoint));
    waterline = 0.0;
  }
  bool isPuddle = !liquidInVessel && vLiquidTraits.z > 0.5;
  if (isPuddle) {
    // No floor is quite flat, and a mirror that is shows nothing.
    vec3 swell = sin(vLiquidPoint.zxy * 70.0 + 2.0 * sin(vLiquidPoint * 45.0));
    surfaceNormal = normalize(surfaceNormal + 0.06 * swell);
  }
  vec3 eyeRay = normalize(vLiquidRay);
  vec3 ray = refract(eyeRay, faceforward(surfaceNormal, eyeRay, surfaceNormal), 1.0 / LIQUID_IOR);
  float path = max(vLiquidTraits.w, 0.0);
  if (liquidInVessel) path = pathInVessel(vLiquidPoint, ray);
  else if (!isPuddle) path *= abs(dot(ray, surfaceNormal));
  float grazing = 1.0 - min(abs(dot(eyeRay, surfaceNormal)), 1.0);
  // A level surface only shifts what is behind it; a curved one is a lens.
  float curved = smoothstep(0.0, 0.08, 1.0 - abs(dot(surfaceNormal, liquidUp)));
  vec3 absorption = max(vLiquidTint.rgb, 0.0);

  Liquid liquid;
  liquid.normal = surfaceNormal;
  liquid.color = exp(-absorption * vLiquidTint.a);
  // A wet floor is darker, since its light is partly reflected back down onto it.
  liquid.passed = exp(-absorption * path) * (isPuddle ? 0.75 : 1.0);
  liquid.cloud = saturate(max(1.0 - exp(-vLiquidTraits.x * path), vLiquidTraits.y));
  float lens = liquidInVessel ? mix(0.08, 0.7, grazing * grazing) : mix(0.12, 1.0, smoothstep(0.05, 0.7, grazing));
  liquid.bent = max(curved * (isPuddle ? 0.4 : lens), 0.55 * waterline);
  liquid.mirror = 0.02 + 0.98 * pow(grazing, 5.0);
  return liquid;
}

vec3 lightFromBehind(Liquid liquid) {
  return liquid.passed * (1.0 - liquid.cloud) * (1.0 - liquid.bent) * (1.0 - liquid.mirror);
}
`;

/** The first pass multiplies the picture by the light that comes straight through. */
export const FILTER_OUTPUT = /* glsl */ `
gl_FragColor = vec4(lightFromBehind(liquid), 1.0);
`;

export const SURFACE_SETUP = /* glsl */ `
Liquid liquid = lookThroughLiquid();
normal = normalize(normalMatrix * liquid.normal);
metalnessFactor = vLiquidTraits.y;
// A highlight finer than a pixel would sparkle, so it is spread where the normal turns fast.
roughnessFactor = min(roughnessFactor + 0.6 * length(fwidth(liquid.normal)), 0.5);
// Even a clear liquid scatters a little, which is what shows its colour against the dark.
vec3 glow = liquid.passed * (0.16 * (1.0 - liquid.passed) + 0.12 * liquid.bent);
diffuseColor.rgb = mix(glow, liquid.color, liquid.cloud);
`;

/** The second pass adds what it reflects, scatters and refracts. */
export const LIGHT_OUTPUT = /* glsl */ `
vec3 refracted = vec3(0.0);
#ifdef ENVMAP_TYPE_CUBE_UV
  // In and out of a round body turns a ray twice as far as the way in does.
  vec3 wayIn = refract(-geometryViewDir, normal, 1.0 / LIQUID_IOR);
  vec3 wayOut = normalize((vec4(reflect(geometryViewDir, wayIn), 0.0) * viewMatrix).xyz);
  vec3 beyond = textureCubeUV(envMap, envMapRotation * wayOut, 0.12).rgb * envMapIntensity;
  refracted = 0.7 * beyond / (1.0 + 0.4 * beyond) * liquid.passed * liquid.bent * (1.0 - liquid.cloud);
#endif
// On a transparent canvas, this is how much of the page it hides.
float hidden = 1.0 - dot(lightFromBehind(liquid), vec3(1.0 / 3.0));
gl_FragColor = vec4(outgoingLight + refracted, hidden);
`;

/**
 * Blending adds encoded colours, which overstates the sum. So this encodes the rise over a typical
 * dim background instead, which in a linear target is the light itself.
 */
export const LIGHT_ENCODING = /* glsl */ `
vec4 typical = vec4(0.15 * lightFromBehind(liquid), 0.0);
gl_FragColor = linearToOutputTexel(typical + gl_FragColor) - linearToOutputTexel(typical);
`;
