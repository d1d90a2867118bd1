import {
  AdditiveBlending,
  BufferAttribute,
  BufferGeometry,
  DirectionalLight,
  HemisphereLight,
  MathUtils,
  Mesh,
  PlaneGeometry,
  Points,
  Scene,
  ShaderMaterial,
} from 'three';

/** Blue that darkens with depth, and shafts of light from the surface. */
function createBackdrop(time: { value: number }): Mesh {
  const material = new ShaderMaterial({
    uniforms: { time },
    depthWrite: false,
    vertexShader: `varying vec2 at;
      void main() { at = position.xy; gl_Position = vec4(at, 1.0, 1.0); }`,
    fragmentShader: `varying vec2 at; uniform float time;
      void main() {
        vec2 ray = at - vec2(-0.5, 2.4);
        float angle = ray.x / ray.y, light = exp(-0.95 * (length(ray) - 1.4));
        float shafts = sin(23.0 * angle + 0.3 * time) * sin(41.0 * angle - 0.2 * time);
        float grain = fract(sin(dot(gl_FragCoord.xy, vec2(12.99, 78.23))) * 43758.5) / 255.0;
        vec3 blue = vec3(0.05, 0.36, 0.5) * light * (1.0 + 0.22 * shafts * light);
        gl_FragColor = vec4(vec3(0.0, 0.02, 0.07) + blue + grain, 1.0);
      }`,
  });
  return new Mesh(new PlaneGeometry(2, 2), material);
}

/** Still specks, repeated for ever round the camera. They show that the swimmers get somewhere. */
function createSnow(): Points {
  const specks = Float32Array.from({ length: 3 * 900 }, (_, i) => MathUtils.seededRandom(i) * 2);
  const material = new ShaderMaterial({
    transparent: true,
    blending: AdditiveBlending,
    depthWrite: false,
    vertexShader: `void main() {
        vec3 arm = mod(position - cameraPosition, 2.0) - vec3(1.0, 1.0, 2.3);
        gl_Position = projectionMatrix * viewMatrix * vec4(cameraPosition + arm, 1.0);
        gl_PointSize = 4.5 / gl_Position.w;
      }`,
    fragmentShader: `void main() {
        gl_FragColor = vec4(0.6, 0.8, 0.9, 0.4 * smoothstep(0.5, 0.0, length(gl_PointCoord - 0.5)));
      }`,
  });
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(specks, 3));
  return new Points(geometry, material);
}

export function createDeep() {
  const time = { value: 0 };
  const water = [createBackdrop(time), createSnow()];
  for (const each of water) each.frustumCulled = false;
  const sunlight = new DirectionalLight(0xcfeeff, 3);
  sunlight.position.set(-0.4, 1, 0.6);
  const scene = new Scene().add(...water, sunlight, new HemisphereLight(0x7cc4e8, 0x0a2238, 2));
  return { scene, time };
}
