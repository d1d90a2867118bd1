import { media, ml, RevolvedVessel } from 'decant';
import { MathUtils, Vector3 } from 'three';
import { celsius, element, openCounter } from '../shared/counter.js';
import { animate } from '../shared/loop.js';
import { createPot, createTeaspoon, potProfile } from './props.js';

/** The spoon's tip goes between these heights in metres, once in this many seconds. */
const DIP = { low: 0.016, high: 0.108, period: 11 };

const { renderer, scene, camera, world, view } = await openCounter(
  new Vector3(0.008, 0.082, 0),
  [0.15, 0.21],
  new Vector3(0, 0.25, 0.7),
);
// The pot is insulated, so that it stays as warm as the slider says.
const pot = world.addBody({
  shape: new RevolvedVessel(potProfile),
  medium: media.honey,
  volume: ml(240),
  heatTransfer: 0,
});
const [potMesh, spoon] = [createPot(), createTeaspoon()];
view.bind(pot, potMesh);
spoon.rotation.set(-0.25, 0, -0.6);
scene.add(potMesh, spoon);

/** It comes up briskly, waits while the honey runs off, and goes back. */
function holdSpoon(time: number): void {
  const raised =
    MathUtils.smootherstep(time, 0.3, 1.8) - MathUtils.smootherstep(time, 8.5, DIP.period);
  spoon.position.set(-0.012, MathUtils.lerp(DIP.low, DIP.high, raised), 0.004);
}
holdSpoon(0);
view.addCollider(spoon);

function warm(): void {
  pot.temperature = celsius(element('warmth').valueAsNumber);
  const viscosity = pot.sample({ x: 0, y: 0.01, z: 0 })?.viscosity ?? 0;
  element('reading').value = `${element('warmth').value} °C, ${viscosity.toPrecision(2)} Pa·s`;
}
element('warmth').addEventListener('input', warm);
warm();

let time = 0;
animate(renderer, scene, camera, (elapsed) => {
  const dt = Math.min(elapsed, 1 / 30);
  time = (time + dt) % DIP.period;
  holdSpoon(time);
  view.update(dt);
});
