import { FluidWorld } from 'decant';
import { FluidView } from 'decant/three';
import { Color, OrthographicCamera, Scene, Vector3, WebGLRenderer } from 'three';
import { animate } from '../shared/loop.js';
import { createArrows } from './arrows.js';

const CELL_COUNT = 70_000;
const CONFINEMENT = 3;
const BRUSH_RADIUS = 0.012;

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const input = (selector: string) => document.querySelector(selector) as HTMLInputElement;

// The sheet is 1 m high, and has the shape that the window opens with.
const rows = Math.round(Math.sqrt((CELL_COUNT * canvas.clientHeight) / canvas.clientWidth));
const columns = Math.round(CELL_COUNT / rows);
const width = columns / rows;

const world = await FluidWorld.create();
const smoke = world.addSmoke({
  cells: [columns, rows],
  cellSize: 1 / rows,
  walls: { top: 'open', left: 'open', right: 'open' },
  confinement: CONFINEMENT,
  fading: 0.12,
  cooling: 0.3,
  color: 0xf2ece2,
});
const burner = smoke.addSource({
  position: { x: width / 2, y: 0.16, z: 0 },
  radius: 0.025,
  density: 0.05,
  temperature: 330,
});
smoke.paintSolid({ position: { x: width / 2 + 0.01, y: 0.5, z: 0 }, radius: 0.045 });

const view = new FluidView(world);
const arrows = createArrows(smoke, width, 1);
const scene = new Scene().add(view, arrows.object);
scene.background = new Color(0x121315);
const camera = new OrthographicCamera(0, width, 1, 0, -1, 1);
const renderer = new WebGLRenderer({ canvas, antialias: true });

function fit(): void {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
  const half = canvas.clientWidth / canvas.clientHeight / 2;
  Object.assign(camera, { left: width / 2 - half, right: width / 2 + half });
  camera.updateProjectionMatrix();
}
addEventListener('resize', fit);
fit();

function dab(position: Vector3, velocity: Vector3): void {
  const brush = input('[name=brush]:checked').value;
  if (brush === 'wall') smoke.paintSolid({ position, radius: BRUSH_RADIUS });
  else if (brush === 'eraser') smoke.eraseSolid({ position, radius: 3 * BRUSH_RADIUS });
  else
    smoke.puff({ position, velocity, radius: 2 * BRUSH_RADIUS, density: 0.05, temperature: 312 });
}

let last: { point: Vector3; time: number } | undefined;
function paint({ buttons, offsetX, offsetY, timeStamp }: PointerEvent): void {
  const [x, y] = [offsetX / canvas.clientWidth, offsetY / canvas.clientHeight];
  const point = new Vector3(2 * x - 1, 1 - 2 * y, 0).unproject(camera);
  const from = last ?? { point, time: timeStamp };
  last = buttons ? { point, time: timeStamp } : undefined;
  if (!buttons) return;
  const stroke = point.clone().sub(from.point);
  const seconds = Math.max(timeStamp - from.time, 4) / 1000;
  const velocity = stroke
    .clone()
    .divideScalar(2 * seconds)
    .clampLength(0, 1);
  const dabs = 1 + Math.floor((2 * stroke.length()) / BRUSH_RADIUS);
  for (let i = 1; i <= dabs; i++) dab(from.point.clone().lerp(point, i / dabs), velocity);
}
for (const type of ['pointerdown', 'pointermove', 'pointerup'] as const) {
  canvas.addEventListener(type, paint);
}

input('#confinement').addEventListener('change', () => {
  smoke.confinement = input('#confinement').checked ? CONFINEMENT : 0;
});
input('#clear').addEventListener('click', () => {
  smoke.eraseSolid({ position: burner.position, radius: width + 1 });
  smoke.setDensity(0);
  smoke.setTemperature(293.15);
  smoke.setVelocity({ x: 0, y: 0, z: 0 });
});

animate(renderer, scene, camera, (elapsed) => {
  // On a slow machine the smoke slows down, and the frames do not.
  view.update(Math.min(elapsed, smoke.step));
  arrows.object.visible = input('#arrows').checked;
  if (arrows.object.visible) arrows.update();
});
