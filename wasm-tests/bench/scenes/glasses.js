import { LatheGeometry, Mesh, SplineCurve, Vector2 } from 'three';
import { at, table } from '../../support/shapes.js';
import { goblet, stage } from '../stage.js';

const inMeters = (...millimeters) =>
  Array.from({ length: millimeters.length / 2 }, (_, i) =>
    new Vector2().fromArray(millimeters, 2 * i).divideScalar(1000),
  );

// Outside and inside, from the middle of the foot to the middle of the floor.
const coupe = inMeters(0, 0, 35, 0, 35, 2, 4, 6, 4, 66, 26, 73, 44, 89, 50, 110).concat(
  inMeters(48, 110, 42, 90, 25, 75, 0, 70),
);
const tumbler = new SplineCurve(
  inMeters(0, 0, 35, 0, 45, 50, 40, 100, 37, 100, 42, 50, 32, 5, 0, 5),
);

/** Each frame is the first of a new world, which `furnish` has filled. */
function firstFrame(name, furnish, limits) {
  return {
    name,
    warmUp: 1,
    frames: 5,
    rounds: 3,
    ...limits,
    async open(build, threads) {
      let current;
      const world = { dispose: () => current?.world.dispose() };
      const before = async () => {
        world.dispose();
        current = await stage(build, threads);
        furnish(current, build.decant);
      };
      const holds = () =>
        current.world.bodies.every((body) => current.view.geometryOf(body).drawRange.count > 0);
      return { world, before, frame: () => current.view.update(1 / 60), holds };
    },
  };
}

/** Three storeys, after wine has run into the top for 28 s. */
const tower = (isDrawn) => ({
  name: `a tower of 14 mesh coupes, ${isDrawn ? 'with geometry' : 'simulation alone'}`,
  target: 5,
  warmUp: 0,
  frames: 120,
  rounds: 3,
  async open({ decant, three }, threads) {
    const world = await decant.FluidWorld.create({ floor: table, threads });
    const { attributes, index } = new LatheGeometry(coupe, 48);
    const shape = new decant.MeshVessel({
      positions: attributes.position.array,
      indices: index.array,
    });
    for (let side = 1; side <= 3; side++) {
      for (let i = 0; i < side * side; i++) {
        const [x, z] = [i % side, Math.floor(i / side)].map((n) => (n - (side - 1) / 2) * 0.101);
        world.addBody({ shape, position: at(x, (3 - side) * 0.1102, z) });
      }
    }
    const medium = decant.media.wine;
    world.addTap({ position: at(0, 0.42), diameter: 0.008, flow: decant.ml(80), medium });
    world.run(28);
    const view = isDrawn && new three.FluidView(world);
    const holds = () => world.bodies.every((body) => body.volume > 0);
    return { world, frame: () => (view ? view.update(1 / 60) : world.advance(1 / 60)), holds };
  },
});

export const scenes = [
  tower(false),
  tower(true),
  firstFrame(
    'the first frame after addVessel, of 20,000 triangles',
    ({ view }) => {
      view.addVessel(new Mesh(new LatheGeometry(tumbler.getPoints(100), 100)), { volume: 2e-4 });
    },
    { target: 6 },
  ),
  firstFrame('the first frame of 1,000 resting glasses', ({ world }, decant) => {
    const shape = new decant.RevolvedVessel(goblet);
    for (let i = 0; i < 1000; i++) {
      const position = at(0.1 * (i % 32), 0, 0.1 * Math.floor(i / 32));
      world.addBody({ shape, volume: decant.ml(150), position });
    }
  }),
];
