import { FluidWorld } from 'decant';
import { FluidView } from 'decant/three';
import { MathUtils, Plane, Raycaster, Vector2, Vector3 } from 'three';
import { animate } from '../shared/loop.js';
import { createStudio } from '../shared/studio.js';
import { createPivot, createTank } from './props.js';
import { addSea, rockingAt, size } from './sea.js';

const PIVOT_HEIGHT = 0.06;
const ROD_SPEED = 2.5;

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const slider = document.getElementById('tilt') as HTMLInputElement;
const rocking = document.getElementById('rocking') as HTMLInputElement;
const { renderer, scene, camera } = createStudio(canvas, new Vector3(0, 0.15, 0), 0.62);
camera.position.y += 0.15;
camera.lookAt(0, 0.15, 0);

// The studio is a table top, so the tank is shown at a quarter of its size.
const world = await FluidWorld.create({ step: 1 / 60 });
const view = new FluidView(world);
view.scale.setScalar(1 / 4);
view.position.y = PIVOT_HEIGHT + 0.01;
view.rotation.y = -0.3;
scene.add(view.add(createTank(size)), createPivot(PIVOT_HEIGHT).rotateY(view.rotation.y));
const { water, rod, stirrer, tilt, rightDuck } = addSea(view);

const rest = rod.position.clone();
const aim = rest.clone();
const lowest = new Vector3(0.12 - size.x / 2, 0.44, rest.z);
const highest = new Vector3(-lowest.x, rest.y, rest.z);
const raycaster = new Raycaster();
function follow({ buttons, offsetX, offsetY }: PointerEvent): void {
  const [x, y] = [offsetX / canvas.clientWidth, offsetY / canvas.clientHeight];
  raycaster.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), camera);
  raycaster.ray.applyMatrix4(view.matrixWorld.clone().invert());
  raycaster.ray.intersectPlane(new Plane(new Vector3(0, 0, 1), -rest.z), aim);
  aim.setY(buttons ? aim.y + 0.3 : rest.y).clamp(lowest, highest);
}
canvas.style.touchAction = 'none';
for (const type of ['pointerdown', 'pointermove', 'pointerup'] as const) {
  canvas.addEventListener(type, follow);
}
slider.addEventListener('input', () => {
  rocking.checked = false;
});

animate(renderer, scene, camera, (elapsed) => {
  // On a slow machine the water slows down, and the frames do not.
  const dt = Math.min(elapsed, water.step);
  if (rocking.checked) slider.valueAsNumber = -MathUtils.radToDeg(rockingAt(world.time));
  tilt(MathUtils.damp(view.rotation.z, -MathUtils.degToRad(slider.valueAsNumber), 20, dt));
  rod.position.add(new Vector3().subVectors(aim, rod.position).clampLength(0, ROD_SPEED * dt));
  stirrer.place(rod.position);
  rightDuck(dt);
  view.update(dt);
  const { stuck, reset } = water.collisions;
  for (const [id, value] of Object.entries({ count: water.count, stuck, reset })) {
    (document.getElementById(id) as HTMLOutputElement).value = String(value);
  }
});
