import { FluidWorld, type Medium, media, ml } from 'decant';
import { createGlassware, FluidView, PourControls } from 'decant/three';
import { MathUtils, Vector3 } from 'three';
import { BAR } from '../shared/bar.js';
import { createMeter } from '../shared/navigation.js';
import { createStudio } from '../shared/studio.js';

const MEASURE = ml(50);
const { whisky, wine, cola, beer, juice, water } = media;
const drinks = { Whisky: whisky, Wine: wine, Cola: cola, Beer: beer, Juice: juice, Water: water };

const element = <Type extends HTMLElement>(id: string) => document.getElementById(id) as Type;
const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const { renderer, scene, camera } = createStudio(
  canvas,
  new Vector3(-0.035, 0.115, 0),
  0.38,
  0.32,
  BAR,
);

const world = await FluidWorld.create({ floor: [{ normal: { x: 0, y: 1, z: 0 }, offset: 0 }] });
const view = new FluidView(world, { quality: 'traced' });
scene.add(view);
const controls = new PourControls(view, camera, canvas);

const bottleMesh = createGlassware('whisky-bottle').translateX(-0.11);
// It is turned so that one of its cubes lies under the stream.
const glassMesh = createGlassware('tumbler').translateX(0.085).rotateY(2);
scene.add(bottleMesh, glassMesh);
const [bottle, glass] = [view.addVessel(bottleMesh), view.addVessel(glassMesh)];
view.addIce(glass, { count: 3, size: 0.028 });

/** Why a measure cannot be poured now, and what to do about it. It is empty if one can. */
function findObstacle(): string {
  if (controls.body) return 'Put down what you are holding to pour a measure.';
  if (bottle.pour) return 'Pouring…';
  if (glass.volume + MEASURE >= 0.7 * glass.capacity)
    return 'The glass is full. Choose a drink to start again.';
  if (bottle.volume <= MEASURE + ml(1))
    return 'The bottle is nearly empty. Choose a drink to refill it.';
  return '';
}

function showObstacle(): void {
  const obstacle = findObstacle();
  element<HTMLButtonElement>('measure').disabled = obstacle !== '';
  // A screen reader would say it again each time that it was set.
  if (element('reason').textContent !== obstacle) element('reason').textContent = obstacle;
}

/** A pour may fall a few drops short. The next makes them up, so that the total stays round. */
let shortfall = 0;
async function pourMeasure(): Promise<void> {
  if (findObstacle()) return;
  const pour = bottle.pourInto(glass, { volume: MEASURE + shortfall });
  const { delivered, cancelled } = await pour.finished;
  shortfall = cancelled ? 0 : MathUtils.clamp(pour.volume - delivered, 0, ml(1));
}
element('measure').addEventListener('click', pourMeasure);

function serve(medium: Medium): void {
  bottle.pour?.cancel();
  shortfall = 0;
  for (const spill of [...world.jets, ...world.puddles]) world.remove(spill);
  world.removeDrops();
  for (const body of world.bodies) body.take(body.volume);
  bottle.add({ medium, volume: ml(520) });
}

const buttons = Object.entries(drinks).map(([name, medium]) => {
  const button = Object.assign(document.createElement('button'), { textContent: name });
  button.addEventListener('click', () => {
    for (const each of buttons) each.ariaPressed = String(each === button);
    serve(medium);
  });
  return button;
});
element('drinks').append(...buttons);
buttons[0]?.click();
pourMeasure();

// It renders only while something moves.
const timed = createMeter(element('cost'));
let previous: number | undefined;
function frame(now: number): void {
  timed(() => view.update((now - (previous ?? now)) / 1000));
  previous = now;
  element('glass').textContent = (glass.volume / ml(1)).toFixed(0);
  showObstacle();
  renderer.render(scene, camera);
}
view.addEventListener('wake', () => renderer.setAnimationLoop(frame));
view.addEventListener('sleep', () => {
  renderer.setAnimationLoop(null);
  previous = undefined;
  element('cost').textContent = 'at rest';
});
renderer.setAnimationLoop(frame);
const redraw = () => renderer.render(scene, camera);
addEventListener('resize', redraw);
canvas.addEventListener('webglcontextrestored', redraw);
