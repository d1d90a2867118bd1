import { FluidWorld, ml, type PortionOptions } from 'decant';
import { createGlassware, FluidView, type GlasswareName, PourControls } from 'decant/three';
import { Vector3 } from 'three';
import { KITCHEN } from '../shared/kitchen.js';
import { animate } from '../shared/loop.js';
import { createStudio } from '../shared/studio.js';
import { drinks } from './drinks.js';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const { renderer, scene, camera } = createStudio(
  canvas,
  new Vector3(-0.06, 0.155, 0),
  0.5,
  0.48,
  KITCHEN,
);

const world = await FluidWorld.create({ floor: [{ normal: { x: 0, y: 1, z: 0 }, offset: 0 }] });
const view = new FluidView(world, { quality: 'traced' });
scene.add(view);
new PourControls(view, camera, canvas);

function addVessel(name: GlasswareName, x: number) {
  const object = createGlassware(name).translateX(x);
  scene.add(object);
  return view.addVessel(object);
}

const bottle = addVessel('wine-bottle', -0.13);
const glass = addVessel('wine-glass', 0.09);

function serve(portions: PortionOptions[]): void {
  for (const spill of [...world.jets, ...world.puddles]) world.remove(spill);
  world.removeDrops();
  for (const body of world.bodies) body.take(body.volume);
  bottle.add(portions);
}

for (const [name, portions] of Object.entries(drinks)) {
  const button = document.createElement('button');
  button.textContent = name;
  button.addEventListener('click', () => serve(portions));
  document.getElementById('drinks')?.append(button);
}
serve(drinks.Wine);

function show(id: string, volume: number): void {
  const output = document.getElementById(id);
  if (output) output.textContent = (volume / ml(1)).toFixed(0);
}

animate(renderer, scene, camera, (dt) => {
  view.update(dt);
  show('bottle', bottle.volume);
  show('glass', glass.volume);
  show('spilt', world.accounts.inPuddles);
});
