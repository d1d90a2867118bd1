import {
  DoubleSide,
  Group,
  LatheGeometry,
  MathUtils,
  Mesh,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  Path,
  PlaneGeometry,
  TorusGeometry,
} from 'three';

const inMeters = (millimeters: Path) =>
  millimeters.getPoints(10).map((point) => point.divideScalar(1000));

/** From the axis to the rim. */
export const cupInside = inMeters(new Path().moveTo(0, 12).bezierCurveTo(26, 12, 39, 28, 41, 66));

const cupOutside = inMeters(
  new Path()
    .moveTo(0, 4)
    .lineTo(21, 4)
    .lineTo(21, 10)
    .bezierCurveTo(36, 18, 43, 38, 44, 66)
    .quadraticCurveTo(42.6, 69, 41, 66),
);

const saucer = inMeters(
  new Path()
    .moveTo(36, 0)
    .bezierCurveTo(52, 2, 64, 6, 72, 12)
    .quadraticCurveTo(73, 15, 70, 14)
    .bezierCurveTo(60, 8, 44, 4, 24, 4)
    .lineTo(0, 4),
);

export function createCup(): Group {
  const china = new MeshPhysicalMaterial({ color: 0xf1ece2, roughness: 0.3, clearcoat: 1 });
  const handle = new Mesh(new TorusGeometry(0.015, 0.0036, 16, 48, 4), china);
  handle.position.set(-0.045, 0.042, 0);
  handle.rotation.z = 1.42;
  return new Group().add(
    new Mesh(new LatheGeometry([...cupOutside, ...[...cupInside].reverse()], 96), china),
    new Mesh(new LatheGeometry(saucer, 96), china),
    handle,
  );
}

/** Its bowl is about its origin, and its handle lies along +x. */
export function createSpoon(): Mesh {
  const sheet = new PlaneGeometry(1, 2, 160, 20);
  const positions = sheet.getAttribute('position');
  for (let i = 0; i < positions.count; i++) {
    // Rows crowd towards the two ends, which are round.
    const x = 0.047 + 0.068 * Math.sin(Math.PI * positions.getX(i));
    const across = positions.getY(i);
    const oval = (middle: number, half: number) =>
      Math.sqrt(Math.max(0, 1 - ((x - middle) / half) ** 2));
    const bowl = oval(0, 0.021);
    const neck = x > 0 ? Math.min(0.0022, 0.02 * oval(0.047, 0.068)) : 0;
    const halfWidth = Math.hypot(0.014 * bowl, neck, 0.005 * oval(0.08, 0.035) ** 1.5);
    const hollow = (0.006 * bowl ** 2 - 0.0008 * (1 - bowl)) * (1 - across ** 2);
    const crank = 0.008 * MathUtils.smoothstep(x, 0.018, 0.05);
    positions.setXYZ(i, x, 0.003 + crank - hollow, -across * halfWidth);
  }
  sheet.computeVertexNormals();
  const steel = new MeshStandardMaterial({
    color: 0xe6e6e8,
    metalness: 1,
    roughness: 0.24,
    side: DoubleSide,
  });
  return new Mesh(sheet, steel);
}
