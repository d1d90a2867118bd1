import { FluidError, type LiquidBody, media, ml } from 'decant';
import { BoxGeometry, MeshStandardMaterial } from 'three';
import { type Bench, blow, inMl, inMm, type Station, straight } from './bench.js';

const DYES = { permanganate: 0x8a1a9c, dichromate: 0xf08a14, nickel: 0x2fae5c, copper: 0x1f7fe0 };
const PITCH = 0.025;

/** Four salts, which pale as they are diluted: twice the water, half the absorbance. */
export function addRack({ world, addVessel, addProp }: Bench, x: number): Station {
  const wood = new MeshStandardMaterial({ color: 0x8a6844, roughness: 0.7 });
  const bar = new BoxGeometry(4.4 * PITCH, 0.005, 0.004);
  addProp(new BoxGeometry(4.4 * PITCH, 0.006, 0.036), wood, x, 0.003, -0.02);
  for (const side of [-1, 1]) {
    addProp(bar, wood, x, 0.085, -0.02 + 0.012 * side);
    addProp(new BoxGeometry(0.005, 0.09, 0.036), wood, x + 2.3 * PITCH * side, 0.045, -0.02);
  }
  const ware = blow(straight(7.5, 115, 7.5), 0.0008);
  const tubes = Object.entries(DYES).map(([name, color], i) => {
    world.defineSolute(name, { color, colorDepth: 0.014 });
    return { name, body: addVessel(ware, x + (i - 1.5) * PITCH, -0.02, 0.007) };
  });

  function refill(): string {
    for (const { name, body } of tubes) {
      body.take(body.volume);
      body.add({ volume: ml(11), concentrations: { [name]: 1 } });
    }
    return 'The tubes are at full strength: purple, orange, green and blue.';
  }
  refill();

  function dilute(): string {
    let strength = 0;
    for (const { name, body } of tubes) {
      body.add({ volume: body.take(body.volume / 2)[0]?.volume ?? 0 });
      strength = body.concentration(name);
    }
    return `The tubes are at ${(100 * strength).toPrecision(3)} % of full strength.`;
  }
  return { name: 'Tubes', actions: { Dilute: dilute, Refill: refill } };
}

export function addOilOnWater({ addBeaker, catchStream }: Bench, x: number): Station {
  const oil = addBeaker(0.62, x - 0.035, 0.05);
  const beaker = addBeaker(0.8, x + 0.035, 0.05);
  const depthOf = ({ layerTops: [water = 0, top = water] }: LiquidBody) => top - water;

  function refill(): string {
    oil.pour?.cancel();
    catchStream(oil);
    oil.setContents({ medium: media.oliveOil, volume: ml(50) });
    beaker.setContents({ volume: ml(80), concentrations: { copper: 0.08 } });
    return 'One beaker has 50 ml of oil, and the other 80 ml of water.';
  }
  refill();

  async function pour(): Promise<string> {
    try {
      const { delivered } = await (oil.pour ?? oil.pourInto(beaker, { volume: ml(20) })).finished;
      return `${inMl(delivered)} ml poured. The oil floats ${inMm(depthOf(beaker))} mm deep.`;
    } catch (error) {
      if (error instanceof FluidError) return 'There is too little oil left. Refill it.';
      throw error;
    }
  }
  return { name: 'Oil on water', actions: { 'Pour 20 ml': pour, Refill: refill } };
}
