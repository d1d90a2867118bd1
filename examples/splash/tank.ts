import type { FloorPlane, Solid } from 'decant';
import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  EdgesGeometry,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshStandardMaterial,
  SphereGeometry,
} from 'three';

/** The tank's inside, m. It stands on the origin. */
export const tank = { length: 3, height: 1.25, width: 0.96 };

export const tankWalls: FloorPlane[] = [
  { normal: { x: 0, y: 1, z: 0 }, offset: 0 },
  ...[1, -1].flatMap((side) => [
    { normal: { x: side, y: 0, z: 0 }, offset: -tank.length / 2 },
    { normal: { x: 0, y: 0, z: side }, offset: -tank.width / 2 },
  ]),
];

/** A tiled bed and the edges of the panes, in metres. */
export function createTank(): Mesh {
  const { length, height, width } = tank;
  const bed = new Mesh(
    new BoxGeometry(length + 0.08, 0.04, width + 0.08).translate(0, -0.02, 0),
    new MeshStandardMaterial({ color: 0xf3f0ea, roughness: 0.7 }),
  );
  bed.receiveShadow = true;
  const panes = new BoxGeometry(length, height, width).translate(0, height / 2, 0);
  const edge = new LineBasicMaterial({ color: 0x8fa3a3 });
  return bed.add(new LineSegments(new EdgesGeometry(panes), edge));
}

function geometryOf(shape: Solid): BufferGeometry {
  if (shape.type === 'sphere') return new SphereGeometry(shape.radius, 48, 32);
  if (shape.type === 'capsule') return new CapsuleGeometry(shape.radius, shape.length, 12, 32);
  return new BoxGeometry(shape.size.x, shape.size.y, shape.size.z);
}

export function createSolid(shape: Solid, color: number): Mesh {
  const solid = new Mesh(geometryOf(shape), new MeshStandardMaterial({ color, roughness: 0.45 }));
  solid.castShadow = solid.receiveShadow = true;
  return solid;
}
