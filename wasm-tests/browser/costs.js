// Runs in a page: counts what a renderer does and keeps for a view.
import * as decant from 'decant';
import * as three from 'decant/three';
import { PerspectiveCamera, WebGLRenderer } from 'three';
import { bottle, stage } from '../bench/stage.js';
import { startHeroPour } from '../support/hero.js';
import { at } from '../support/shapes.js';

const renderer = new WebGLRenderer();
renderer.setSize(16, 16);
const camera = new PerspectiveCamera(40, 1, 0.1, 5).translateY(0.1).translateZ(1);

/** The most draw calls for liquid in any frame of a fizzy pour. */
export async function drawCalls() {
  const set = await stage({ decant, three }, 1);
  const { view } = set;
  const scene = view.parent;
  const count = (isShown) => {
    view.visible = isShown;
    renderer.render(scene, camera);
    return renderer.info.render.calls;
  };
  const pour = startHeroPour(set, bottle, decant.media.cola, 50);
  let most = 0;
  while (pour.state !== 'done') {
    for (let frame = 0; frame < 6; frame++) view.update(1 / 30);
    most = Math.max(most, count(true) - count(false));
  }
  view.dispose();
  return most;
}

/** What is kept after 20 vessels have come and gone, and after 500 more. */
export async function memory() {
  const { world, view, add } = await stage({ decant, three }, 1);
  const cycle = (times) => {
    for (let i = 0; i < times; i++) {
      const points = bottle.map(({ x, y }) => ({ x: x * (1 + 1e-4 * world.time), y }));
      const { body, object } = add(
        points.filter((_, k) => k % 9 === 0),
        200,
        at(0, 0),
      );
      view.update(1 / 60);
      renderer.render(view.parent, camera);
      world.remove(body);
      object.removeFromParent();
    }
    view.update(0);
    return { ...renderer.info.memory, heap: view.link.core.drawables().buffer.byteLength };
  };
  return [cycle(20), cycle(500)];
}
