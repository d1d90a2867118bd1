import { Group, Mesh, SplineCurve, TorusGeometry, Vector2 } from 'three';
import { lathe, walled } from '../../support/meshes.js';
import { hasModels, loadModel } from '../../support/models.js';
import { at, ease, tippedAbout } from '../../support/shapes.js';
import { bottle, goblet, stage } from '../stage.js';

/** A double-walled mug with a handle that passes into its wall. */
function mug(points, sides, handleSides) {
  const wall = [0, 0, 0.034, 0.004, 0.04, 0.05, 0.042, 0.1];
  const curve = new SplineCurve([0, 2, 4, 6].map((i) => new Vector2().fromArray(wall, i)));
  const handle = new TorusGeometry(0.028, 0.004, handleSides, 2 * handleSides, Math.PI);
  return new Group().add(
    new Mesh(lathe(walled(curve.getPoints(points), 0.005), sides)),
    new Mesh(handle.rotateZ(-Math.PI / 2).translate(0.044, 0.055, 0)),
  );
}

/** Each frame adds the model at a new scale, unless it is `shared`, so that nothing is recalled. */
function preparing(name, model, { shared, ...limits }) {
  return {
    name,
    warmUp: 1,
    frames: 3,
    ...limits,
    async open(build, threads) {
      const { world, view } = await stage(build, threads);
      const object = await model();
      let body;
      const frame = () => {
        const copy = object.clone();
        if (!shared) copy.scale.multiplyScalar(1 + 0.01 * world.bodies.length);
        body = view.addVessel(copy, { capacity: 3.5e-4 });
      };
      return { world, frame, holds: () => Math.abs(body.capacity / 3.5e-4 - 1) < 1e-6 };
    },
  };
}

const TURNS = 500;

/**
 * Each frame is one turn of the event loop, while the model is added asynchronously over and over.
 * So the slowest, which may be the one with the call itself, is the longest that a page would wait.
 */
function inSlices(name, model, options, limits) {
  return {
    name,
    warmUp: 0,
    frames: TURNS,
    rounds: 3,
    ...limits,
    async open({ decant, three }, threads) {
      const world = await decant.FluidWorld.create({ threads });
      const view = new three.FluidView(world, options);
      const object = model();
      const material = three.createGlassMaterial();
      object.traverse((node) => node.isMesh && Object.assign(node, { material }));
      let [frames, isPending] = [0, false];
      const add = async () => {
        isPending = true;
        const copy = object.clone();
        copy.scale.multiplyScalar(1 + 0.01 * world.bodies.length);
        await view.addVesselAsync(copy);
        isPending = false;
      };
      const frame = () => {
        // The last is dropped as the world is disposed. Any other failure leaves it with no body.
        if (!isPending) add().catch(() => undefined);
        return new Promise(setImmediate);
      };
      return { world, frame, holds: () => ++frames < TURNS || world.bodies.length > 0 };
    },
  };
}

const denseMug = () => (hasModels ? loadModel('dense_mug.gltf') : mug(100, 256, 56));

export const scenes = [
  preparing('model: preparing 2,000 triangles', () => mug(11, 36, 8), { target: 70 }),
  preparing('model: preparing 115,000 triangles', denseMug, { target: 150, rounds: 3 }),
  preparing('model: a second body of 115,000 triangles', denseMug, {
    shared: true,
    target: 8,
    rounds: 3,
  }),
  inSlices('model: a slice of 500,000 triangles', () => mug(230, 512, 80), {}, { slowest: 25 }),
  inSlices(
    'model: a slice of a traced glass mug',
    () => mug(40, 128, 24),
    { quality: 'traced' },
    { slowest: 25 },
  ),
  {
    name: 'model: a pour between meshes, with geometry',
    versus: ['bottle-to-glass pour, with geometry', 2],
    async open(build, threads) {
      const { world, view } = await stage(build, threads);
      const [source, glass] = [bottle, goblet].map((inside) => new Mesh(lathe(walled(inside), 32)));
      source.position.x = -0.2;
      view.addVessel(source, { volume: 4e-4 });
      const target = view.addVessel(glass);
      const frame = () => {
        const degrees = 82 + 9 * ease(world.time / 5);
        const [position, rotation] = tippedAbout(at(-0.025, 0.17), { x: 0.011, y: 0.24 }, degrees);
        source.position.copy(position);
        source.quaternion.copy(rotation);
        view.update(1 / 60);
      };
      return { world, frame, holds: () => world.jets[0].inFlight > 0 && target.volume > 0 };
    },
  },
];
