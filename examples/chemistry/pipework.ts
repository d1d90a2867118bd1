import { media, ml } from 'decant';
import { BoxGeometry, MeshStandardMaterial, Path, TorusGeometry } from 'three';
import { type Bench, blow, blueWater, inMm, origin, type Station, straight } from './bench.js';

const ARM = 0.007;
const BEND = 0.022;
const MOON = 1.62;
const EARTH = 9.81;
/** A column that moves less than this in a second is ready to be read, m. */
const STILL = 0.0002;
const ink = { ...media.water, color: 0xb00c24, colorDepth: 0.0005, turbidity: 4000 };

export function addUTube({ world, glass, addVessel, addProp, wait }: Bench, x: number): Station {
  const ware = blow(new Path().moveTo(1000 * ARM, 0).lineTo(1000 * ARM, 150), 0.001);
  const foot = BEND + ARM + 0.007;
  const left = addVessel(ware, x - BEND, 0, foot);
  const right = addVessel(ware, x + BEND, 0, foot);
  for (const arm of [left, right]) arm.add({ medium: blueWater, volume: ml(15) });
  world.addPipe({
    from: { body: left, position: origin },
    to: { body: right, position: origin },
    diameter: 2 * ARM,
    length: Math.PI * BEND,
    minorLoss: 0.4,
  });

  // A pipe is not drawn, and this one is always full.
  const bend = (radius: number) =>
    new TorusGeometry(BEND, radius, 24, 32, Math.PI).rotateZ(Math.PI);
  const filling = new MeshStandardMaterial({ color: 0x1c6490, roughness: 0.3 });
  addProp(bend(ARM), filling, x, foot, 0);
  addProp(bend(ARM + 0.001), glass, x, foot, 0);
  const wood = new MeshStandardMaterial({ color: 0x8a6844, roughness: 0.7 });
  addProp(new BoxGeometry(0.07, 0.006, 0.05), wood, x, 0.003, -0.005);
  addProp(new BoxGeometry(0.012, 0.15, 0.006), wood, x, 0.075, -0.012);
  addProp(new BoxGeometry(0.06, 0.008, 0.003), wood, x, 0.14, -0.0095);

  function swing(): string {
    left.add(right.take(ml(4)));
    const gap = left.level - right.level;
    return `The left arm starts ${inMm(gap)} mm higher, and the column swings past its level.`;
  }

  async function toggleOil(): Promise<string> {
    const oil = left.layers[1];
    if (oil) left.take(oil.volume);
    else left.add({ medium: media.oliveOil, volume: ml(6) });
    // The mean over many swings is where they will end.
    let gap = 0;
    for (let i = 0; i < 60; i++) gap += await wait(0.05).then(() => left.level - right.level);
    const side = gap > 0 ? 'higher' : 'lower';
    return `${oil ? 'Without' : 'With'} oil, the left arm stands about ${inMm(Math.abs(gap) / 60)} mm ${side}.`;
  }
  return { name: 'U-tube', actions: { Swing: swing, 'Oil in or out': toggleOil } };
}

export function addCapillaries({ world, addVessel, wait }: Bench, x: number): Station {
  const dish = addVessel(blow(straight(34, 22)), x, 0.02);
  dish.add({ medium: ink, volume: ml(40) });
  const tubes = [0.6, 1, 1.6].map((radius, i) => {
    const offset = 0.016 * (i - 1);
    const ware = blow(new Path().moveTo(radius, 0).lineTo(radius, 160), 0.0006);
    const tube = addVessel(ware, x + offset, 0.02, 0.004);
    world.addPipe({
      from: { body: dish, position: { x: offset, y: 0.0025, z: 0 } },
      to: { body: tube, position: origin },
      diameter: radius / 500,
      length: 0.002,
    });
    return tube;
  });

  const riseIn = (tube = dish) => tube.level - dish.level;
  const moveTo = (place: string, gravity: number) => async () => {
    world.gravity = { x: 0, y: -gravity, z: 0 };
    // On the Moon the narrowest column is still climbing after ten seconds.
    for (let last = Infinity; Math.abs(riseIn(tubes[0]) - last) > STILL; await wait(1)) {
      last = riseIn(tubes[0]);
    }
    const rises = tubes.map((tube) => inMm(riseIn(tube))).join(', ');
    return `On ${place}, bores of 1.2, 2 and 3.2 mm lift the ink ${rises} mm.`;
  };
  return {
    name: 'Capillaries',
    actions: { Earth: moveTo('Earth', EARTH), Moon: moveTo('the Moon', MOON) },
  };
}
