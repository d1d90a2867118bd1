import { media } from 'decant';
import type { FluidView } from 'decant/three';
import { CapsuleGeometry, IcosahedronGeometry, Mesh, MeshStandardMaterial, Vector3 } from 'three';
import { addFlotsam } from './flotsam.js';

const CELL_SIZE = 0.04;
const CELLS = [48, 22, 12] as const;
const DEPTH = 0.2;
const ROD = { type: 'capsule', radius: 0.05, length: 0.7 } as const;

/** The tank's inside, m. It stands on the origin. */
export const size = new Vector3(...CELLS).multiplyScalar(CELL_SIZE);

function createRock(): Mesh {
  const geometry = new IcosahedronGeometry(1, 1);
  const positions = geometry.getAttribute('position');
  const point = new Vector3();
  for (let i = 0; i < positions.count; i++) {
    const { x, y, z } = point.fromBufferAttribute(positions, i);
    const crag = 1 + 0.2 * Math.sin(9 * x + 5 * y + 1) * Math.cos(7 * z - 4 * y) + 0.4 * y ** 8;
    positions.setXYZ(i, crag * (0.2 * x - 0.05 * y), crag * 0.3 * y, crag * 0.16 * z);
  }
  geometry.computeVertexNormals();
  // What lies under the bed is not drawn.
  for (let i = 0; i < positions.count; i++) positions.setY(i, Math.max(positions.getY(i), -0.07));
  const rock = new Mesh(geometry, new MeshStandardMaterial({ color: 0x5e5651, roughness: 0.6 }));
  rock.position.set(0.33, 0.06, -0.02);
  return rock;
}

/** Puts water, a rock, a rod and some flotsam in a view's world. */
export function addSea(view: FluidView) {
  const { world } = view;
  const rock = createRock();
  const rod = new Mesh(
    new CapsuleGeometry(ROD.radius, ROD.length, 8, 24),
    new MeshStandardMaterial({ color: 0xc9964b, roughness: 0.5 }),
  );
  rod.position.set(-0.5, 1.05, 0.05);
  view.add(rock, rod);
  view.unbind(view.addCollider(rock)); // It never moves in the tank.
  const stirrer = world.addCollider({ shape: ROD, position: rod.position });

  const origin = new Vector3(-size.x / 2, 0, -size.z / 2);
  const water = world.addFlipLiquid({
    cells: CELLS,
    cellSize: CELL_SIZE,
    origin,
    step: 1 / 60,
    medium: { ...media.seaWater, color: 0x3aa5c4, colorDepth: 0.22, turbidity: 0.8 },
  });
  water.fillBox({ min: origin, max: { x: size.x, y: DEPTH, z: size.z } });

  const rightDuck = addFlotsam(view, DEPTH);

  /** The grid cannot turn, so gravity turns the other way, and the view turns the picture. */
  const tilt = (angle: number) => {
    view.rotation.z = angle;
    world.gravity = { x: -9.81 * Math.sin(angle), y: -9.81 * Math.cos(angle), z: 0 };
  };
  return { water, rod, stirrer, tilt, rightDuck };
}

/** The tilt that keeps one wave running to and fro, rad. */
export const rockingAt = (time: number) => 0.17 * Math.sin(2.3 * time);
