import { type FluidWorld, media, type RodOptions } from 'decant';
import {
  AdditiveBlending,
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Group,
  MathUtils,
  Mesh,
  ShaderMaterial,
  Vector3,
} from 'three';
import { createLines, createPositions, createSkin } from './skin.js';

const SECTORS = 32;
const RINGS = 7;
/** From the top of the bell to its margin, m. */
const MERIDIAN = 0.115;
const BEAT = 1.7;
/** The share of a beat that it spends closing. Drag grows as speed squared, so that half wins. */
const CLOSING = 0.22;
const TENTACLE_NODES = 12;
const ARM_NODES = 14;

const onBell = (ring: number, sector: number) =>
  ring === 0 ? 0 : 1 + (ring - 1) * SECTORS + (sector % SECTORS);
const HUB = onBell(RINGS + 1, 0);

/** The bell's nodes and then its hub, when its meridians curve through `curl` radians. */
function bellShape(curl: number): Vector3[] {
  const radius = MERIDIAN / curl;
  const points = Array.from({ length: HUB }, (_, i) => {
    const angle = (curl * Math.ceil(i / SECTORS)) / RINGS;
    const turn = (2 * Math.PI * (i - 1)) / SECTORS;
    return new Vector3()
      .setFromSphericalCoords(radius, angle, turn)
      .add({ x: 0, y: -radius, z: 0 });
  });
  return [...points, new Vector3(0, -0.085, 0)];
}

function bellParts() {
  const rods: RodOptions[] = [{ from: 0, to: HUB, drag: 0 }];
  const triangles: [number, number, number][] = [];
  for (let ring = 1; ring <= RINGS; ring++) {
    for (let sector = 0; sector < SECTORS; sector++) {
      const [here, next] = [onBell(ring, sector), onBell(ring, sector + 1)];
      const [above, aboveNext] = [onBell(ring - 1, sector), onBell(ring - 1, sector + 1)];
      const others = ring > 1 ? [next, above, aboveNext, 0] : [next, above];
      rods.push(...[...others, HUB].map((to) => ({ from: here, to, drag: 0 })));
      if (ring > 1) rods.push({ from: next, to: above, drag: 0 });
      triangles.push([here, next, above]);
      if (ring > 1) triangles.push([next, aboveNext, above]);
    }
  }
  return { rods, triangles };
}

/** Jelly is seen mostly where it is edge on. `pattern` adds to `color` from `at`, the uv. */
function glowing(pattern: string): ShaderMaterial {
  const varyings = 'varying vec3 facing; varying vec3 toEye; varying vec2 at;';
  return new ShaderMaterial({
    transparent: true,
    blending: AdditiveBlending,
    depthWrite: false,
    side: DoubleSide,
    vertexShader: `${varyings}
      void main() {
        at = uv;
        facing = normalMatrix * normal;
        toEye = -(modelViewMatrix * vec4(position, 1.0)).xyz;
        gl_Position = projectionMatrix * vec4(-toEye, 1.0);
      }`,
    fragmentShader: `${varyings}
      void main() {
        float edgeOn = 1.0 - abs(dot(normalize(facing), normalize(toEye)));
        vec3 color = vec3(0.3, 0.42, 0.6) * (0.1 + 0.9 * edgeOn * edgeOn * edgeOn);
        ${pattern}
        gl_FragColor = vec4(color, 1.0);
      }`,
  });
}

const BELL_PATTERN = `
  float r = length(at), turn = atan(at.y, at.x);
  float canals = pow(abs(cos(8.0 * turn)), 60.0) + 0.5 * pow(abs(cos(32.0 * turn)), 20.0) * r * r;
  float clover = exp(-pow((distance(abs(at), vec2(0.17)) - 0.12) / 0.035, 2.0));
  color += vec3(0.2, 0.16, 0.24) * canals * smoothstep(0.2, 0.6, r) + vec3(0.5, 0.22, 0.36) * clover;
  color += vec3(0.3, 0.3, 0.4) * smoothstep(0.95, 1.0, r);`;

/** A bell of triangles that closes fast and opens slowly, and strands that only trail. */
export function addJellyfish(world: FluidWorld, top: Vector3) {
  const [open, closed] = [bellShape(1.15), bellShape(2.05)];
  const { rods: bell, triangles } = bellParts();
  const nodes = open.map((point) => ({ position: point.clone().add(top), mass: 3e-4 }));
  const strands: RodOptions[] = [];
  const hang = (root: number, count: number, spacing: number, flare: number) => {
    const start = open[root] as Vector3;
    for (let i = 1; i <= count; i++) {
      const spread = 1 + flare * Math.sin(0.5 * i + root);
      const position = new Vector3(start.x * spread, start.y - spacing * i, start.z * spread);
      strands.push({ from: i > 1 ? nodes.length - 1 : root, to: nodes.length, stiffness: 2 });
      nodes.push({ position: position.add(top), mass: 2e-5 });
    }
    return nodes.length - count;
  };
  for (let i = 0; i < SECTORS; i++)
    hang(onBell(RINGS, i), TENTACLE_NODES, 0.013 + 0.003 * (i % 3), 0.04);
  const tentacles = strands.slice();
  const frill = (along: number, around: number) =>
    0.011 *
    Math.sin(Math.PI * along ** 0.6) *
    (1 + 0.55 * Math.sin(60 * along + 6 * Math.PI * around));
  const armSkin = glowing('color = color.bgg * vec3(0.75, 0.5, 0.65);');
  const arms = [2, 10, 18, 26].map((sector) =>
    createSkin(hang(onBell(1, sector), ARM_NODES, 0.017, 0.7), ARM_NODES, frill, armSkin),
  );
  const rods = [...bell, ...strands];
  const network = world.addRodNetwork({
    nodes,
    rods,
    triangles,
    medium: media.seaWater,
    radius: 3e-4,
    stiffness: 15,
    lengthwiseDrag: 0.5,
  });

  const positions = createPositions(nodes.length);
  const uvs = nodes.flatMap((_, i) => {
    const { x, z } = (open[i] ?? top)
      .clone()
      .setY(0)
      .setLength(Math.ceil(i / SECTORS) / RINGS);
    return [x, z];
  });
  const dome = new Mesh(new BufferGeometry().setIndex(triangles.flat()), glowing(BELL_PATTERN));
  dome.geometry.setAttribute('position', positions);
  dome.geometry.setAttribute('uv', new BufferAttribute(new Float32Array(uvs), 2));
  dome.frustumCulled = false;

  const draw = () => {
    network.readPositions(positions.array as Float32Array);
    positions.needsUpdate = true;
    dome.geometry.computeVertexNormals();
    for (const arm of arms) arm.wrap(positions.array);
  };
  const restLengths = network.readRestLengths();
  const lengthsIn = (shape: Vector3[]) =>
    bell.map(({ from, to }) => shape[from]?.distanceTo(shape[to] as Vector3) ?? 0);
  const [relaxed, tight] = [lengthsIn(open), lengthsIn(closed)];
  const beat = () => {
    const phase = (world.time / BEAT) % 1;
    const effort =
      MathUtils.smoothstep(phase, 0, CLOSING) - MathUtils.smoothstep(phase, CLOSING, 1);
    restLengths.set(relaxed.map((length, i) => MathUtils.lerp(length, tight[i] ?? 0, effort)));
    network.setRestLengths(restLengths);
  };
  const body = new Group().add(
    dome,
    createLines(positions, tentacles, 0.22),
    ...arms.map(({ mesh }) => mesh),
  );
  return { network, body, bones: createLines(positions, rods, 0.25), draw, beat };
}
