import {
  CubicBezierCurve3,
  CurvePath,
  CylinderGeometry,
  Group,
  LineCurve3,
  Mesh,
  MeshStandardMaterial,
  TubeGeometry,
  Vector3,
} from 'three';

const PIPE_RADIUS = 0.0065;
const NOZZLE_LENGTH = 0.016;
/** From the nozzle across to the pillar, m. */
const REACH = 0.12;

/** A swan-necked laboratory tap that stands on y = 0, with its opening at (0, `height`, 0). */
export function createFaucet(height: number, bore: number) {
  const chrome = new MeshStandardMaterial({ color: 0xe8e8ea, metalness: 1, roughness: 0.12 });
  const turned = (top: number, bottom: number, length: number, x: number, y: number) => {
    const part = new Mesh(new CylinderGeometry(top, bottom, length, 40), chrome);
    part.position.set(x, y + length / 2, 0);
    return part;
  };

  const shoulder = height + NOZZLE_LENGTH;
  const point = (x: number, y: number) => new Vector3(x, y, 0);
  const crown = shoulder + 0.6 * REACH;
  const path = new CurvePath<Vector3>();
  path.add(new LineCurve3(point(-REACH, 0), point(-REACH, shoulder)));
  path.add(
    new CubicBezierCurve3(
      point(-REACH, shoulder),
      point(-REACH, crown),
      point(0, crown),
      point(0, shoulder),
    ),
  );

  const lever = new Group().add(turned(0.0022, 0.003, 0.05, 0, 0));
  lever.position.set(-REACH, 0.035, 0.018);
  const hub = turned(0.007, 0.007, 0.024, 0, 0).rotateX(Math.PI / 2);
  hub.position.set(-REACH, 0.035, 0.012);
  const object = new Group().add(
    new Mesh(new TubeGeometry(path, 160, PIPE_RADIUS, 24), chrome),
    turned(PIPE_RADIUS + 0.0005, bore / 2 + 0.0003, NOZZLE_LENGTH, 0, height),
    turned(0.011, 0.011, 0.055, -REACH, 0),
    turned(0.016, 0.019, 0.005, -REACH, 0),
    hub,
    lever,
  );
  /** Turns the lever, from 0 for shut to 1 for open. */
  const open = (share: number) => lever.rotation.set(0, 0, 0.3 + 1.2 * share);
  return { object, open };
}
