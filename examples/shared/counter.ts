import { type BodyOptions, FluidWorld, RevolvedVessel } from 'decant';
import { FluidView } from 'decant/three';
import type { Vector3 } from 'three';
import { BAR } from './bar.js';
import { createGlass, type Glassware, wallOf } from './glassware.js';
import { createStudio } from './studio.js';

export const celsius = (degrees: number) => degrees + 273.15;
export const element = (id: string) => document.getElementById(id) as HTMLInputElement;

/** A traced world on the bar's counter, seen from `eye` away with `size` metres in view. */
export async function openCounter(focus: Vector3, size: [number, number], eye: Vector3) {
  const canvas = document.querySelector('canvas') as HTMLCanvasElement;
  const studio = createStudio(canvas, focus, ...size, { ...BAR, eye });
  const world = await FluidWorld.create({ floor: [{ normal: { x: 0, y: 1, z: 0 }, offset: 0 }] });
  const view = new FluidView(world, { quality: 'traced' });
  studio.scene.add(view);

  function addGlass(ware: Glassware, x = 0, options: Partial<BodyOptions> = {}) {
    const object = createGlass(ware);
    object.position.x = x;
    studio.scene.add(object);
    const body = world.addBody({ shape: new RevolvedVessel(wallOf(ware)), ...options });
    view.bind(body, object);
    return { body, object };
  }

  /** Takes away all ice, and whatever has been spilt. */
  function wipeUp(): void {
    for (const thing of [...world.floatingBodies, ...world.puddles]) world.remove(thing);
    world.removeDrops();
  }
  return { ...studio, world, view, addGlass, wipeUp };
}
