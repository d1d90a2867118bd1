import { CylinderGeometry, Group, Mesh, MeshStandardMaterial, SphereGeometry } from 'three';

/** A bar spoon that stands on its tip, with its bowl facing along z. */
export function createSpoon(): Group {
  const steel = new MeshStandardMaterial({ color: 0xd8d8dc, metalness: 1, roughness: 0.28 });
  const bowl = new SphereGeometry(1, 20, 14).scale(0.011, 0.017, 0.0012);
  const bowlPoints = bowl.getAttribute('position');
  for (let i = 0; i < bowlPoints.count; i++) {
    const spread = (bowlPoints.getX(i) / 0.011) ** 2 + (bowlPoints.getY(i) / 0.017) ** 2;
    bowlPoints.setZ(i, bowlPoints.getZ(i) + 0.003 * (spread - 1));
  }
  bowl.translate(0, 0.017, 0).computeVertexNormals();

  // The handle is a square bar, twisted.
  const handle = new CylinderGeometry(0.0022, 0.0022, 0.19, 4, 120).toNonIndexed();
  const points = handle.getAttribute('position');
  for (let i = 0; i < points.count; i++) {
    const [x, z, turn] = [points.getX(i), points.getZ(i), 170 * points.getY(i)];
    points.setX(i, x * Math.cos(turn) - z * Math.sin(turn));
    points.setZ(i, x * Math.sin(turn) + z * Math.cos(turn));
  }
  handle.translate(0, 0.127, 0).computeVertexNormals();
  return new Group().add(new Mesh(bowl, steel), new Mesh(handle, steel));
}
