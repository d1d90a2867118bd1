import { Mesh, Object3D, Vector3 } from 'three';
import { lathe, walled } from '../support/meshes.js';
import { at, cylinder } from '../support/shapes.js';

const EVENTS = [
  'pourstart',
  'pourend',
  'receive',
  'full',
  'overflow',
  'empty',
  'settle',
  'splash',
  'clink',
  'melt',
];

const nothing = () => [];
const atPoint = (d) => [d.point()];
const overPoint = (d) => [d.point().x, d.point().z];
const rate = (d) => [d.size([0.1, 10], [1e-9, 1e3])];
const duration = (d) => [d.pick([0, 1 / 144, 1 / 60, 1 / 60, 1 / 60, 1 / 30, 0.12])];
const aThing = (_, { any }) => [any()];
const motion = (d, near) => ({
  ...d.pose(near),
  velocity: d.maybe(d.vector(1, 1000)),
  angularVelocity: d.maybe(d.vector(10, 1e4)),
});
const swell = (d) => d.pick([null, (x, z) => 0.02 * Math.sin(30 * x + 20 * z)]);
const bore = (d) => ({ diameter: d.size([0.001, 0.01], [1e-5, 1]), length: 10 * d.length() });
const grid = (d, axes) => ({
  cells: Array.from({ length: axes }, () => d.pick([4, 7, 8, 12])),
  cellSize: d.size([0.01, 0.03], [1e-4, 10]),
  origin: d.point(at(-0.1, 0, -0.1)),
  step: d.maybe(d.size([1 / 120, 1 / 30], [1e-3, 0.1])),
  walls: d.maybe({ [d.pick(['top', 'left', 'bottom'])]: 'open' }),
});
const region = (d) => ({ position: d.point(), radius: d.length() });
const heat = (d) => d.size([250, 400], [1, 5000]);
const melting = (d) =>
  d.chance(0.5) && { melts: true, temperature: d.maybe(d.between(173.15, 273.15)) };
const heatTransfer = (d) => d.pick([0, d.size([1, 1e3], [1e-9, 1e6])]);
const puff = (d) => [{ ...region(d), density: d.next(), temperature: heat(d) }];
const model = (d) => [new Mesh(lathe(walled(cylinder(d.between(0.02, 0.04))), 8))];

function moved(d, { target }) {
  return [d.point(d.chance(0.7) ? target.position : undefined), d.maybe(d.rotation())];
}

/** Does to a bound object what pages do between frames. */
function disturbObject(d, { target, any }) {
  const body = any('LiquidBody');
  const object = body && !body.removed && d.chance(0.2) && target.objectOf(body);
  if (!object) return;
  if (d.chance(0.5)) object.scale.setScalar(d.pick([0, 0.001, 1, 1.05]));
  else object.position.copy(d.point());
}

function rodNetwork(d, { any }) {
  const nodes = [0, 1, 2, ...d.list(5, () => 0)].map(() => ({
    position: d.point(),
    velocity: d.maybe(d.vector(0.1, 1000)),
    mass: d.maybe(d.size([1e-4, 0.01], [1e-18, 1e12])),
    fixed: d.chance(0.1),
  }));
  const rods = nodes.slice(1).map((_, i) => ({
    from: d.index(i + 1),
    to: i + 1,
    restLength: d.maybe(d.length()),
    stiffness: d.maybe(d.size([0.1, 1000], [1e-9, 1e12])),
    muscle: d.maybe({ amplitude: d.between(-1, 1), frequency: d.size([0.5, 5], [1e-3, 1e4]) }),
  }));
  const home = d.chance(0.5) ? { medium: d.medium() } : { body: any('LiquidBody') };
  const triangles = d.maybe([[0, 1, d.index(3)]]);
  return [{ nodes, rods, triangles, lengthwiseDrag: d.maybe(d.next()), ...home }];
}

/**
 * Arguments for each public method and setter, by name. `target` is the thing that is called, and
 * `any` picks a handle, which may be stale. A member with no entry here stops the driver.
 */
export const argumentsFor = {
  // The world.
  advance: (d) => (d.isWild() ? [d.pick([1e-12, 1e6])] : duration(d)),
  run: duration,
  gravity: (d) => [d.gravity()],
  airTemperature: (d) => [d.temperature()],
  airHumidity: (d) => [d.pick([0, 1, d.next()])],
  addBody: (d) => [
    {
      shape: d.vessel(),
      ...d.portion(),
      ...d.pose(at(0, d.pick([0.01, 0.1, 0.25]))),
      wallThickness: d.maybe(d.size([0.001, 0.004], [1e-9, 1])),
      dribble: d.chance(0.2),
      heatTransfer: d.maybe(heatTransfer(d)),
      stratify: d.chance(0.4),
      churn: d.chance(0.3),
    },
  ],
  addCollider: (d, { target }) =>
    target.isObject3D ? model(d) : [{ shape: d.obstacle(), ...d.pose() }],
  addTap: (d) => [
    { ...d.liquid(), ...d.pose(at(0, 0.3)), diameter: bore(d).diameter, flow: d.volume() / 10 },
  ],
  addFloatingBody: (d, { target, any }) => {
    const density = d.size([100, 3000], [1e-3, 1e6]);
    if (target.isObject3D) return [...model(d), { density, ...melting(d) }];
    if (d.chance(0.15)) return [{ shape: any('BuoyancyVolume'), ...motion(d) }];
    return [
      { shape: d.chance(0.3) ? d.convex() : d.solid(), density, ...melting(d), ...motion(d) },
    ];
  },
  addBuoyancyVolume: (d) => [
    { size: d.extents(), mass: d.size([0.001, 1], [1e-18, 1e12]), submergedFraction: d.next() },
  ],
  addRodNetwork: rodNetwork,
  addParticleFluid: (d) => [{ ...d.liquid(), spacing: d.size([0.01, 0.02], [0.002, 1]) }],
  addFlipLiquid: (d) => [{ ...d.liquid(), ...grid(d, 3), picRatio: d.maybe(d.next()) }],
  addSmoke: (d) => [grid(d, d.pick([2, 3]))],
  addPipe: (d, { any }) => {
    const end = () => ({ body: any('LiquidBody'), position: d.point(at(0, 0.02)) });
    return [{ from: end(), to: end(), ...bore(d) }];
  },
  pipeFlow: (d) => [{ medium: d.medium(), ...bore(d), pressure: d.size([1, 1e4], [1e-9, 1e9]) }],
  forcesOn: (d) => [{ shape: d.solid(), ...motion(d) }],
  remove: aThing,
  record: (d, { any }) => [
    {
      duration: d.pick([0, 0.05, 0.11, 0.25]),
      onFrame: d.maybe(() => {
        const body = any('LiquidBody');
        if (body && !body.removed) d.pick([() => body.place(d.point()), () => body.take(1e-6)])();
      }),
    },
  ],
  seek: (d) => [d.between(-0.05, 0.3)],
  time: (d) => [d.index(16) / 60],
  removeDrops: nothing,
  readDrops: nothing,
  snapshot: nothing,
  get: (d) => [d.index(40)],
  soluteAccounts: (d) => [d.solute()],
  defineSolute: (d) => [d.solute(), { color: d.index(0x1000000), colorDepth: d.length() }],
  tubeMeniscus: (d) => [d.medium(), d.length()],
  jurinHeight: (d) => [d.medium(), d.length()],
  // Listeners may call the world, and removal is the hardest thing that they can do.
  addEventListener: (d, { target }) => [
    d.pick(EVENTS),
    ({ body }) => body && d.chance(0.1) && target.get(body.id) && target.remove(body),
  ],
  removeEventListener: (d) => [d.pick(EVENTS), () => {}],

  // Whatever has a pose.
  place: moved,
  teleport: (d, call) => (call.target.isObject3D ? aThing(d, call) : moved(d, call)),

  // Bodies, pours, taps, holes and pipes.
  add: (d) => [d.chance(0.8) ? d.portion() : d.list(3, d.portion)],
  setContents: (d) => [d.chance(0.5) ? d.portion() : d.list(3, d.portion)],
  fill: (d) => [d.pick([0, 1, d.next()])],
  take: (d) => [d.volume()],
  closed: (d) => [d.chance(0.5)],
  heatTransfer: (d) => [heatTransfer(d)],
  foamHeight: (d) => [d.pick([0, d.length()])],
  stratify: (d) => [d.chance(0.7)],
  churn: (d) => [d.chance(0.7)],
  mix: nothing,
  capacityAt: (d) => [d.rotation()],
  concentration: (d) => [d.solute()],
  setConcentration: (d) => [d.solute(), d.next()],
  pressureAt: atPoint,
  sample: atPoint,
  surfaceHeightAt: overPoint,
  knock: (d) => [d.point(), d.volume() / 10],
  pourInto: (d, { any }) => [
    any('LiquidBody'),
    d.maybe({
      ...d.pick([{ volume: d.volume() / 10 }, { fill: d.next() }]),
      flow: d.maybe(d.volume() / 10),
      height: d.maybe(d.size([0.02, 0.3], [1e-4, 1000])),
    }),
  ],
  cancel: nothing,
  flow: (d) => [d.pick([0, d.volume() / 10])],
  addHole: (d) => [{ position: d.point(at(0, 0.02)), diameter: bore(d).diameter }],
  opening: (d) => [d.pick([0, 1, d.next()])],
  dispense: (d) => [d.volume() / 10],
  prime: nothing,

  // Floating things and rods.
  velocity: (d) => [d.vector(1, 1000)],
  angularVelocity: (d) => [d.vector(10, 1e4)],
  applyImpulse: (d) => [d.vector(0.01, 1e12), d.maybe(d.point())],
  setWater: (d) => [d.point().y, swell(d)],
  restY: (d) => [d.point().y],
  computeForces: (d) => [d.point(), d.rotation(), swell(d), 0.1, new Vector3(), new Vector3()],
  readRestLengths: nothing,
  setRestLength: (d) => [d.index(3), d.length()],
  setRestLengths: (d, { target }) => [Array.from({ length: target.rodCount }, d.length)],
  setNode: (d) => [d.index(4), d.point(), d.maybe(d.vector(1, 1000))],

  // Particles.
  fillBox: (d, { target }) => {
    const [min, side] = [d.point(), d.between(1, 5) * target.spacing];
    const max = at(min.x + side, min.y + side, min.z + side);
    return [{ min, max, velocity: d.maybe(d.vector(1, 100)) }];
  },
  readPositions: nothing,
  readVelocities: nothing,
  picRatio: (d) => [d.next()],

  // Smoke and its sources.
  addSource: puff,
  puff,
  addForce: (d) => [{ ...region(d), acceleration: d.vector(10, 1e4) }],
  paintSolid: (d) => [region(d)],
  eraseSolid: (d) => [region(d)],
  setVelocity: (d) => [d.pick([d.vector(1, 1000), () => d.vector(1, 1000)])],
  setDensity: (d) => [d.pick([d.next(), d.next])],
  setTemperature: (d) => [heat(d)],
  ...Object.fromEntries(
    ['velocityAt', 'densityAt', 'temperatureAt', 'isSolidAt'].map((name) => [name, atPoint]),
  ),
  readDensity: nothing,
  readTemperature: nothing,
  readVelocity: nothing,
  readSolids: nothing,
  solver: (d) => [d.pick(['stable', 'explicit'])],
  advectionOrder: (d) => [d.pick([1, 2])],
  kinematicViscosity: (d) => [d.size([1e-6, 1e-3], [1e-12, 10])],
  confinement: rate,
  fading: rate,
  cooling: rate,
  extinction: rate,
  color: (d) => [d.index(0x1000000)],
  position: atPoint,
  radius: (d) => [d.length()],
  density: (d) => [d.next()],
  temperature: (d) => [d.pick([null, heat(d)])],
  acceleration: (d) => [d.vector(10, 1e4)],

  // The view.
  update: (d, call) => {
    disturbObject(d, call);
    return duration(d);
  },
  addVessel: (d) => [...model(d), d.portion()],
  addIce: (d, { any }) => [
    any('LiquidBody'),
    d.maybe({
      count: d.maybe(d.index(5)),
      size: d.maybe(d.size([0.005, 0.03], [1e-3, 10])),
      ...melting(d),
    }),
  ],
  bind: (d, { any }) => [any(), new Object3D().translateY(d.point().y)],
  unbind: aThing,
  objectOf: aThing,
  bodyOf: () => [new Object3D()],
  geometryOf: aThing,
  pointsOf: (_, { any }) => [any('ParticleFluid')],
  textureOf: (_, { any }) => [any('Smoke')],
  freeBuffers: nothing,
  toMeters: atPoint,
  toScene: atPoint,
  setWorld: (_, { target }) => [target.world],
  reducedMotion: (d) => [d.chance(0.5)],
};

for (const name of ['addBody', 'addCollider', 'addFloatingBody', 'addVessel']) {
  argumentsFor[`${name}Async`] = argumentsFor[name];
}
