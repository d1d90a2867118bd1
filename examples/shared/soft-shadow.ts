import {
  CustomBlending,
  DstColorFactor,
  Mesh,
  type Object3D,
  PlaneGeometry,
  ShaderMaterial,
  ZeroFactor,
} from 'three';

/** A patch of shade on the table under a vessel, which fades as the vessel is lifted. */
export function createSoftShadow(vessel: Object3D, radius: number): Mesh {
  const strength = { value: 0 };
  // Blended but not `transparent`, so that it shows through the glass that stands on it.
  const material = new ShaderMaterial({
    uniforms: { strength },
    blending: CustomBlending,
    blendSrc: DstColorFactor,
    blendDst: ZeroFactor,
    depthWrite: false,
    vertexShader: `
      varying vec2 place;
      void main() {
        place = uv * 4.0 - 2.0;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: `
      uniform float strength;
      varying vec2 place;
      void main() {
        float edge = length(place) - 0.95;
        float shade = 0.5 * exp(-edge * edge * 60.0) + 0.5 * (1.0 - smoothstep(-0.4, 1.0, edge));
        gl_FragColor = vec4(vec3(1.0 - strength * shade), 1.0);
        #include <colorspace_fragment>
      }`,
  });
  const shadow = new Mesh(
    new PlaneGeometry(4 * radius, 4 * radius).rotateX(-Math.PI / 2),
    material,
  );
  shadow.renderOrder = 0.5;
  shadow.frustumCulled = false;
  shadow.onBeforeRender = () => {
    shadow.position.copy(vessel.position).setY(2e-4);
    shadow.updateMatrixWorld();
    strength.value = 0.4 * Math.exp(-Math.max(vessel.position.y, 0) / 0.015);
  };
  return shadow;
}
