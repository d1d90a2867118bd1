import { FluidWorld } from 'decant';
import { PerspectiveCamera, Vector3, WebGLRenderer } from 'three';
import { animate } from '../shared/loop.js';
import { createDeep } from './deep.js';
import { addEel } from './eel.js';
import { addJellyfish } from './jellyfish.js';

const RANGE = 1.3;

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const showsRods = document.getElementById('rods') as HTMLInputElement;
const speed = document.getElementById('speed') as HTMLOutputElement;
const renderer = new WebGLRenderer({ canvas, antialias: true });
const { scene, time } = createDeep();
const camera = new PerspectiveCamera(32, 1, 0.1, 10);
camera.position.set(0, -0.06, RANGE);

function fit(): void {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
  camera.aspect = canvas.clientWidth / canvas.clientHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', fit);
fit();

const world = await FluidWorld.create();
const jellyfish = addJellyfish(world, new Vector3(0.15, 0.05, 0.15));
const eel = addEel(world, new Vector3(-0.3, -0.22, 0));
for (const { body, bones } of [eel, jellyfish]) scene.add(body, bones);

/** From the middle of the picture, in metres. */
let pointer: Vector3 | undefined;
canvas.addEventListener('pointermove', ({ offsetX, offsetY }) => {
  const metersPerPixel = (2 * RANGE * Math.tan((camera.fov * Math.PI) / 360)) / canvas.clientHeight;
  pointer = new Vector3(offsetX - canvas.clientWidth / 2, canvas.clientHeight / 2 - offsetY, 0);
  pointer.multiplyScalar(metersPerPixel);
});
canvas.addEventListener('pointerleave', () => {
  pointer = undefined;
});

let pace = 0;
animate(renderer, scene, camera, (dt) => {
  const roaming = new Vector3(
    0.3 * Math.cos(0.35 * world.time),
    0.2 * Math.sin(0.35 * world.time),
    0,
  );
  eel.steer(
    camera.position
      .clone()
      .setZ(0)
      .add(pointer ?? roaming),
    dt,
  );
  jellyfish.beat();
  const before = new Vector3().copy(eel.network.centerOfMass);
  world.advance(dt);
  time.value = world.time;

  for (const { body, bones, draw } of [eel, jellyfish]) {
    draw();
    bones.visible = showsRods.checked;
    body.visible = !showsRods.checked;
  }
  const { x, y } = jellyfish.network.centerOfMass;
  camera.position.lerp(new Vector3(x - 0.15, y - 0.08, RANGE), 1 - Math.exp(-0.6 * dt));
  pace += before.distanceTo(eel.network.centerOfMass) - pace * Math.min(dt, 1);
  speed.textContent = (100 * pace).toFixed(0);
});
