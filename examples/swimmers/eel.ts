import { type FluidWorld, media, type RodOptions } from 'decant';
import { Group, MathUtils, Mesh, MeshStandardMaterial, SphereGeometry, Vector3 } from 'three';
import { createLines, createPositions, createSkin } from './skin.js';

const JOINTS = 24;
const SPACING = 0.022;
const BEATS_A_SECOND = 1.3;
const WAVES_ON_BODY = 1.5;

/** A head, a long trunk, and a tail that thins to nothing; with a low fin along the back. */
function girth(along: number, around: number): number {
  const head = Math.sqrt(1 - Math.max(1 - along / 0.075, 0) ** 1.6);
  const trunk =
    0.0135 * head * (1 - along ** 2.6) * (1 + 0.12 * Math.exp(-(((along - 0.1) / 0.04) ** 2)));
  return trunk + (around === 0.5 ? 0.006 * MathUtils.smoothstep(along, 0.25, 0.4) : 0);
}

function mottled(): MeshStandardMaterial {
  const material = new MeshStandardMaterial({ roughness: 0.32 });
  material.defines = { ...material.defines, USE_UV: '' };
  material.onBeforeCompile = (shader) => {
    shader.fragmentShader = shader.fragmentShader.replace(
      '#include <color_fragment>',
      `vec2 at = vUv * vec2(38.0, 210.0);
      float spots = sin(at.x + 2.0 * sin(0.7 * at.y)) * sin(at.y + 2.0 * sin(1.3 * at.x));
      vec3 back = mix(vec3(0.05, 0.055, 0.02), vec3(0.25, 0.22, 0.07), smoothstep(0.0, 0.7, spots));
      diffuseColor.rgb = mix(back, vec3(0.55, 0.48, 0.22), smoothstep(0.13, 0.3, abs(vUv.x - 0.5)));`,
    );
  };
  return material;
}

/** A flat spine, head first. A lever stands on each of its rods, and muscles join the levers. */
export function addEel(world: FluidWorld, head: Vector3) {
  const at = (i: number, y: number) => new Vector3(-SPACING * i, y, 0).add(head);
  const spine = Array.from({ length: JOINTS + 1 }, (_, i) => at(i, 0));
  const levers = Array.from({ length: JOINTS }, (_, i) => at(i + 0.5, SPACING));
  const lever = (i: number) => spine.length + i;
  const muscles: RodOptions[] = levers.slice(1).map((_, i) => ({
    from: lever(i),
    to: lever(i + 1),
    drag: 0,
    muscle: {
      amplitude: 0.12 + (0.26 * i) / JOINTS,
      frequency: BEATS_A_SECOND,
      phase: (-2 * Math.PI * WAVES_ON_BODY * i) / JOINTS,
    },
  }));
  const bones: RodOptions[] = levers.flatMap((_, i) => [
    // Fins make it deeper than it is wide, and so it grips the water better than a round rod.
    { from: i, to: i + 1, drag: 6 },
    { from: i, to: lever(i), drag: 0 },
    { from: i + 1, to: lever(i), drag: 0 },
  ]);
  const rods = [...muscles, ...bones];
  const network = world.addRodNetwork({
    nodes: [...spine, ...levers],
    rods,
    medium: media.seaWater,
    dimensions: 2,
    radius: 0.006,
    stiffness: 2000,
    lengthwiseDrag: 0.2,
  });

  const positions = createPositions(network.nodeCount);
  const skin = createSkin(0, spine.length, girth, mottled());
  const eyeball = new MeshStandardMaterial({ color: 0x050505, roughness: 0.1 });
  const eyes = [-1, 1].map((side) => ({
    side,
    mesh: new Mesh(new SphereGeometry(0.0022), eyeball),
  }));
  const node = (i: number) => new Vector3().fromBufferAttribute(positions, i);
  let bend = 0;

  const draw = () => {
    skin.wrap(network.readPositions(positions.array as Float32Array));
    positions.needsUpdate = true;
    const forward = node(0).sub(node(1)).normalize();
    for (const { side, mesh } of eyes) {
      mesh.position.set(-forward.y * side, forward.x * side, 1).multiplyScalar(0.0064);
      mesh.position.add(node(0)).addScaledVector(forward, -0.017);
    }
  };
  /** It turns by keeping the muscles a little longer or shorter. */
  const steer = (goal: Vector3, dt: number) => {
    const [ahead, toGoal] = [node(0).sub(node(JOINTS / 2)), goal.clone().sub(node(0))];
    const angle = Math.atan2(ahead.x * toGoal.y - ahead.y * toGoal.x, ahead.dot(toGoal));
    bend = MathUtils.damp(bend, MathUtils.clamp(angle, -1, 1), 3, dt);
    for (const i of muscles.keys()) network.setRestLength(i, SPACING * (1 - 0.14 * bend));
  };
  const body = new Group().add(skin.mesh, ...eyes.map(({ mesh }) => mesh));
  return { network, body, bones: createLines(positions, rods, 0.9), draw, steer };
}
