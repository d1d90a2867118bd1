import { FluidWorld, type Medium, media, ml } from 'decant';
import { FluidView } from 'decant/three';
import { Vector3 } from 'three';
import { animate } from '../shared/loop.js';
import { createStudio } from '../shared/studio.js';
import { createFaucet } from './faucet.js';
import { type Prop, props } from './props.js';

const HEIGHT = 0.26;
const BORE = 0.004;
const LEAST_FLOW = ml(0.02);
const MOST_FLOW = ml(30);
/** The table is wiped when this much lies on it. */
const MOST_SPILT = ml(250);

const liquids: Record<string, Medium> = {
  // Water beads on stone more than it does on glass.
  Water: { ...media.water, contactAngle: 1 },
  Wine: { ...media.wine, contactAngle: 1, colorDepth: 0.006 },
  Milk: { ...media.milk, contactAngle: 1 },
  Honey: media.honey,
};

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const opening = document.getElementById('opening') as HTMLInputElement;
const { renderer, scene, camera } = createStudio(canvas, new Vector3(-0.01, 0.15, 0), 0.34);

const world = await FluidWorld.create({ floor: [{ normal: { x: 0, y: 1, z: 0 }, offset: 0 }] });
const view = new FluidView(world);
const faucet = createFaucet(HEIGHT, BORE);
scene.add(view, faucet.object);

const addTap = (medium: Medium) =>
  world.addTap({ position: { x: 0, y: HEIGHT, z: 0 }, diameter: BORE, medium });
let tap = addTap(liquids.Water as Medium);
let prop = props.Slab(view);
scene.add(prop.object);

function wipe(): void {
  for (const puddle of world.puddles) world.remove(puddle);
  world.removeDrops();
}

function addButtons<Choice>(id: string, choices: Record<string, Choice>, use: (c: Choice) => void) {
  for (const [name, choice] of Object.entries(choices)) {
    const button = document.createElement('button');
    button.textContent = name;
    button.addEventListener('click', () => {
      wipe();
      use(choice);
    });
    document.getElementById(id)?.append(button);
  }
}

addButtons('liquids', liquids, (medium) => {
  for (const thing of [...world.jets, tap]) world.remove(thing);
  tap = addTap(medium);
});
addButtons<Prop>('props', props, (add) => {
  world.remove(prop.thing);
  prop.object.removeFromParent();
  prop = add(view);
  scene.add(prop.object);
});

function show(id: string, text: string): void {
  const output = document.getElementById(id);
  if (output) output.textContent = text;
}

animate(renderer, scene, camera, (elapsed) => {
  const share = opening.valueAsNumber / 100;
  tap.flow = share > 0 ? LEAST_FLOW * (MOST_FLOW / LEAST_FLOW) ** share : 0;
  faucet.open(share);
  if (world.accounts.inPuddles > MOST_SPILT) wipe();
  view.update(elapsed);
  show('flow', (tap.flow / ml(1)).toPrecision(2));
  show('drops', String(world.dropCount));
});
