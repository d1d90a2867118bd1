import { Object3D, Scene, SplineCurve, Vector2 } from 'three';
import { at, profile, table } from '../support/shapes.js';

const smooth = (count, ...pairs) =>
  new SplineCurve(pairs.map(([x, y]) => new Vector2(x, y))).getPoints(count - 1);

// As an artist would draw them: curves of 64 and 32 points.
export const bottle = smooth(
  64,
  [0, 0.016],
  [0.024, 0.006],
  [0.033, 0.02],
  [0.033, 0.07],
  [0.033, 0.125],
  [0.022, 0.165],
  [0.011, 0.2],
  [0.011, 0.24],
);
export const goblet = smooth(32, [0, 0.01], [0.03, 0.02], [0.045, 0.06], [0.038, 0.12]);
export const tumbler = profile([0, 0], [0.03, 0], [0.036, 0.1]);

/** A world with a table, and its view. `add` makes a lathe and binds an object to it. */
export async function stage({ decant, three }, threads) {
  const world = await decant.FluidWorld.create({ floor: table, threads });
  if (world.threads !== threads)
    throw new Error(`Asked for ${threads} threads, got ${world.threads}`);
  const view = new three.FluidView(world);
  const scene = new Scene().add(view);
  const add = (points, milliliters, position) => {
    const body = world.addBody({
      shape: new decant.RevolvedVessel(points),
      volume: decant.ml(milliliters),
      position,
    });
    const object = new Object3D();
    object.position.copy(position);
    scene.add(object);
    view.bind(body, object);
    return { body, object };
  };
  return { world, view, add };
}

export const onShelf = (i) => at(0.1 * (i % 10), 0, 0.1 * Math.floor(i / 10));
