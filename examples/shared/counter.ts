import { FluidWorld } from 'decant';
import { createGlassware, FluidView, type GlasswareName, type VesselOptions } from 'decant/three';
import type { Vector3 } from 'three';
import { BAR } from './bar.js';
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

  function addGlass(name: GlasswareName, x = 0, options: VesselOptions = {}) {
    const object = createGlassware(name).translateX(x);
    studio.scene.add(object);
    return { body: view.addVessel(object, options), object };
  }

  /** Takes away all ice, and whatever has been spilt. */
  function wipeUp(): void {
    for (const thing of [...world.floatingBodies, ...world.puddles]) world.remove(thing);
    world.removeDrops();
  }
  return { ...studio, world, view, addGlass, wipeUp };
}
