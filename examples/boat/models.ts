import {
  BoxGeometry,
  type BufferGeometry,
  CatmullRomCurve3,
  CylinderGeometry,
  DoubleSide,
  Group,
  Mesh,
  MeshStandardMaterial,
  SphereGeometry,
  TorusGeometry,
  TubeGeometry,
  Vector3,
} from 'three';
import { ParametricGeometry } from 'three/addons/geometries/ParametricGeometry.js';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';

const paint = (color: number, roughness = 0.45) =>
  new MeshStandardMaterial({ color, roughness, side: DoubleSide });
const [white, red, navy] = [paint(0xf1eee6), paint(0xb3261a), paint(0x14304f)];
const [wood, black, pane] = [paint(0x9a6b3c, 0.8), paint(0x17181a, 0.7), paint(0x0b151c, 0.05)];

function part(geometry: BufferGeometry, material: MeshStandardMaterial, x = 0, y = 0, z = 0) {
  const mesh = new Mesh(geometry, material);
  mesh.castShadow = mesh.receiveShadow = true;
  mesh.position.set(x, y, z);
  return mesh;
}

const line = (points: Vector3[], radius: number, material: MeshStandardMaterial) =>
  part(new TubeGeometry(new CatmullRomCurve3(points), 4 * points.length, radius, 6), material);

/** A point of the planking: `along` from stern to bow, and `up` from keel to rail, both 0 to 1. */
function planking(along: number, up: number, side: number, target = new Vector3()): Vector3 {
  const sheer = 0.8 + 2 * Math.max(along - 0.3, 0) ** 2 * 0.7;
  const beam =
    1.25 * (1 - Math.max(2 * along - 1, 0) ** 2.6) * (1 - 0.9 * Math.max(0.4 - along, 0) ** 1.5);
  const fullness = up ** (0.25 + 0.5 * along ** 3);
  return target.set(
    -3.3 + along * (6.2 + 1.1 * up),
    -0.7 + (sheer + 0.7) * up,
    side * beam * fullness,
  );
}

function createHull(): Mesh[] {
  const surface = (
    point: (u: number, v: number, target: Vector3) => void,
    with_: MeshStandardMaterial,
  ) => part(new ParametricGeometry(point, 40, 8), with_);
  const strakes = [
    [0, 0.44, red],
    [0.44, 0.48, white],
    [0.48, 0.84, navy],
    [0.84, 1, white],
  ] as const;
  const edge = (up: number, side: number) =>
    Array.from({ length: 21 }, (_, i) => planking(i / 20, up, side));
  return [
    ...strakes.flatMap(([low, high, color]) => [
      ...[-1, 1].map((side) =>
        surface((u, v, to) => planking(u, low + (high - low) * v, side, to), color),
      ),
      surface((u, v, to) => planking(0, low + (high - low) * v, 2 * u - 1, to), color),
    ]),
    surface((u, v, to) => planking(u, 0.86, 2 * v - 1, to), wood),
    ...[-1, 1].flatMap((side) => [
      line(edge(1, side), 0.05, wood),
      line(edge(0.84, side), 0.03, black),
    ]),
    ...[-1, 1].flatMap((side) =>
      [0.2, 0.38, 0.56].map((along) => {
        const { x, y, z } = planking(along, 0.74, 1.06 * side);
        return part(new TorusGeometry(0.16, 0.065, 8, 20), black, x, y, z);
      }),
    ),
  ];
}

/** A 7 m fishing boat that points along +x, about the centre of its box of probes. */
export function createBoat(): Group {
  const masthead = new Vector3(-0.3, 4.1, 0);
  const stays = [planking(1, 1, 0), planking(0, 1, 1), planking(0, 1, -1)];
  return new Group().add(
    ...createHull(),
    part(new RoundedBoxGeometry(1.6, 1.7, 1.4, 3, 0.08), white, 0.6, 1.4),
    part(new RoundedBoxGeometry(1.95, 0.1, 1.65, 3, 0.04), red, 0.62, 2.28),
    part(new RoundedBoxGeometry(1.2, 0.5, 1, 3, 0.08), white, 1.9, 1.05),
    ...[0.15, 0.6, 1.05].map((x) => part(new BoxGeometry(0.36, 0.45, 1.41), pane, x, 1.85)),
    ...[-0.42, 0, 0.42].map((z) => part(new BoxGeometry(1.61, 0.45, 0.35), pane, 0.6, 1.85, z)),
    part(new TorusGeometry(0.2, 0.055, 8, 24), paint(0xf06414), 0.55, 1.2, 0.74),
    part(new CylinderGeometry(0.035, 0.06, 3.5), wood, -0.3, 2.35),
    part(new CylinderGeometry(0.08, 0.08, 0.6), black, 0.15, 2.6, -0.35),
    part(new CylinderGeometry(0.22, 0.25, 0.16), white, 0.9, 2.42),
    part(new BoxGeometry(1.1, 0.3, 1), paint(0x3c6f6a), -1.6, 0.72),
    line([new Vector3(-0.3, 1.5, 0), new Vector3(-2.6, 2.5, 0)], 0.035, wood),
    ...[...stays, new Vector3(-2.6, 2.5, 0)].map((foot) => line([masthead, foot], 0.008, black)),
  );
}

export function createBuoy(): Group {
  const legs = [0, 1, 2, 3].map((i) =>
    new Vector3().setFromCylindricalCoords(0.42, (i * Math.PI) / 2, 0.3),
  );
  return new Group().add(
    part(new CylinderGeometry(0.62, 0.62, 0.6, 32), red),
    ...legs.map((foot) => line([foot, new Vector3(0.3 * foot.x, 1.6, 0.3 * foot.z)], 0.03, red)),
    part(new CylinderGeometry(0.17, 0.26, 0.4, 16), white, 0, 1.3),
    part(new SphereGeometry(0.13), red, 0, 1.7),
  );
}

export function createCrate({ x, y, z }: Vector3): Group {
  const battens = [-0.4, 0.4].map((at) =>
    part(new BoxGeometry(0.08, y + 0.03, z + 0.03), black, at * x),
  );
  return new Group().add(part(new BoxGeometry(x, y, z), wood), ...battens);
}
