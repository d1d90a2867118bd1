import { media, ml, type Pour } from 'decant';
import { BoxGeometry, CylinderGeometry, MeshStandardMaterial, Path, TorusGeometry } from 'three';
import { type Bench, blow, inMl, origin, type Station } from './bench.js';

// Concentrations are in mol/m³. 5 ml of the base neutralizes the acid.
const BASE = {
  medium: { ...media.water, color: 0xd0e4ee, colorDepth: 0.012 },
  volume: ml(10),
  concentrations: { hydroxide: 100 },
};
const ACID = { volume: ml(25), concentrations: { acid: 20 } };
const ION_PRODUCT = 1e-8;
/** The pH at which half of the phenolphthalein is pink. */
const TURNING_POINT = 9.4;
const DROP = ml(0.05);
const FOOT = 0.105;

const flaskWare = blow(
  new Path()
    .moveTo(0, 0)
    .lineTo(28, 0)
    .quadraticCurveTo(37, 0, 33.5, 9)
    .lineTo(14, 60)
    .quadraticCurveTo(12, 65, 12, 70)
    .lineTo(12, 88),
);
const buretteWare = blow(
  new Path().moveTo(0, 0).lineTo(0.6, 0).lineTo(1.2, 22).lineTo(5, 34).lineTo(5, 175),
  0.001,
);

function addStand({ addProp }: Bench, x: number) {
  const steel = new MeshStandardMaterial({ color: 0xb8bcc0, metalness: 1, roughness: 0.3 });
  const dark = new MeshStandardMaterial({ color: 0x2c3438, roughness: 0.5 });
  addProp(new BoxGeometry(0.06, 0.008, 0.05), dark, x + 0.05, 0.004, -0.07);
  addProp(new CylinderGeometry(0.003, 0.003, 0.28), steel, x + 0.05, 0.14, -0.07);
  addProp(new BoxGeometry(0.004, 0.004, 0.08), steel, x + 0.0267, 0.23, -0.0375).rotateY(-0.62);
  addProp(new TorusGeometry(0.0075, 0.002).rotateX(Math.PI / 2), dark, x, 0.23, 0);
  const mark = new TorusGeometry(0.006, 0.00025, 4).rotateX(Math.PI / 2);
  const perMl = ml(1) / (Math.PI * 0.005 ** 2);
  for (let i = 0; i < 10; i++) addProp(mark, dark, x, FOOT + 0.0415 + i * perMl, 0);
  const blue = new MeshStandardMaterial({ color: 0x2a62b8, roughness: 0.4 });
  return addProp(new BoxGeometry(0.02, 0.004, 0.009), blue, x, FOOT + 0.02, 0.002);
}

export function addTitration(bench: Bench, x: number): Station {
  const { world, addVessel, catchStream } = bench;
  world.defineSolute('pink', { color: 0xe0309a, colorDepth: 0.04 });
  const flask = addVessel(flaskWare, x, 0);
  const burette = addVessel(buretteWare, x, 0, FOOT);
  const tap = burette.addHole({ position: origin, diameter: 0.0008, opening: 0 });
  const handle = addStand(bench, x);

  function pH(): number {
    const excess = flask.concentration('acid') - flask.concentration('hydroxide');
    const plenty = Math.abs(excess) / 2 + Math.sqrt(excess ** 2 / 4 + ION_PRODUCT);
    return 3 - Math.log10(excess > 0 ? plenty : ION_PRODUCT / plenty);
  }

  /** Acid and hydroxide make water, and the indicator follows what is left. */
  function react(): void {
    const [acid, hydroxide] = [flask.concentration('acid'), flask.concentration('hydroxide')];
    const reacted = Math.min(acid, hydroxide);
    flask.setConcentration('acid', acid - reacted);
    flask.setConcentration('hydroxide', hydroxide - reacted);
    flask.setConcentration('pink', 1 / (1 + 10 ** (TURNING_POINT - pH())));
  }
  world.addEventListener('receive', ({ body }) => body === flask && react());

  /** The end point is the first pink, which comes within one drop of neutral. */
  function judge(used: number): string {
    const excess = flask.concentration('hydroxide') - flask.concentration('acid');
    const surplus = (excess * flask.volume) / BASE.concentrations.hydroxide;
    if (flask.concentration('pink') < 0.1) {
      return surplus > -ml(0.9)
        ? 'colourless. It is close, so go a drop at a time.'
        : 'colourless.';
    }
    if (surplus > 1.1 * DROP) return 'pink: past the end point. Refill to try again.';
    const strength = (BASE.concentrations.hydroxide * used) / ACID.volume / 1000;
    return `has just turned pink: this is the end point. So the acid was ${strength.toFixed(4)} mol/l.`;
  }

  function read(): string {
    const used = Math.max(BASE.volume - burette.volume, 0);
    return `${inMl(used)} ml of base added. The flask is at pH ${pH().toFixed(1)}, and ${judge(used)}`;
  }

  const doses = new Set<Pour>();

  function refill(): string {
    for (const each of doses) each.cancel();
    catchStream(burette);
    flask.setContents(ACID);
    burette.setContents(BASE);
    return read();
  }
  refill();

  const dose = (volume: number) => async () => {
    const pour = tap.dispense(volume);
    doses.add(pour);
    await pour.finished;
    doses.delete(pour);
    return read();
  };
  return {
    name: 'Burette',
    actions: { '1 ml': dose(ml(1)), 'One drop': dose(DROP), Refill: refill },
    update: () => {
      handle.rotation.z = tap.flow > 0 ? Math.PI / 2 : 0;
    },
  };
}
