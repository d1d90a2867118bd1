import type { Smoke } from 'decant';
import { BufferGeometry, Float32BufferAttribute, LineBasicMaterial, LineSegments } from 'three';

const SPACING = 0.03;
/** An arrow is half its greatest length at this speed, m/s. */
const BRISK = 0.15;
/** A shaft and two barbs, as lines between points along and across the velocity. */
const ARROW = [
  [-0.5, 0],
  [0.5, 0],
  [0.5, 0],
  [0.2, 0.16],
  [0.5, 0],
  [0.2, -0.16],
] as const;

/** Arrows that show the velocity over a sheet of smoke, `width` by `height` metres. */
export function createArrows(smoke: Smoke, width: number, height: number) {
  const points: { x: number; y: number; z: number }[] = [];
  for (let y = SPACING / 2; y < height; y += SPACING) {
    for (let x = SPACING / 2; x < width; x += SPACING) points.push({ x, y, z: 0 });
  }
  const positions = new Float32BufferAttribute(points.length * ARROW.length * 3, 3);
  const object = new LineSegments(
    new BufferGeometry().setAttribute('position', positions),
    new LineBasicMaterial({ color: 0x4fb0e8, transparent: true, opacity: 0.85 }),
  );
  object.frustumCulled = false;

  const update = () => {
    let next = 0;
    for (const point of points) {
      const { x, y } = smoke.velocityAt(point);
      const scale = (1.2 * SPACING) / (BRISK + Math.hypot(x, y));
      for (const [along, across] of ARROW) {
        const [dx, dy] = [along * x - across * y, along * y + across * x];
        positions.setXY(next++, point.x + scale * dx, point.y + scale * dy);
      }
    }
    positions.needsUpdate = true;
  };
  return { object, update };
}
