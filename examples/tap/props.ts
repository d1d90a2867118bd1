import type { Thing } from 'decant';
import { createGlassware, type FluidView } from 'decant/three';
import { BoxGeometry, Mesh, MeshStandardMaterial, SphereGeometry } from 'three';

/** Something to put under the tap: what is drawn, and what the liquid meets. */
export type Prop = (view: FluidView) => { object: Mesh; thing: Thing };

const stone = (color: number) => new MeshStandardMaterial({ color, roughness: 0.7 });

function block(x: number, y: number, z: number, height: number, tilt: number): Prop {
  const object = new Mesh(new BoxGeometry(x, y, z), stone(0x70777c));
  object.position.set(0.015, height, 0);
  object.rotation.z = tilt;
  const { position, quaternion: rotation } = object;
  return ({ world }) => ({
    object,
    thing: world.addCollider({ shape: { type: 'box', size: { x, y, z } }, position, rotation }),
  });
}

function ball(radius: number): Prop {
  const object = new Mesh(new SphereGeometry(radius, 64, 32), stone(0x8a6a55));
  const position = object.position.set(-0.25 * radius, radius, -0.3 * radius);
  return ({ world }) => ({
    object,
    thing: world.addCollider({ shape: { type: 'sphere', radius }, position }),
  });
}

function glass(): Prop {
  const object = createGlassware('tumbler');
  return (view) => ({ object, thing: view.addVessel(object) });
}

export const props = {
  Slab: block(0.13, 0.024, 0.1, 0.012, 0),
  Ramp: block(0.13, 0.006, 0.08, 0.036, -0.52),
  Ball: ball(0.04),
  Glass: glass(),
};
