import {
  BackSide,
  type BufferAttribute,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  SphereGeometry,
  Vector3,
  Vector4,
} from 'three';

const GRAVITY = 9.81;
/** The longest waves lift hulls. The rest are only drawn, as ripples. */
const SWELLS = 7;
const WAVES = 40;

export const sun = new Vector3(0.15, 0.55, 0.8).normalize();

/** Deep-water waves, each shorter than the last: wave vector, amplitude and frequency. */
const waves = Array.from({ length: WAVES }, (_, i) => {
  const k = 0.24 * 1.15 ** (i + Math.min(i, SWELLS) * 0.7);
  const heading = 0.7 + (0.5 + Math.min(i, 12) * 0.09) * Math.sin(2.4 * i);
  const slope = i < SWELLS ? 0.055 : 0.04;
  return new Vector4(
    k * Math.cos(heading),
    k * Math.sin(heading),
    slope / k,
    Math.sqrt(GRAVITY * k),
  );
});

const SHARED = `
  uniform vec3 sun;
  uniform vec4 waves[${WAVES}];
  uniform float time;
  uniform float swell;
  varying vec3 place;
  float phaseOf(int i, vec2 at) { return dot(waves[i].xy, at) - waves[i].w * time + float(i * i); }`;

const SKY = `
  float hash(vec2 p) { return fract(sin(dot(p, vec2(127.1, 311.7))) * 43758.5); }
  float noise(vec2 p) {
    vec2 i = floor(p), f = smoothstep(0.0, 1.0, fract(p)), e = vec2(0.0, 1.0);
    return mix(mix(hash(i), hash(i + e.yx), f.x), mix(hash(i + e), hash(i + e.yy), f.x), f.y);
  }
  float clouds(vec2 p) { return 0.55 * noise(p) + 0.3 * noise(2.3 * p) + 0.15 * noise(5.9 * p); }
  vec3 skyAlong(vec3 way) {
    float up = max(way.y, 0.0);
    return mix(vec3(0.72, 0.8, 0.86), vec3(0.13, 0.3, 0.62), 1.0 - exp(-4.0 * up));
  }`;

const ENDING = `
  #include <tonemapping_fragment>
  #include <colorspace_fragment>`;

const WATER = `
  uniform vec4 hull; // Its x and z, and the way that it points.
  void main() {
    float range = distance(cameraPosition, place);
    vec2 slope = vec2(0.0);
    vec2 warped = place.xz + 0.5 * vec2(noise(0.6 * place.xz), noise(0.6 * place.zx + 7.0));
    float pixel = length(fwidth(place.xz));
    for (int i = 0; i < ${WAVES}; i++) {
      bool isSwell = i < ${SWELLS};
      float seen = smoothstep(2.5, 0.6, pixel * length(waves[i].xy));
      float height = waves[i].z * (isSwell ? swell : 0.45 + 0.55 * swell) * seen;
      slope += waves[i].xy * height * cos(phaseOf(i, isSwell ? place.xz : warped));
    }
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    vec3 eye = (cameraPosition - place) / range;
    vec3 mirrored = reflect(-eye, normal);
    mirrored.y = abs(mirrored.y) + 0.06;
    float fresnel = 0.02 + 0.75 * pow(1.0 - max(dot(normal, eye), 0.0), 5.0);
    vec3 deep = mix(vec3(0.004, 0.03, 0.055), vec3(0.015, 0.12, 0.13), smoothstep(-0.5, 0.9, place.y));
    vec3 color = mix(deep * (0.6 + dot(normal, sun)), skyAlong(mirrored), fresnel);
    color += 3.0 * pow(max(dot(normalize(mirrored), sun), 0.0), 400.0);

    vec2 arm = place.xz - hull.xy;
    float offHull = length(vec2(dot(arm, hull.zw) / 3.55, dot(arm, vec2(-hull.w, hull.z)) / 1.3));
    color *= 0.45 + 0.55 * smoothstep(0.9, 1.7, offHull);
    float froth = clouds(4.0 * place.xz + 0.6 * time) * 0.6 + 0.4 * noise(23.0 * warped);
    float foam = smoothstep(0.0, 0.25, froth - 0.35 - 1.3 * (offHull - 0.95));
    color = mix(color, vec3(0.75, 0.82, 0.85), 0.7 * foam);
    gl_FragColor = vec4(mix(color, skyAlong(vec3(0.0)), 1.0 - exp(-range / 1500.0)), 1.0);
    ${ENDING}
  }`;

/** A grid that is fine near the boat and reaches to the horizon. */
function seaGrid(): PlaneGeometry {
  const grid = new PlaneGeometry(2, 2, 200, 200).rotateX(-Math.PI / 2);
  const { array } = grid.getAttribute('position') as BufferAttribute;
  array.set(array.map((each) => 25 * each + 2000 * each ** 9));
  return grid;
}

export function createSea() {
  const uniforms = {
    sun: { value: sun },
    waves: { value: waves },
    time: { value: 0 },
    swell: { value: 0.7 },
    hull: { value: new Vector4() },
  };
  const shaded = (vertex: string, fragment: string) =>
    new ShaderMaterial({
      uniforms,
      vertexShader: `${SHARED}
        void main() {
          place = (modelMatrix * vec4(position, 1.0)).xyz;
          ${vertex}
          gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.0);
        }`,
      fragmentShader: SHARED + SKY + fragment,
    });
  const water = new Mesh(
    seaGrid(),
    shaded(
      `float near = smoothstep(150.0, 30.0, length(position));
      for (int i = 0; i < ${SWELLS}; i++) place.y += near * swell * waves[i].z * sin(phaseOf(i, place.xz));`,
      WATER,
    ),
  );
  const sky = new Mesh(
    new SphereGeometry(3000),
    shaded(
      '',
      `void main() {
        vec3 way = normalize(place);
        float cloud = smoothstep(0.48, 0.8, clouds(2.0 * way.xz / (abs(way.y) + 0.12)));
        vec3 color = mix(skyAlong(way), vec3(0.95), 0.8 * cloud * smoothstep(0.0, 0.08, way.y));
        gl_FragColor = vec4(way.y < -0.02 ? vec3(0.03, 0.09, 0.13) : color, 1.0);
        ${ENDING}
      }`,
    ),
  );
  sky.material.side = BackSide;
  water.frustumCulled = false;

  /** The same swell that the shader draws, in metres over the still level. */
  const heightAt = (x: number, z: number) => {
    let height = 0;
    for (let i = 0; i < SWELLS; i++) {
      const wave = waves[i] as Vector4;
      height += wave.z * Math.sin(wave.x * x + wave.y * z - wave.w * uniforms.time.value + i * i);
    }
    return height * uniforms.swell.value;
  };
  return { water, sky, uniforms, heightAt };
}
