import { type Collider, media, ml } from 'decant';
import { Vector3 } from 'three';
import { createSpoon } from '../shared/bar-spoon.js';
import { createSlice, ORANGE } from '../shared/citrus.js';
import { celsius, element, openCounter } from '../shared/counter.js';
import { animate } from '../shared/loop.js';

const grenadine = {
  ...media.syrup,
  name: 'grenadine',
  viscosity: 0.05,
  color: 0xf41428,
  colorDepth: 0.004,
};
const tequila = { ...media.whisky, name: 'tequila', color: 0xf6f2e0 };

const { renderer, scene, camera, world, view, addGlass, wipeUp } = await openCounter(
  new Vector3(-0.068, 0.125, 0),
  [0.38, 0.32],
  new Vector3(0, 0.12, 0.8),
);
const { body: glass } = addGlass('highball', 0.03, { stratify: true });
const { body: bottle } = addGlass('whisky-bottle', -0.13);
const slice = createSlice(ORANGE);
slice.position.set(0.069, 0.154, -0.004);
slice.rotation.set(Math.PI / 2, 0, -0.15);
scene.add(slice);

async function startAgain(): Promise<void> {
  element('again').disabled = true;
  bottle.pour?.cancel();
  await bottle.pour?.finished;
  element('again').disabled = false;
  wipeUp();
  glass.setContents([
    { medium: media.juice, volume: ml(200), temperature: celsius(6) },
    { medium: tequila, volume: ml(45) },
  ]);
  glass.mix();
  bottle.setContents({ medium: grenadine, volume: ml(480) });
  view.update(0);
  view.addIce(glass, { count: 3, size: 0.022 });
  if (!stirrer) bottle.pourInto(glass, { volume: ml(18), flow: ml(4) });
}

const spoon = createSpoon();
let stirrer: Collider | undefined;
let stirred = 0;

/** The spoon comes down into the glass as it starts to go round. */
function holdSpoon(): void {
  spoon.position
    .set(0.014, 0.02 + 0.15 * Math.exp(-4 * stirred), 0)
    .applyAxisAngle(scene.up, 9 * stirred);
  spoon.position.x += 0.03;
  spoon.rotation.y = 9 * stirred;
}

element('stirring').addEventListener('change', () => {
  if (stirrer) world.remove(stirrer);
  stirred = 0;
  holdSpoon();
  stirrer = undefined;
  spoon.removeFromParent();
  if (!element('stirring').checked) return;
  bottle.pour?.cancel();
  scene.add(spoon);
  stirrer = view.addCollider(spoon);
});
element('again').addEventListener('click', startAgain);
await startAgain();

animate(renderer, scene, camera, (elapsed) => {
  const dt = Math.min(elapsed, 1 / 30);
  stirred += dt;
  holdSpoon();
  view.update(dt);
});
