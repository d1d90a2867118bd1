import type { FluidView } from 'decant/three';
import {
  BoxGeometry,
  type BufferGeometry,
  ConeGeometry,
  Group,
  Mesh,
  MeshStandardMaterial,
  SphereGeometry,
  Vector3,
} from 'three';

const part = (geometry: BufferGeometry, color: number, roughness = 0.35) =>
  new Mesh(geometry, new MeshStandardMaterial({ color, roughness }));

function createDuck(): { duck: Group; head: Group } {
  const yellow = 0xffc410;
  const head = new Group().add(
    part(new SphereGeometry(0.045, 20, 14), yellow),
    part(new SphereGeometry(0.024, 12, 8).scale(1.2, 0.35, 1).translate(0.045, -0.01, 0), 0xf0600c),
    ...[-1, 1].map((side) =>
      part(new SphereGeometry(0.007, 8, 6).translate(0.028, 0.014, side * 0.029), 0x101010),
    ),
  );
  head.position.set(0.055, 0.075, 0);
  const tail = new ConeGeometry(0.04, 0.07, 12).rotateZ(0.9).translate(-0.095, 0.025, 0);
  head.add(part(tail.translate(-0.055, -0.075, 0), yellow));
  const body = part(new SphereGeometry(1, 24, 16).scale(0.11, 0.05, 0.085), yellow);
  return { duck: new Group().add(body, head), head };
}

/** Sets a rubber duck and a plank afloat. Returns what to call in each frame, with its seconds. */
export function addFlotsam(view: FluidView, level: number): (dt: number) => void {
  const { duck, head } = createDuck();
  const plank = part(new BoxGeometry(0.26, 0.045, 0.11), 0x9a6a3c, 0.8);
  duck.position.set(-0.25, level + 0.06, 0.1);
  plank.position.set(-0.62, level + 0.04, -0.1);
  plank.rotation.y = 0.4;
  view.add(duck, plank);
  view.addFloatingBody(plank, { density: 550 });
  const float = view.addFloatingBody(duck, { density: 300, ignore: head });

  // A floating body is evenly dense, and a rubber duck is weighted. So its weight is moved down.
  return (dt) => {
    const weight = new Vector3().copy(view.world.gravity).multiplyScalar(float.mass * dt);
    const keel = new Vector3(0, -0.08, 0).applyQuaternion(duck.quaternion).add(float.centerOfMass);
    float.applyImpulse(weight, keel);
    float.applyImpulse(weight.negate());
  };
}
