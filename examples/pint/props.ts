import {
  CatmullRomCurve3,
  CylinderGeometry,
  Group,
  LatheGeometry,
  Mesh,
  MeshStandardMaterial,
  Path,
  TubeGeometry,
  Vector3,
} from 'three';
import { inMeters } from '../shared/outline.js';

/** A beer tap whose column stands behind it on y = 0, with its opening at (0, `height`, 0). */
export function createBeerTap(height: number) {
  const chrome = new MeshStandardMaterial({ color: 0xe8e8ea, metalness: 1, roughness: 0.16 });
  const point = (x: number, y: number) => new Vector3(x, height + y, 0);
  const spout = new CatmullRomCurve3([
    point(0, 0),
    point(0, 0.012),
    point(0.006, 0.03),
    point(0.024, 0.042),
    point(0.06, 0.044),
    point(0.12, 0.044),
  ]);
  const column = new Mesh(new CylinderGeometry(0.019, 0.019, height + 0.07, 48), chrome);
  column.position.set(0.125, (height + 0.07) / 2, 0);
  const valve = new Mesh(new CylinderGeometry(0.008, 0.011, 0.032, 32), chrome);
  valve.position.copy(point(0.04, 0.048));

  const grip = new Path()
    .moveTo(4, 0)
    .bezierCurveTo(4, 30, 11, 50, 10, 72)
    .quadraticCurveTo(9, 80, 0, 80);
  const handle = new Mesh(
    new LatheGeometry(inMeters(grip), 32),
    new MeshStandardMaterial({ color: 0x120d0a, roughness: 0.3 }),
  );
  handle.position.copy(point(0.04, 0.062));
  const object = new Group().add(
    new Mesh(new TubeGeometry(spout, 48, 0.0062, 24), chrome),
    column,
    valve,
    handle,
  );
  return { object, handle };
}
