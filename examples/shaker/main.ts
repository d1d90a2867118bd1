import { type LiquidBody, ml, type Tap } from 'decant';
import { Box3, type Object3D, Plane, Raycaster, Vector2, Vector3 } from 'three';
import { celsius, element, openCounter } from '../shared/counter.js';
import { animate } from '../shared/loop.js';
import { recipes } from './recipes.js';
import { Shaking } from './shaking.js';

const PLACE = -0.07;
const POURING_FLOW = ml(50);

const { renderer, scene, camera, world, view, addGlass, wipeUp } = await openCounter(
  new Vector3(-0.03, 0.15, 0),
  [0.38, 0.5],
  new Vector3(0, 0.12, 1.1),
);
const { body: shaker, object: mesh } = addGlass('shaker', PLACE, {
  churn: true,
  heatTransfer: 6,
});
const { body: coupe } = addGlass('coupe', 0.095);
const shaking = new Shaking(mesh);
for (const steel of mesh.children) steel.castShadow = true;
// The shaker shows its own cap while it is closed. This one stands on the counter while it is not.
const looseCap = (mesh.getObjectByName('cap') as Object3D).clone();
looseCap.position.set(PLACE - 0.085, -new Box3().setFromObject(looseCap).min.y, 0.06);
scene.add(looseCap);

/** What has yet to be poured in, and the measure that is running. */
let waiting: (typeof recipes)[string] = [];
let measure: { tap: Tap; left: number } | undefined;

function setCap(isOn: boolean): void {
  shaker.closed = element('cap').checked = isOn;
}

function build(): void {
  wipeUp();
  setCap(false);
  for (const body of [shaker, coupe]) body.setContents([]);
  view.update(0);
  view.addIce(shaker, { count: 7, size: 0.026, melts: true, temperature: celsius(-10) });
  waiting = [...(recipes[element('recipe').value] ?? [])];
}

/** Pours in each part in turn, and then puts the cap on. */
function pourParts(dt: number): void {
  if (measure) {
    measure.left -= dt;
    if (measure.left <= 0) measure.tap.flow = 0;
    if (measure.left > -0.35) return;
    world.remove(measure.tap);
    measure = undefined;
    if (waiting.length === 0) setCap(true);
  }
  const [medium, milliliters] = waiting.shift() ?? [];
  if (!medium || !milliliters) return;
  const position = { x: PLACE, y: 0.42, z: 0 };
  const tap = world.addTap({ medium, position, diameter: 0.009, flow: POURING_FLOW });
  measure = { tap, left: ml(milliliters) / POURING_FLOW };
}

const isBusy = () => measure !== undefined || waiting.length > 0 || shaker.pour !== null;

function pointOf({ offsetX, offsetY }: PointerEvent): Vector3 {
  const { clientWidth, clientHeight } = renderer.domElement;
  const rays = new Raycaster();
  rays.setFromCamera(
    new Vector2((2 * offsetX) / clientWidth - 1, 1 - (2 * offsetY) / clientHeight),
    camera,
  );
  return rays.ray.intersectPlane(new Plane(new Vector3(0, 0, 1)), new Vector3()) ?? new Vector3();
}

let grabbed: Vector3 | undefined;
const canvas = renderer.domElement;
canvas.style.touchAction = 'none';
canvas.addEventListener('pointerdown', (event) => {
  if (isBusy()) return;
  canvas.setPointerCapture(event.pointerId);
  grabbed = pointOf(event);
});
canvas.addEventListener('pointermove', (event) => {
  if (grabbed) shaking.drag(pointOf(event).sub(grabbed));
});
canvas.addEventListener('lostpointercapture', () => {
  grabbed = undefined;
  shaking.drag(undefined);
});

// Safari asks the visitor before it tells a page how the phone moves.
const motion = globalThis.DeviceMotionEvent as
  | { requestPermission?(): Promise<string> }
  | undefined;
if (!motion || navigator.maxTouchPoints === 0) element('phone').style.display = 'none';
element('motion').addEventListener('change', async () => {
  if ((await motion?.requestPermission?.()) === 'denied') element('motion').checked = false;
});
addEventListener('devicemotion', ({ acceleration }) => {
  if (acceleration && element('motion').checked && !isBusy()) shaking.feel(acceleration);
});

element('recipe').append(...Object.keys(recipes).map((name) => new Option(name)));
element('recipe').addEventListener('change', build);
element('build').addEventListener('click', build);
element('cap').addEventListener('change', () => setCap(element('cap').checked));
element('shake').addEventListener('click', () => shaking.shakeFor(8));
element('strain').addEventListener('click', () => {
  setCap(false);
  shaker.pourInto(coupe);
});
build();

function describe(body: LiquidBody): string {
  const strength = 100 * (body.layers[0]?.medium.alcohol ?? 0);
  const degrees = (body.temperature - celsius(0)).toFixed(1);
  return `${(1e6 * body.volume).toFixed(0)} ml, ${degrees} °C, ${strength.toFixed(0)} %`;
}

animate(renderer, scene, camera, (elapsed) => {
  const dt = Math.min(elapsed, 1 / 30);
  pourParts(dt);
  shaking.update(dt);
  view.update(dt);
  looseCap.visible = !shaker.closed;

  const isFree = !isBusy() && shaking.isAtRest;
  for (const id of ['recipe', 'build', 'cap', 'shake']) element(id).disabled = !isFree;
  element('strain').disabled = !isFree || shaker.volume < ml(5) || coupe.fill > 0.85;
  element('reading').value = describe(coupe.volume > 0 ? coupe : shaker);
});
