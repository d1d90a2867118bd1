import { FluidWorld, ml, RevolvedVessel } from 'decant';
import { FluidWorld as LiteWorld } from 'decant/lite';

/** Upturns one glass over another, and reports what the world did. It never disposes the world. */
export async function pour(options, edition = FluidWorld) {
  const world = await edition.create(options);
  const shape = new RevolvedVessel([
    { x: 0.03, y: 0 },
    { x: 0.03, y: 0.1 },
  ]);
  const upturned = { position: { x: 0, y: 0.25, z: 0 }, rotation: { x: 0, y: 0, z: 1, w: 0 } };
  world.addBody({ shape, volume: ml(100), ...upturned });
  const glass = world.addBody({ shape });
  // Enough moving bodies for the threads to have work.
  for (let z = 1; z <= 40; z++) {
    world.addBody({ shape, volume: ml(100), position: { x: 0, y: 0, z } }).place({ x: 1, y: 0, z });
  }
  world.run(2);
  return { threads: world.threads, milliliters: Math.round(glass.volume / ml(1)) };
}

export const pourLite = () => pour({}, LiteWorld);
