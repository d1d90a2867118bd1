// Pieces that make MeshStandardMaterial draw instances of a square as bubbles. Each one's whole way
// follows from where and when it was let go, so nothing is written for it after that.

import { CAVITY_HEAD, IMMERSION_HEAD } from '../liquid/cavity-shader.js';
import { FADE_OUT } from '../materials/shared-shader.js';

const VARYINGS = /* glsl */ `
varying vec2 vBubblePlace;
varying vec4 vBubbleLight;
`;

export const BUBBLE_VERTEX_HEAD = /* glsl */ `
${VARYINGS}
${CAVITY_HEAD}
${IMMERSION_HEAD}
attribute vec4 bubbleStart; // Where, and when.
attribute vec4 bubbleDive;  // How far it is carried before it rises, and its radius.
attribute vec2 bubbleRise;  // Its speed, and its life.
uniform float liquidUnitsPerMeter;
uniform float bubbleTime;

vec3 keptInside(vec3 point, float margin) {
  float excess = cavityDistance(point) + margin;
  return excess <= 0.0 ? point : point - cavityOutward(point) * excess;
}

// Carried in, then up, and along any wall that is over it, as far as the ceiling.
vec3 bubbleCenter(float age, float ceiling) {
  const int STEPS = 16;
  float radius = bubbleDive.w;
  float dt = age / float(STEPS);
  vec3 dive = bubbleDive.xyz;
  vec3 point = bubbleStart.xyz;
  for (int i = 0; i < STEPS; i++) {
    vec3 carried = dive * (1.0 - exp(-dt / 0.12));
    dive -= carried;
    point += carried + liquidUp * (bubbleRise.x * dt);
    point -= liquidUp * max(dot(liquidUp, point) - ceiling, 0.0);
    point = keptInside(point, radius + 0.04 * liquidRange);
  }
  return point;
}
`;

/** Takes the place of `project_vertex`. */
export const BUBBLE_VERTEX = /* glsl */ `
float age = bubbleTime - bubbleStart.w;
float radius = bubbleDive.w;
vec4 mvPosition = vec4(0.0, 0.0, 1.0, 1.0);
gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
if (age > 0.0 && age < bubbleRise.y) {
  float ceiling = liquidChurns ? 1e3 : liquidLevel - liquidHead;
  vec3 center = bubbleCenter(age, ceiling);
  float under = liquidChurns ? -churnDistance(center) - radius - 0.0015 : ceiling - dot(liquidUp, center);
  mvPosition = modelViewMatrix * vec4(center * liquidUnitsPerMeter, 1.0);
  vec3 toEye = normalize((isOrthographic ? vec3(0.0, 0.0, 1.0) : -mvPosition.xyz) * mat3(modelViewMatrix));
  float depth = depthTowards(center, toEye);

  // Large ones burst at the surface, and all join a head of foam.
  float sinks = max(smoothstep(0.001, 0.003, liquidHead), smoothstep(0.0015, 0.003, radius));
  float shown = min(age / 0.04, 1.0) * min((bubbleRise.y - age) / 0.15, 1.0)
    * mix(1.0, smoothstep(0.0, 0.001 + radius, under), sinks)
    * step(-0.002, under) * step(cavityDistance(center), 0.0);
  radius *= min(0.4 + age / 0.08, 1.0);

  // One that would be finer than a pixel is drawn wider and fainter.
  float scale = liquidUnitsPerMeter * length(modelViewMatrix[0].xyz);
  float least = 0.0034 * (projectionMatrix * mvPosition).w / projectionMatrix[1][1];
  float size = max(radius * scale, least);
  vec3 passed = exp(-liquidLook.rgb * (depth + 0.003));
  float seen = max(passed.r, max(passed.g, passed.b));
  vBubbleLight = vec4(passed / max(seen, 1e-6), shown * seen * exp(-liquidLook.a * depth) * sqrt(radius * scale / size));

  // And a large one wobbles.
  float wobble = smoothstep(0.001, 0.006, radius);
  float swing = 1.0 + wobble * (0.12 + 0.15 * sin(38.0 * age + 99.0 * bubbleStart.w));
  mvPosition.xy += sign(position.xy) * vec2(swing, 1.0 / swing) * size;
  gl_Position = projectionMatrix * mvPosition;
}
vBubblePlace = sign(position.xy);
`;

export const BUBBLE_FRAGMENT_HEAD = `${VARYINGS}${FADE_OUT}`;

/** Light that meets a bubble aslant is all reflected, so it is a clear disc in a silver ring. */
export const BUBBLE_SURFACE = /* glsl */ `
float reach = length(vBubblePlace);
float blur = fwidth(reach);
normal = normalize(vec3(vBubblePlace, sqrt(max(1.0 - reach * reach, 0.01))));
float ring = mix(0.14, 0.9, smoothstep(0.6 - blur, 0.85, reach));
diffuseColor.a = vBubbleLight.a * ring * fadeOut(1.0 - min(blur, 0.5), 1.0, reach);
`;

export const BUBBLE_OUTPUT = /* glsl */ `
gl_FragColor = vec4(2.0 * outgoingLight * mix(vBubbleLight.rgb, vec3(1.0), 0.15), diffuseColor.a);
`;
