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
uniform vec3 liquidUp;

const float LIQUID_IOR = 1.34;
const int LIQUID_PATH_STEPS = 12;

// Negative inside the vessel's cavity.
float cavityDistance(vec3 point) {
  return textureLod(liquidCavity, (point - liquidLow) / (liquidHigh - liquidLow), 0.0).r - 0.5;
}

// How far a ray goes before it leaves its layer or meets the wall.
float pathInVessel(vec3 point, vec3 ray) {
  float height = dot(liquidUp, point);
  float rise = dot(liquidUp, ray);
  float toSlab = (rise > 0.0 ? vLiquidTraits.w - height : height - vLiquidTraits.z);
  vec3 toBox = abs(mix(liquidLow, liquidHigh, step(0.0, ray)) - point) / max(abs(ray), 1e-4);
  float longest = min(max(toSlab, 0.0) / max(abs(rise), 1e-4), min(toBox.x, min(toBox.y, toBox.z)));

  float stride = longest / float(LIQUID_PATH_STEPS);
  float before = min(cavityDistance(point), 0.0) - 0.02;
  for (int i = 1; i <= LIQUID_PATH_STEPS; i++) {
    float after = cavityDistance(point + ray * (stride * float(i))) - 0.02;
    if (after > 0.0) return stride * (float(i - 1) + before / (before - after));
    before = after;
  }
  return longest;
}

struct Liquid {
  vec3 color;    // As quoted, and so what it scatters.
  vec3 passed;   // The share of light that it does not absorb (Beer-Lambert).
  float cloud;   // The share that it scatters or, as a metal, reflects.
  float bent;    // The share that comes from somewhere else than straight behind.
  float mirror;  // The share that its surface reflects (Schlick 1994).
};

Liquid lookThroughLiquid() {
  vec3 surfaceNormal = normalize(vLiquidNormal);
  vec3 eyeRay = normalize(vLiquidRay);
  vec3 ray = refract(eyeRay, faceforward(surfaceNormal, eyeRay, surfaceNormal), 1.0 / LIQUID_IOR);
  float path = liquidInVessel
    ? pathInVessel(vLiquidPoint, ray)
    : max(vLiquidTraits.w, 0.0) * abs(dot(ray, surfaceNormal));
  float grazing = 1.0 - min(abs(dot(eyeRay, surfaceNormal)), 1.0);
  // A level surface only shifts what is behind it; a curved one is a lens.
  float curved = smoothstep(0.0, 0.03, 1.0 - abs(dot(surfaceNormal, liquidUp)));
  vec3 absorption = max(vLiquidTint.rgb, 0.0);

  Liquid liquid;
  liquid.color = exp(-absorption * vLiquidTint.a);
  liquid.passed = exp(-absorption * path);
  liquid.cloud = saturate(max(1.0 - exp(-vLiquidTraits.x * path), vLiquidTraits.y));
  liquid.bent = curved * (liquidInVessel ? mix(0.12, 0.7, grazing * grazing) : mix(0.3, 0.95, grazing));
  liquid.mirror = 0.02 + 0.98 * pow(grazing, 5.0);
  return liquid;
}
`;

/** The first pass multiplies the picture by the light that comes straight through. */
export const FILTER_OUTPUT = /* glsl */ `
gl_FragColor = vec4(
  liquid.passed * (1.0 - liquid.cloud) * (1.0 - liquid.bent) * (1.0 - liquid.mirror), 1.0);
`;

export const SURFACE_SETUP = /* glsl */ `
Liquid liquid = lookThroughLiquid();
metalnessFactor = vLiquidTraits.y;
// Even a clear liquid scatters a little, which is what shows its colour against the dark.
diffuseColor.rgb = mix(liquid.passed * (1.0 - liquid.passed) * 0.12, liquid.color, liquid.cloud);
`;

/** The second pass adds what it reflects, scatters and refracts. */
export const LIGHT_OUTPUT = /* glsl */ `
vec3 refracted = vec3(0.0);
#ifdef ENVMAP_TYPE_CUBE_UV
  // In and out of a round body turns a ray twice as far as the way in does.
  vec3 wayIn = refract(-geometryViewDir, normal, 1.0 / LIQUID_IOR);
  vec3 wayOut = normalize((vec4(reflect(geometryViewDir, wayIn), 0.0) * viewMatrix).xyz);
  vec3 beyond = textureCubeUV(envMap, envMapRotation * wayOut, 0.12).rgb * envMapIntensity;
  refracted = beyond / (1.0 + 0.5 * beyond) * liquid.passed * liquid.bent * (1.0 - liquid.cloud);
#endif
// On a transparent canvas, this is how much of the page it hides.
float hidden = 1.0 - dot(liquid.passed, vec3(1.0 / 3.0)) * (1.0 - liquid.cloud) * (1.0 - liquid.bent);
gl_FragColor = vec4(outgoingLight + refracted * 0.5, hidden);
`;
