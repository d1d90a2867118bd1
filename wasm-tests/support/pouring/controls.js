import { FluidView, PourControls } from 'decant/three';
import { LatheGeometry, Mesh, MeshBasicMaterial, PerspectiveCamera, Scene, Vector3 } from 'three';
import { at, bottle, cylinder, table } from '../shapes.js';
import { addGlass, createWorld } from '../worlds.js';
import { Lathe } from './lathe-gaps.js';

class Canvas extends EventTarget {
  style = {};
  tabIndex = -1;
  getBoundingClientRect = () => ({ left: 0, top: 0, width: 800, height: 800 });
  send(type, fields) {
    const event = new Event(type, { cancelable: true });
    this.dispatchEvent(Object.assign(event, { button: 0, pointerId: 1 }, fields));
    return event;
  }
}

/** A bottle and a glass on a table, before a camera, with controls on a canvas that is no element. */
export async function bar({
  from = bottle,
  to = cylinder(0.04),
  fill = 0.6,
  side = 1,
  units = 1,
} = {}) {
  const world = await createWorld({ floor: table });
  const view = new FluidView(world, { unitsPerMeter: units });
  const scene = new Scene().add(view);
  const lathes = [];
  const add = (points, x) => {
    const mesh = new Mesh(
      new LatheGeometry(points).scale(units, units, units),
      new MeshBasicMaterial(),
    );
    mesh.position.x = x * units;
    scene.add(mesh);
    const body = addGlass(world, {}, points);
    view.bind(body, mesh);
    lathes.push(new Lathe(body, points));
    return body;
  };
  const [source, glass] = [add(from, -0.125 * side), add(to, 0.125 * side)];
  source.add({ volume: fill * source.capacity });
  const camera = new PerspectiveCamera(40, 1, 0.01 * units, 10 * units);
  camera.position.set(0, 0.3 * units, units);
  camera.lookAt(0, 0.1 * units, 0);
  camera.updateMatrixWorld();
  const canvas = new Canvas();
  const controls = new PourControls(view, camera, canvas);

  const play = (seconds, each = () => {}) => {
    for (let frame = 1; frame <= seconds * 60; frame++) {
      each(frame / (seconds * 60));
      view.update(1 / 60);
    }
  };
  const point = (type, meters) => {
    const { x, y } = view.toScene(meters).project(camera);
    return canvas.send(type, { clientX: 400 + 400 * x, clientY: 400 - 400 * y });
  };
  const drag = (x, y, seconds, body = source) => {
    const start = new Vector3().copy(body.position).setY(0.05);
    point('pointerdown', start);
    play(seconds, (share) => point('pointermove', start.clone().lerp(at(x, y), share)));
  };
  play(0.1);
  const press = (key) => canvas.send('keydown', { key });
  return {
    world,
    view,
    camera,
    source,
    glass,
    lathes,
    canvas,
    controls,
    add,
    play,
    point,
    drag,
    press,
  };
}
