import { Object3D, Scene, SplineCurve, Vector2 } from 'three';
import { at, ease, profile, table, tipped, tippedAbout } from '../support/shapes.js';

const smooth = (count, ...pairs) =>
  new SplineCurve(pairs.map(([x, y]) => new Vector2(x, y))).getPoints(count - 1);

// As an artist would draw them: curves of 64 and 32 points.
const bottle = smooth(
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
const goblet = smooth(32, [0, 0.01], [0.03, 0.02], [0.045, 0.06], [0.038, 0.12]);
const tumbler = profile([0, 0], [0.03, 0], [0.036, 0.1]);

async function stage({ decant, three }, threads) {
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

const onShelf = (i) => at(0.1 * (i % 10), 0, 0.1 * Math.floor(i / 10));

/** Each `open` returns the world, one frame of the scene, and a check that it did what it says. */
export const scenes = [
  {
    name: 'bottle-to-glass pour, with geometry',
    target: 0.3,
    async open(build, threads) {
      const { world, view, add } = await stage(build, threads);
      const [source, glass] = [add(bottle, 400, at(-0.2, 0)), add(goblet, 0, at(0, 0))];
      const frame = () => {
        const degrees = 82 + 9 * ease(world.time / 5);
        const [position, rotation] = tippedAbout(at(-0.025, 0.17), { x: 0.011, y: 0.24 }, degrees);
        source.object.position.copy(position);
        source.object.quaternion.copy(rotation);
        view.update(1 / 60);
      };
      return { world, frame, holds: () => world.jets[0].inFlight > 0 && glass.body.volume > 0 };
    },
  },
  {
    name: '100 resting vessels, bound and drawn',
    target: 0.1,
    async open(build, threads) {
      const { world, view, add } = await stage(build, threads);
      for (let i = 0; i < 100; i++) add(goblet, 150, onShelf(i));
      const frame = () => view.update(1 / 60);
      return { world, frame, holds: () => world.bodies.every((body) => body.sleeping) };
    },
  },
  {
    name: 'a glass overflowing all round, with geometry',
    async open(build, threads) {
      const { world, view, add } = await stage(build, threads);
      const { body } = add(tumbler, 345, at(0, 0));
      const frame = () => {
        body.add({ volume: 5e-7 });
        view.update(1 / 60);
      };
      return { world, frame, holds: () => world.accounts.inPuddles > 0 };
    },
  },
  {
    name: '200 rocking vessels, simulation alone',
    async open(build, threads) {
      const { world, add } = await stage(build, threads);
      const bodies = Array.from({ length: 200 }, (_, i) => add(goblet, 150, onShelf(i)).body);
      const frame = () => {
        const rotation = tipped(20 * Math.sin(2 * world.time));
        for (const [i, body] of bodies.entries()) body.place(onShelf(i), rotation);
        world.advance(1 / 60);
      };
      return { world, frame, holds: () => !bodies.some((body) => body.sleeping) };
    },
  },
];
