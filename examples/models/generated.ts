import {
  type BufferGeometry,
  CatmullRomCurve3,
  Group,
  LatheGeometry,
  MathUtils,
  Mesh,
  type Object3D,
  SplineCurve,
  TubeGeometry,
  Vector2,
  Vector3,
} from 'three';
import { toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js';
import { createGlassMaterial } from '../shared/glassware.js';

const millimeters = (...pairs: [number, number][]) =>
  pairs.map(([x, y]) => new Vector2(x, y).divideScalar(1000));

function deform(geometry: BufferGeometry, move: (point: Vector3) => void): BufferGeometry {
  const position = geometry.getAttribute('position');
  const point = new Vector3();
  for (let i = 0; i < position.count; i++) {
    move(point.fromBufferAttribute(position, i));
    position.setXYZ(i, point.x, point.y, point.z);
  }
  // Normals are joined across vertices within a hundredth of a unit.
  return toCreasedNormals(geometry.scale(1000, 1000, 1000), 0.6).scale(0.001, 0.001, 0.001);
}

/** A double wall with a beak, and a handle that is pushed into it. */
export function createJug(): Object3D {
  const side = (...pairs: [number, number][]) =>
    new SplineCurve(millimeters(...pairs)).getPoints(28);
  const outline = [
    ...millimeters([0, 0], [28, 0]),
    ...side([34, 2], [45, 20], [47, 50], [38, 90], [32, 118], [35, 140]),
    ...millimeters([33.8, 141]),
    ...side([32.4, 140], [29.5, 118], [35.5, 90], [44.3, 50], [42, 22], [31, 7]),
    ...millimeters([24, 6], [0, 6]),
  ];
  const body = deform(new LatheGeometry(outline, 96), (point) => {
    const beak = Math.exp(-((Math.atan2(point.z, point.x) / 0.42) ** 2));
    const near = MathUtils.smoothstep(point.y, 0.105, 0.15) ** 1.5;
    point.x += 0.019 * beak * near;
    point.y -= 0.003 * beak * near;
  });
  const bend = millimeters([-34.5, 116], [-52, 126], [-72, 110], [-70, 72], [-48.5, 42]);
  const path = new CatmullRomCurve3(bend.map(({ x, y }) => new Vector3(x, y, 0)));
  const material = createGlassMaterial();
  return new Group().add(
    new Mesh(body, material),
    new Mesh(new TubeGeometry(path, 48, 0.0045, 16), material),
  );
}

/** Eight-sided and twisted, which no profile can describe. */
export function createTwistedGlass(): Object3D {
  const wall = (x0: number, y0: number, x1: number) =>
    Array.from({ length: 25 }, (_, i): [number, number] => [
      x0 + ((x1 - x0) * i) / 24,
      y0 + ((92 - y0) * i) / 24,
    ]);
  const outline = millimeters([0, 0], ...wall(35, 0, 42), ...wall(32, 12, 39.6).reverse(), [0, 12]);
  const up = new Vector3(0, 1, 0);
  const geometry = deform(new LatheGeometry(outline, 8), (point) => {
    point.applyAxisAngle(up, 7 * point.y);
  });
  return new Mesh(geometry, createGlassMaterial());
}
