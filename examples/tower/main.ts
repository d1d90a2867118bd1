import { FluidWorld, media, ml, RevolvedVessel } from 'decant';
import { FluidView } from 'decant/three';
import { Vector3 } from 'three';
import { BAR } from '../shared/bar.js';
import { createGlass, wallOf } from '../shared/glassware.js';
import { animate } from '../shared/loop.js';
import { createStudio } from '../shared/studio.js';
import { COUPE, coupeWare } from './coupe.js';

const TIERS = 3;
const FLOW = ml(80);
const champagne = {
  ...media.wine,
  name: 'champagne',
  color: 0xf6d98a,
  colorDepth: 0.06,
  fizz: 0.6,
};

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const pouring = document.getElementById('pouring') as HTMLInputElement;
const { renderer, scene, camera } = createStudio(canvas, new Vector3(0, 0.16, 0), 0.46, 0.5, {
  ...BAR,
  eye: new Vector3(0, 0.42, 1.1),
});

const world = await FluidWorld.create({ floor: [{ normal: { x: 0, y: 1, z: 0 }, offset: 0 }] });
const view = new FluidView(world, { quality: 'traced' });
view.rotation.y = 0.35;
scene.add(view);

// The shape is given its outside too, so that the wine runs down the stem and off the foot.
const shape = new RevolvedVessel(wallOf(coupeWare));
const coupe = createGlass(coupeWare);
for (let across = 1; across <= TIERS; across++) {
  const along = (place: number) => (place - (across - 1) / 2) * (COUPE.width + 0.001);
  for (let i = 0; i < across * across; i++) {
    const glass = coupe.clone();
    const y = (TIERS - across) * (COUPE.height + 0.0002);
    view.add(glass);
    glass.position.set(along(i % across), y, along(Math.floor(i / across)));
    view.bind(world.addBody({ shape, position: glass.position }), glass);
  }
}

const top = world.bodies[0];
const bottom = world.bodies.slice(-TIERS * TIERS);
const tap = world.addTap({
  position: { x: 0, y: TIERS * COUPE.height + 0.13, z: 0 },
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
