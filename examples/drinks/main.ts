import { FluidWorld, type Medium, media, ml } from 'decant';
import { createGlassware, FluidView, PourControls } from 'decant/three';
import { Vector3 } from 'three';
import { BAR } from '../shared/bar.js';
import { animate } from '../shared/loop.js';
import { createStudio } from '../shared/studio.js';

/** What is poured, how many millilitres of it, and what is in the glass already. */
type Order = readonly [medium: Medium, milliliters: number, into?: Medium];

const ink = { ...media.water, color: 0x1238c8, colorDepth: 0.004 };
const menu: Record<string, Order> = {
  Beer: [media.beer, 300],
  Cola: [media.cola, 280],
  Wine: [media.wine, 170],
  Whisky: [media.whisky, 70],
  Coffee: [media.coffee, 240],
  Juice: [media.juice, 280],
  'Milk in tea': [media.milk, 25, media.tea],
  'Ink in water': [ink, 12, media.water],
};

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const { renderer, scene, camera } = createStudio(
  canvas,
  new Vector3(-0.035, 0.135, 0),
  0.4,
  0.36,
  BAR,
);

const world = await FluidWorld.create({ floor: [{ normal: { x: 0, y: 1, z: 0 }, offset: 0 }] });
const view = new FluidView(world, { quality: 'traced' });
scene.add(view);
new PourControls(view, camera, canvas);

const [bottleMesh, glassMesh] = [createGlassware('whisky-bottle'), createGlassware('highball')];
scene.add(bottleMesh.translateX(-0.13), glassMesh.translateX(0.09));
const [bottle, glass] = [view.addVessel(bottleMesh), view.addVessel(glassMesh)];

let latest: Order | undefined;
async function serve(order: Order): Promise<void> {
  latest = order;
  bottle.pour?.cancel();
  await bottle.pour?.finished;
  if (latest !== order) return;
  const [medium, milliliters, into] = order;
  for (const body of world.bodies) body.take(body.volume);
  view.update(0);
  bottle.add({ medium, volume: ml(520) });
  if (into) glass.add({ medium: into, volume: ml(270) });
  bottle.pourInto(glass, { volume: ml(milliliters) });
}

for (const [name, order] of Object.entries(menu)) {
  const button = document.createElement('button');
  button.textContent = name;
  button.addEventListener('click', () => serve(order));
  document.getElementById('drinks')?.append(button);
}
await serve(menu.Beer as Order);

animate(renderer, scene, camera, (dt) => view.update(dt));
