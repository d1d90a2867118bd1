import { media, ml } from 'decant';
import { MathUtils, Vector3 } from 'three';
import { celsius, element, openCounter } from '../shared/counter.js';
import { animate } from '../shared/loop.js';
import { createBeerTap } from './props.js';

const SPOUT = new Vector3(0, 0.205, 0);
const RIM = new Vector3(0, 0.156, 0);
const FLOW = ml(65);
/** The straight pour goes on for too long, so that its head runs over. */
const MEASURES = { tilted: ml(465), straight: ml(525) };

const { renderer, scene, camera, world, view, addGlass, wipeUp } = await openCounter(
  new Vector3(0, 0.125, 0),
  [0.26, 0.32],
  new Vector3(0, 0.13, 0.8),
);
const { body: glass, object } = addGlass('pint');
const font = createBeerTap(SPOUT.y);
scene.add(font.object);
const tap = world.addTap({
  medium: media.beer,
  temperature: celsius(3),
  position: SPOUT,
  diameter: 0.0095,
});

let manner: keyof typeof MEASURES = 'tilted';

/** Leans the glass about its rim, so that the stream meets its wall just inside. */
function hold(tilt: number): void {
  object.rotation.z = -tilt;
  object.position.copy(RIM).applyEuler(object.rotation).negate().add(RIM);
  object.position.x -= 0.012 * tilt;
  object.position.y += 0.012 * tilt;
}

function pour(how: typeof manner): void {
  manner = how;
  wipeUp();
  glass.setContents([]);
  hold(how === 'tilted' ? 0.7 : 0);
  view.teleport(glass);
  tap.flow = FLOW;
}
element('tilted').addEventListener('click', () => pour('tilted'));
element('straight').addEventListener('click', () => pour('straight'));
pour('tilted');

animate(renderer, scene, camera, (dt) => {
  const share = glass.volume / MEASURES[manner];
  if (share >= 1) tap.flow = 0;
  if (manner === 'tilted' && tap.flow > 0)
    hold(0.7 * (1 - MathUtils.smootherstep(share, 0.25, 0.85)));
  font.handle.rotation.z = MathUtils.damp(font.handle.rotation.z, tap.flow > 0 ? 0.6 : 0, 12, dt);
  view.update(dt);
  element('reading').value = `${(1000 * glass.foamHeight).toFixed(0)} mm of head`;
});
