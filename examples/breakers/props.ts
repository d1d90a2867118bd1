import {
  BoxGeometry,
  CylinderGeometry,
  EdgesGeometry,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshStandardMaterial,
  type Vector3,
} from 'three';

/** A bed of sand and the edges of the panes, round an inside of this size. */
export function createTank({ x, y, z }: Vector3): Mesh {
  const sand = new MeshStandardMaterial({ color: 0xf0e6d0, roughness: 0.9 });
  const bed = new Mesh(new BoxGeometry(x + 0.05, 0.04, z + 0.05).translate(0, -0.02, 0), sand);
  const panes = new EdgesGeometry(new BoxGeometry(x + 0.02, y, z + 0.02).translate(0, y / 2, 0));
  return bed.add(new LineSegments(panes, new LineBasicMaterial({ color: 0x8fa3a3 })));
}

/** A wedge for the tank to rock on. */
export function createPivot(height: number): Mesh {
  const radius = height / 1.5;
  const wedge = new CylinderGeometry(radius, radius, 0.11, 3).rotateX(-Math.PI / 2);
  const steel = new MeshStandardMaterial({ color: 0x565c60, roughness: 0.5, flatShading: true });
  return new Mesh(wedge.translate(0, radius / 2, 0), steel);
}
