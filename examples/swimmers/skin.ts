import {
  BufferAttribute,
  BufferGeometry,
  CatmullRomCurve3,
  LineBasicMaterial,
  LineSegments,
  type Material,
  Mesh,
  PlaneGeometry,
  Vector3,
} from 'three';

const SIDES = 12;
const TOWARDS_VIEWER = new Vector3(0, 0, 1);

/** The radius of a skin, `along` its spine and `around` it, both from 0 to 1. */
export type Girth = (along: number, around: number) => number;

/** A smooth tube round `count` consecutive nodes. Its uv is (around, along). */
export function createSkin(first: number, count: number, girth: Girth, material: Material) {
  const rings = 4 * count;
  const mesh = new Mesh(new PlaneGeometry(1, 1, SIDES, rings).scale(1, -1, 1), material);
  mesh.frustumCulled = false;
  const spine = new CatmullRomCurve3(Array.from({ length: count }, () => new Vector3()));
  const [center, side, back, out] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
  const [points, normals] = [
    mesh.geometry.getAttribute('position'),
    mesh.geometry.getAttribute('normal'),
  ];

  const wrap = (nodes: ArrayLike<number>) => {
    for (const [i, point] of spine.points.entries()) point.fromArray(nodes, 3 * (first + i));
    for (let ring = 0; ring <= rings; ring++) {
      const along = 1 - ring / rings;
      spine.getPoint(along, center);
      side.crossVectors(spine.getTangent(along, back), TOWARDS_VIEWER).normalize();
      back.cross(side).negate();
      for (let i = 0; i <= SIDES; i++) {
        const [vertex, angle] = [ring * (SIDES + 1) + i, (2 * Math.PI * i) / SIDES];
        out.copy(back).multiplyScalar(-Math.cos(angle)).addScaledVector(side, -Math.sin(angle));
        normals.setXYZ(vertex, out.x, out.y, out.z);
        out.multiplyScalar(girth(along, i / SIDES)).add(center);
        points.setXYZ(vertex, out.x, out.y, out.z);
      }
    }
    points.needsUpdate = normals.needsUpdate = true;
  };
  return { mesh, wrap };
}

/** Rods as lines, between the nodes in `positions`. */
export function createLines(
  positions: BufferAttribute,
  rods: readonly { from: number; to: number }[],
  opacity: number,
) {
  const geometry = new BufferGeometry().setAttribute('position', positions);
  geometry.setIndex(rods.flatMap(({ from, to }) => [from, to]));
  const material = new LineBasicMaterial({ color: 0xbfdcff, transparent: true, opacity });
  const lines = new LineSegments(geometry, material);
  lines.frustumCulled = false;
  return lines;
}

export const createPositions = (nodes: number) =>
  new BufferAttribute(new Float32Array(3 * nodes), 3);
