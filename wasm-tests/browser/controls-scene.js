// Runs in a page: a bottle and a glass with controls, on a canvas that is not at the page's corner.
import { FluidWorld, RevolvedVessel } from 'decant';
import { FluidView, PourControls } from 'decant/three';
import * as THREE from 'three';

const camera = new THREE.OrthographicCamera(-0.3, 0.3, 0.5, -0.1, 0.1, 3).translateZ(1);
const heard = [];
let view;
let controls;
let bodies;

/** The canvas is 300 pixels square at (50, 50), so a millimetre is half a pixel. */
export async function lay({ isSeeThrough, hints }) {
  document.body.style.margin = '0';
  document.body.innerHTML = `
    <main style="position: relative; margin: 50px">
      <canvas width="300" height="300" style="display: block"></canvas>
      <button style="position: absolute; left: 60px; top: 230px; width: 30px; height: 20px"></button>
    </main>`;
  const canvas = document.querySelector('canvas');
  if (isSeeThrough) canvas.style.pointerEvents = 'none';
  for (const type of ['pointerdown', 'click']) {
    document.querySelector('main').addEventListener(type, () => heard.push(type));
  }

  const world = await FluidWorld.create({ threads: 1 });
  view = new FluidView(world);
  const scene = new THREE.Scene().add(view);
  const add = (x, radius, height) => {
    const points = [0, height].map((y) => new THREE.Vector2(radius, y));
    const mesh = new THREE.Mesh(new THREE.LatheGeometry(points, 32)).translateX(x);
    mesh.material.side = THREE.DoubleSide;
    scene.add(mesh);
    const body = world.addBody({ shape: new RevolvedVessel(points) });
    view.bind(body, mesh);
    return body;
  };
  bodies = { jug: add(-0.15, 0.04, 0.16), glass: add(0.15, 0.04, 0.1) };
  bodies.jug.fill = 0.6;
  camera.updateMatrixWorld();
  controls = new PourControls(view, camera, canvas, { hints });
  play(0.1);
}

export function play(seconds) {
  for (let frame = 0; frame < 60 * seconds; frame++) view.update(1 / 60);
  const held = Object.keys(bodies).find((name) => bodies[name] === controls.body);
  return { held: held ?? null, poured: bodies.glass.volume, heard };
}

export function dispose() {
  controls.dispose();
}
