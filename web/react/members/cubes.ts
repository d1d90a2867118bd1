import { type FloatingBody, FluidError, type LiquidBody } from 'decant';
import type { FluidView, IceOptions } from 'decant/three';

/** kg/m³. */
const ICE_DENSITY = 917;
/** The least that `addIce` takes, m. */
const SMALLEST_SIZE = 0.001;

/** The cubes of `view.addIce` that are in a body. Their meshes are the view's own children. */
export function cubesIn(view: FluidView, body: LiquidBody): FloatingBody[] {
  return view.world.floatingBodies.filter(
    (float) => float.body === body && view.objectOf(float)?.parent === view,
  );
}

export function removeCubes(view: FluidView, cubes: readonly FloatingBody[]): void {
  for (const cube of cubes) if (!cube.removed) view.world.remove(cube);
}

/** Removes some cubes, and gives the options that would add as much ice again. */
export function liftCubes(view: FluidView, cubes: readonly FloatingBody[]): IceOptions[] {
  const kinds = [true, false].map((melts) => cubes.filter((cube) => cube.melts === melts));
  const lifted = kinds.filter((kind) => kind.length > 0).map(describeCubes);
  removeCubes(view, cubes);
  return lifted;
}

function describeCubes(cubes: readonly FloatingBody[]): IceOptions {
  const count = cubes.length;
  const mass = cubes.reduce((sum, cube) => sum + cube.mass, 0);
  const size = Math.max(Math.cbrt(mass / count / ICE_DENSITY), SMALLEST_SIZE);
  const temperatures = cubes.flatMap((cube) => cube.temperature ?? []);
  if (temperatures.length === 0) return { count, size };
  return { count, size, melts: true, temperature: Math.min(...temperatures) };
}

/** As `view.addIce`, but with `otherwise` in place of an error, for cubes that do not fit. */
export function addCubesOr(
  view: FluidView,
  body: LiquidBody,
  options: IceOptions,
  otherwise: () => FloatingBody[],
): FloatingBody[] {
  try {
    return view.addIce(body, options);
  } catch (error) {
    if (!(error instanceof FluidError)) throw error;
    return otherwise();
  }
}

/** Puts lifted cubes in a body: at their own size, or else at one that suits the body. */
export function dropCubes(view: FluidView, body: LiquidBody, lifted: IceOptions): FloatingBody[] {
  return addCubesOr(view, body, lifted, () => view.addIce(body, { ...lifted, size: undefined }));
}
