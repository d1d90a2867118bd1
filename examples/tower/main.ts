import { FluidWorld, media, ml } from 'decant';
import { createGlassware, FluidView } from 'decant/three';
import { Box3, Vector3 } from 'three';
import { BAR } from '../shared/bar.js';
import { animate } from '../shared/loop.js';
import { createStudio } from '../shared/studio.js';

const TIERS = 3;
const FLOW = ml(100);
const champagne = {
  ...media.wine,
  name: 'champagne',
  color: 0xf6d98a,
  colorDepth: 0.06,
  fizz: 0.6,
};

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const pouring = document.getElementById('pouring') as HTMLInputElement;
const { renderer, scene, camera } = createStudio(canvas, new Vector3(0, 0.18, 0), 0.46, 0.54, {
  ...BAR,
  eye: new Vector3(0, 0.42, 1.1),
});

const world = await FluidWorld.create({ floor: [{ normal: { x: 0, y: 1, z: 0 }, offset: 0 }] });
const view = new FluidView(world, { quality: 'traced' });
view.rotation.y = 0.35;
scene.add(view);

const coupe = createGlassware('coupe');
const { x: width, y: height } = new Box3().setFromObject(coupe).getSize(new Vector3());
for (let across = 1; across <= TIERS; across++) {
  const along = (place: number) => (place - (across - 1) / 2) * (width + 0.001);
  for (let i = 0; i < across * across; i++) {
    const glass = coupe.clone();
    const y = (TIERS - across) * (height + 0.0002);
    view.add(glass);
    glass.position.set(along(i % across), y, along(Math.floor(i / across)));
    view.addVessel(glass);
  }
}

const top = world.bodies[0];
const bottom = world.bodies.slice(-TIERS * TIERS);
const tap = world.addTap({
  position: { x: 0, y: TIERS * height + 0.13, z: 0 },
  diameter: 0.011,
  flow: FLOW,
  medium: champagne,
});

function startAgain(): void {
  for (const spill of [...world.jets, ...world.puddles, ...world.particleFluids])
    world.remove(spill);
  world.removeDrops();
  for (const body of world.bodies) body.take(body.volume);
  top?.add({ medium: champagne, volume: 0.8 * top.capacity });
  pouring.checked = true;
}
document.getElementById('again')?.addEventListener('click', startAgain);
startAgain();

// It stops by itself once the corners, which fill last, have a fair measure.
let isServed = false;
animate(renderer, scene, camera, (elapsed) => {
  const wasServed = isServed;
  isServed = bottom.every((body) => body.fill > 0.6);
  if (isServed && !wasServed) pouring.checked = false;
  tap.flow = pouring.checked ? FLOW : 0;
  // On a slow machine the wine slows down, and the frames do not.
  view.update(Math.min(elapsed, 1 / 30));
});
