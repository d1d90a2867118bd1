import type { FloatingBody, Quat, Vec3 } from 'decant';
import type { FluidView } from 'decant/three';
import { CustomBlending, DoubleSide, Mesh, MeshStandardMaterial, Vector3 } from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';

const ICE_DENSITY = 917;

const VARYINGS = 'varying vec3 icePoint; varying vec3 iceEye; varying vec3 iceNormal;';

// In the cube's own frame, where it reaches from -1 to 1.
const FROST = `
  float hash(vec3 p) { return fract(sin(dot(p, vec3(17.1, 31.7, 11.3))) * 4375.85); }
  float noise(vec3 p) {
    vec3 i = floor(p), f = smoothstep(0.0, 1.0, fract(p));
    vec2 e = vec2(0.0, 1.0);
    vec4 x = mix(vec4(hash(i), hash(i + e.xyx), hash(i + e.xxy), hash(i + e.xyy)),
                 vec4(hash(i + e.yxx), hash(i + e.yyx), hash(i + e.yxy), hash(i + e.yyy)), f.x);
    return mix(mix(x.x, x.y, f.y), mix(x.z, x.w, f.y), f.z);
  }
  // Air is trapped in the middle, which freezes last, and in needles that point at it.
  float frostAlong(vec3 from, vec3 way) {
    float frost = 0.0;
    for (float along = 0.3; along < 2.4; along += 0.2) {
      vec3 p = from + way * along;
      float core = smoothstep(0.95, 0.1, length(p));
      frost += core * (0.06 * noise(4.0 * p) + 0.5 * pow(noise(9.0 * normalize(p)), 5.0));
    }
    return 1.0 - exp(-frost);
  }`;

const OUTPUT = `
  vec3 way = refract(normalize(icePoint - iceEye), normalize(iceNormal), 0.8);
  float frost = gl_FrontFacing ? frostAlong(icePoint, way) : 0.0;
  float grazing = pow(1.0 - abs(dot(normal, geometryViewDir)), 2.0);
  // Where light would be bent and trapped, ice shows bands of the dark and the bright round it.
  float band = noise(2.2 * icePoint + 3.5 * normal);
  vec3 sides = abs(icePoint);
  float edge = smoothstep(0.72, 0.98, sides.x + sides.y + sides.z
    - max(sides.x, max(sides.y, sides.z)) - min(sides.x, min(sides.y, sides.z)));
  float bent = (0.12 + 0.5 * max(grazing, 0.8 * edge)) * (gl_FrontFacing ? 1.0 : 0.55);
  vec3 shine = min(totalSpecular, 0.9) * (gl_FrontFacing ? 0.55 : 0.1);
  float cover = min(1.0, frost + bent + shine.g);
  vec3 trapped = mix(vec3(0.06, 0.08, 0.1), vec3(0.7, 0.78, 0.84), smoothstep(0.35, 0.7, band));
  gl_FragColor = vec4(min((0.9 * frost + bent * trapped + shine) / cover, 0.9), cover);`;

/** Blended but not `transparent`, so that it shows through glass, and is tinted by the drink. */
const material = new MeshStandardMaterial({
  roughness: 0.08,
  blending: CustomBlending,
  depthWrite: false,
  side: DoubleSide,
});
material.onBeforeCompile = (shader) => {
  shader.vertexShader = shader.vertexShader.replace(
    'void main() {',
    `${VARYINGS} $&
      icePoint = position;
      iceNormal = normal;
      iceEye = (inverse(modelViewMatrix) * vec4(0.0, 0.0, 0.0, 1.0)).xyz;`,
  );
  shader.fragmentShader = shader.fragmentShader
    .replace('void main() {', `${VARYINGS} ${FROST} $&`)
    .replace('#include <opaque_fragment>', OUTPUT);
};

/** A little melted: rounded, with faces that ripple. */
function meltedCube() {
  const geometry = new RoundedBoxGeometry(2, 2, 2, 4, 0.3);
  const [points, normals] = [geometry.getAttribute('position'), geometry.getAttribute('normal')];
  const [p, n] = [new Vector3(), new Vector3()];
  for (let i = 0; i < points.count; i++) {
    p.fromBufferAttribute(points, i);
    const wobble = new Vector3(Math.sin(3 * p.y + p.z), Math.sin(4 * p.z + p.x), Math.cos(3 * p.x));
    n.fromBufferAttribute(normals, i).addScaledVector(wobble, 0.1).normalize();
    p.addScaledVector(wobble, 0.025);
    points.setXYZ(i, p.x, p.y, p.z);
    normals.setXYZ(i, n.x, n.y, n.z);
  }
  return geometry;
}

const geometry = meltedCube();

/** Puts a cube of ice in the world, with a mesh that follows it. Lengths are in metres. */
export function addIceCube(view: FluidView, side: number, position: Vec3, rotation?: Quat) {
  const cube = view.world.addFloatingBody({
    shape: { type: 'box', size: { x: side, y: side, z: side } },
    density: ICE_DENSITY,
    friction: 0.1,
    position,
    ...(rotation && { rotation }),
  });
  const mesh = new Mesh(geometry, material);
  mesh.scale.setScalar(0.5 * side * view.unitsPerMeter);
  mesh.renderOrder = 0.8;
  view.add(mesh).bind(cube, mesh);
  return cube;
}

/** Removes a floating body and the object that follows it. */
export function removeFloat(view: FluidView, float: FloatingBody): void {
  view.objectOf(float)?.removeFromParent();
  view.world.remove(float);
}
