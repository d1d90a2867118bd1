import { media, ml } from 'decant';
import { Vector3 } from 'three';
import { celsius, element, openCounter } from '../shared/counter.js';
import { animate } from '../shared/loop.js';

/** How many times as fast the clock runs in a hurry. */
const HURRY = 6;

const { renderer, scene, camera, world, view, addGlass, wipeUp } = await openCounter(
  new Vector3(0, 0.075, 0),
  [0.15, 0.21],
  new Vector3(0, 0.1, 0.7),
);
const { body: glass } = addGlass('tumbler');
const kettle = world.addTap({
  temperature: celsius(98),
  position: { x: 0.012, y: 0.2, z: 0 },
  diameter: 0.006,
});

function startAgain(): void {
  wipeUp();
  kettle.flow = 0;
  glass.setContents({ medium: media.whisky, volume: ml(90) });
  view.update(0);
  view.addIce(glass, { count: 3, size: 0.029, melts: true });
}
element('again').addEventListener('click', startAgain);
element('toddy').addEventListener('click', () => {
  wipeUp();
  kettle.flow = ml(35);
});
startAgain();

animate(renderer, scene, camera, (dt) => {
  if (glass.fill > 0.85) kettle.flow = 0;
  view.update(Math.min(dt * (element('hurry').checked ? HURRY : 1), 0.1));
  const strength = 100 * (glass.layers[0]?.medium.alcohol ?? 0);
  element('reading').value =
    `${(glass.temperature - celsius(0)).toFixed(1)} °C, ${strength.toFixed(0)} %`;
});
