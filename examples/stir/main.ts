import { type FloatingBody, FluidWorld, media, ml } from 'decant';
import { createGlassware, FluidView } from 'decant/three';
import { MathUtils, Vector3 } from 'three';
import { BAR } from '../shared/bar.js';
import { createSpoon } from '../shared/bar-spoon.js';
import { animate } from '../shared/loop.js';
import { createStudio } from '../shared/studio.js';
import { garnishes } from './props.js';
import { addSounds } from './sounds.js';

/** The spoon goes round inside the wall, at two turns a second. */
const STIR = { radius: 0.021, rate: 4 * Math.PI, tip: 0.024 };
const MOST_GARNISHES = 4;
const spritz = { ...media.water, name: 'spritz', color: 0xf7a23c, colorDepth: 0.07, fizz: 0.3 };

const element = (id: string) => document.getElementById(id) as HTMLInputElement;
const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const { renderer, scene, camera } = createStudio(canvas, new Vector3(0, 0.065, 0), 0.16, 0.2, {
  ...BAR,
  eye: new Vector3(0, 0.27, 0.7),
});

const world = await FluidWorld.create({ floor: [{ normal: { x: 0, y: 1, z: 0 }, offset: 0 }] });
const view = new FluidView(world, { quality: 'traced' });
const [tumbler, spoon] = [createGlassware('tumbler'), createSpoon()];
scene.add(view, tumbler, spoon);
const glass = view.addVessel(tumbler);
addSounds(world, element('sound'));

/** The back of its bowl leads, and its handle leans in to where the fingers would be. */
function holdSpoon(angle: number): void {
  spoon.position.set(STIR.radius, STIR.tip, 0).applyAxisAngle(scene.up, angle);
  spoon.rotation.set(0, angle, -0.09, 'YXZ');
}
holdSpoon(0);
view.addCollider(spoon);

const dropped: FloatingBody[] = [];
function takeOut(count: number): void {
  for (const float of dropped.splice(0, count)) {
    view.objectOf(float)?.removeFromParent();
    world.remove(float);
  }
}

function drop({ model, density }: (typeof garnishes)[keyof typeof garnishes]): void {
  takeOut(dropped.length + 1 - MOST_GARNISHES);
  const object = model.clone();
  object.position.set(0, 0.17, 0);
  object.rotation.set(1.1, world.time, 0);
  scene.add(object);
  dropped.push(view.addFloatingBody(object, { density }));
}

for (const [name, garnish] of Object.entries(garnishes)) {
  const button = Object.assign(document.createElement('button'), { textContent: name });
  button.addEventListener('click', () => drop(garnish));
  element('garnishes').append(button);
}

function startAgain(): void {
  takeOut(dropped.length);
  for (const thing of [...world.floatingBodies, ...world.puddles]) world.remove(thing);
  world.removeDrops();
  glass.setContents([{ medium: spritz, volume: ml(185) }]);
  view.update(0);
  view.addIce(glass, { count: 2, size: 0.02 });
  drop(garnishes.Olive);
}
element('again').addEventListener('click', startAgain);
startAgain();

// Dragging across the width of the picture takes the spoon round six times.
let [angle, aim] = [0, 0];
canvas.style.touchAction = 'none';
canvas.addEventListener('pointermove', ({ buttons, movementX }) => {
  if (!buttons) return;
  element('stirring').checked = false;
  aim += (12 * Math.PI * movementX) / canvas.clientWidth;
});

animate(renderer, scene, camera, (elapsed) => {
  const dt = Math.min(elapsed, 1 / 30);
  if (element('stirring').checked) aim += STIR.rate * dt;
  const most = 1.5 * STIR.rate * dt;
  angle += MathUtils.clamp(MathUtils.damp(angle, aim, 8, dt) - angle, -most, most);
  holdSpoon(angle);
  view.update(dt);
});
