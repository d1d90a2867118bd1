import { MathUtils, Vector3, Vector4 } from 'three';
import type { DrawnFrame } from '../drawn-frame.js';

/** Any under these are drawn as the lowest of them. */
const MOST_STRATA = 16;
/** Half the width of the sharpest boundary, m. */
const SHARPEST = 8e-4;
/** A gradient is blended over at least this many times the mean depth of its steps. */
const SMOOTHEST = 1.8;

export const createStrataUniforms = () => ({
  liquidStrata: { value: 0 },
  /** Absorption of red, green and blue, then turbidity, 1/m. */
  liquidStrataLooks: { value: Array.from({ length: MOST_STRATA }, () => new Vector4()) },
  /** The height of each one's top, half the width of the blend there, and its colour depth, m. */
  liquidStrataTops: { value: Array.from({ length: MOST_STRATA }, () => new Vector3()) },
});

/** The steps of a gradient are blended into one another, and a true boundary is left sharp. */
export function showStrata(
  { strata: all }: DrawnFrame,
  uniforms: ReturnType<typeof createStrataUniforms>,
): void {
  const strata = all.slice(-MOST_STRATA);
  uniforms.liquidStrata.value = strata.length;
  const depthOf = (i: number) => (strata[i]?.top ?? 0) - (strata[i - 1]?.top ?? -Infinity);
  const gradient = MathUtils.smoothstep(strata.length, 4, 9);
  const span = (strata.at(-2)?.top ?? 0) - (strata[0]?.top ?? 0);
  for (const [i, { top, look }] of strata.entries()) {
    const { x, y, z } = look.absorption;
    uniforms.liquidStrataLooks.value[i]?.set(x, y, z, look.turbidity);
    const thinner = Math.min(depthOf(i), depthOf(Math.min(i + 1, strata.length - 1)));
    const room = Math.max(thinner, (SMOOTHEST * span) / strata.length);
    uniforms.liquidStrataTops.value[i]?.set(top, SHARPEST + gradient * room, look.colorDepth);
  }
}

/** Needs `CAVITY_HEAD`. */
export const STRATA_HEAD = /* glsl */ `
uniform int liquidStrata;
uniform vec4 liquidStrataLooks[${MOST_STRATA}];
uniform vec3 liquidStrataTops[${MOST_STRATA}];

struct Stratum {
  vec4 look;
  float colorDepth;
};

Stratum stratumAt(vec3 point) {
  // What was poured in never settles quite level.
  vec3 swell = sin(point * 90.0 + 1.7 * sin(point.zxy * 140.0));
  float height = dot(liquidUp, point), uneven = 0.25 * (swell.x + swell.z);
  Stratum found = Stratum(liquidStrataLooks[0], liquidStrataTops[0].z);
  for (int i = 1; i < liquidStrata; i++) {
    vec3 under = liquidStrataTops[i - 1];
    float share = smoothstep(-1.0, 1.0, (height - under.x) / under.y + uneven);
    found.look += share * (liquidStrataLooks[i] - liquidStrataLooks[i - 1]);
    found.colorDepth += share * (liquidStrataTops[i].z - under.z);
  }
  return found;
}

// The mean of what a ray meets before it is scattered, or has gone its whole path.
Stratum strataAlong(vec3 point, vec3 ray, float path) {
  const int STEPS = 4;
  Stratum sum = Stratum(vec4(0.0), 0.0);
  float total = 0.0, unscattered = 1.0, along = 0.0;
  for (int i = 0; i < STEPS; i++) {
    // The strides grow, since a cloudy liquid shows only what is near.
    float stride = path * float(1 << i) / float((1 << STEPS) - 1);
    Stratum here = stratumAt(point + ray * (along + (i == 0 ? 0.0 : 0.5) * stride));
    float weight = unscattered * stride;
    sum = Stratum(sum.look + weight * here.look, sum.colorDepth + weight * here.colorDepth);
    total += weight;
    along += stride;
    unscattered *= exp(-here.look.a * stride);
  }
  total = max(total, 1e-12);
  return Stratum(max(sum.look / total, 0.0), sum.colorDepth / total);
}
`;
