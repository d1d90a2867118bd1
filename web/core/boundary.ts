// `npm run boundary` writes this file from the C++ declarations, and the build fails if they differ.
import type { Quat, Vec3 } from '../base/vectors.js';
import { pack, type Reader, unpack, unpackEach, type Writer } from './packing.js';

/** `AccountsRecord` in the core. */
export interface AccountsRecord {
  readonly added: number;
  readonly removed: number;
  readonly inVessels: number;
  readonly inPipes: number;
  readonly inJets: number;
  readonly inParticles: number;
  readonly inPuddles: number;
  readonly escaped: number;
}
const readAccounts = (from: Reader): AccountsRecord => ({
  added: from.number(),
  removed: from.number(),
  inVessels: from.number(),
  inPipes: from.number(),
  inJets: from.number(),
  inParticles: from.number(),
  inPuddles: from.number(),
  escaped: from.number(),
});
export const unpackAccounts = (numbers: Float64Array) => unpack(numbers, readAccounts);

/** `Air` in the core. */
export interface AirRecord {
  readonly temperature: number;
  readonly humidity: number;
}
const readAir = (from: Reader): AirRecord => ({
  temperature: from.number(),
  humidity: from.number(),
});
export const unpackAir = (numbers: Float64Array) => unpack(numbers, readAir);

/** `BodySample` in the core. */
export interface BodySampleRecord {
  readonly layer: number;
  readonly viscosity: number;
  readonly turbidity: number;
  readonly pressure: number;
  readonly velocity: Vec3;
}
const readBodySample = (from: Reader): BodySampleRecord => ({
  layer: from.number(),
  viscosity: from.number(),
  turbidity: from.number(),
  pressure: from.number(),
  velocity: from.vec3(),
});
export const unpackBodySample = (numbers: Float64Array) => unpack(numbers, readBodySample);

/** `Bore` in the core. */
export interface BoreRecord {
  readonly diameter: number;
  readonly length: number;
  readonly roughness: number;
  readonly minorLoss: number;
}
function writeBore(to: Writer, record: BoreRecord): void {
  to.number(record.diameter);
  to.number(record.length);
  to.number(record.roughness);
  to.number(record.minorLoss);
}

/** `CellRange` in the core. */
export interface CellRangeRecord {
  readonly low: Vec3;
  readonly high: Vec3;
}
const readCellRange = (from: Reader): CellRangeRecord => ({
  low: from.vec3(),
  high: from.vec3(),
});

/** `ColliderShape::Type` in the core. */
export const ColliderShapeType = {
  plane: 0,
  roundedBox: 1,
  mesh: 2,
} as const;

/** `CollisionCounts` in the core. */
export interface CollisionCountsRecord {
  readonly stuck: number;
  readonly stuckAgain: number;
  readonly reset: number;
}
const readCollisionCounts = (from: Reader): CollisionCountsRecord => ({
  stuck: from.number(),
  stuckAgain: from.number(),
  reset: from.number(),
});

/** `DrawableRecord` in the core. */
export interface DrawableRecord {
  readonly id: number;
  readonly kind: number;
  readonly stamp: number;
}
const readDrawable = (from: Reader): DrawableRecord => ({
  id: from.number(),
  kind: from.number(),
  stamp: from.number(),
});
export const unpackEachDrawable = (numbers: Float64Array) => unpackEach(numbers, readDrawable);

/** `DrawnChurn` in the core. */
export interface DrawnChurnRecord {
  readonly low: Vec3;
  readonly high: Vec3;
  readonly texels: ReadonlyArray<number>;
  readonly range: number;
  readonly calmness: number;
}
const readDrawnChurn = (from: Reader): DrawnChurnRecord => ({
  low: from.vec3(),
  high: from.vec3(),
  texels: from.list(() => from.number(), 3),
  range: from.number(),
  calmness: from.number(),
});

/** `DrawnFrameRecord` in the core. */
export interface DrawnFrameRecord {
  readonly low: Vec3;
  readonly high: Vec3;
  readonly origin: Vec3;
  readonly up: Vec3;
  readonly opaque: boolean;
  readonly hasOneLook: boolean;
  readonly layers: ReadonlyArray<DrawnLayerRecord>;
  readonly strata: ReadonlyArray<DrawnStratumRecord>;
  readonly surface: DrawnSurfaceRecord;
  readonly churn: DrawnChurnRecord;
}
const readDrawnFrame = (from: Reader): DrawnFrameRecord => ({
  low: from.vec3(),
  high: from.vec3(),
  origin: from.vec3(),
  up: from.vec3(),
  opaque: from.boolean(),
  hasOneLook: from.boolean(),
  layers: from.list(() => readDrawnLayer(from)),
  strata: from.list(() => readDrawnStratum(from)),
  surface: readDrawnSurface(from),
  churn: readDrawnChurn(from),
});
export const unpackDrawnFrame = (numbers: Float64Array) => unpack(numbers, readDrawnFrame);

/** `DrawnLayer` in the core. */
export interface DrawnLayerRecord {
  readonly firstVertex: number;
  readonly indices: IndexRangeRecord;
  readonly topIndices: IndexRangeRecord;
  readonly volume: number;
  readonly level: number;
  readonly look: LookRecord;
  readonly density: number;
  readonly viscosity: number;
  readonly surfaceTension: number;
  readonly liveliness: number;
  readonly fizz: number;
  readonly foamLife: number;
}
const readDrawnLayer = (from: Reader): DrawnLayerRecord => ({
  firstVertex: from.number(),
  indices: readIndexRange(from),
  topIndices: readIndexRange(from),
  volume: from.number(),
  level: from.number(),
  look: readLook(from),
  density: from.number(),
  viscosity: from.number(),
  surfaceTension: from.number(),
  liveliness: from.number(),
  fizz: from.number(),
  foamLife: from.number(),
});

/** `DrawnStratum` in the core. */
export interface DrawnStratumRecord {
  readonly top: number;
  readonly look: LookRecord;
}
const readDrawnStratum = (from: Reader): DrawnStratumRecord => ({
  top: from.number(),
  look: readLook(from),
});

/** `DrawnSurface` in the core. */
export interface DrawnSurfaceRecord {
  readonly area: number;
  readonly openArea: number;
  readonly splash: Vec3;
  readonly ruffling: number;
  readonly glugs: number;
  readonly glugVolume: number;
  readonly glugPoint: Vec3;
  readonly head: number;
  readonly air: number;
  readonly airTurbidity: number;
  readonly dew: number;
  readonly vapor: number;
  readonly vent: Vec3;
  readonly isSettling: boolean;
}
const readDrawnSurface = (from: Reader): DrawnSurfaceRecord => ({
  area: from.number(),
  openArea: from.number(),
  splash: from.vec3(),
  ruffling: from.number(),
  glugs: from.number(),
  glugVolume: from.number(),
  glugPoint: from.vec3(),
  head: from.number(),
  air: from.number(),
  airTurbidity: from.number(),
  dew: from.number(),
  vapor: from.number(),
  vent: from.vec3(),
  isSettling: from.boolean(),
});

/** `DrinkRecord` in the core. */
export interface DrinkRecord {
  readonly temperature: number;
  readonly heatTransfer: number;
  readonly foamHeight: number;
  readonly dew: number;
  readonly emulsion: number;
  readonly isStratified: boolean;
}
const readDrink = (from: Reader): DrinkRecord => ({
  temperature: from.number(),
  heatTransfer: from.number(),
  foamHeight: from.number(),
  dew: from.number(),
  emulsion: from.number(),
  isStratified: from.boolean(),
});
export const unpackDrink = (numbers: Float64Array) => unpack(numbers, readDrink);

/** `DropRecord` in the core. */
export interface DropRecord {
  readonly position: Vec3;
  readonly velocity: Vec3;
  readonly diameter: number;
  readonly onWall: boolean;
}
const readDrop = (from: Reader): DropRecord => ({
  position: from.vec3(),
  velocity: from.vec3(),
  diameter: from.number(),
  onWall: from.boolean(),
});
export const unpackEachDrop = (numbers: Float64Array) => unpackEach(numbers, readDrop);

/** `Event` in the core. */
export interface EventRecord {
  readonly type: keyof typeof EventType;
  readonly time: number;
  readonly body: number;
  readonly source: number;
  readonly volume: number;
  readonly other: number;
  readonly position: Vec3;
  readonly speed: number;
}
const readEvent = (from: Reader): EventRecord => ({
  type: from.name(EventType),
  time: from.number(),
  body: from.number(),
  source: from.number(),
  volume: from.number(),
  other: from.number(),
  position: from.vec3(),
  speed: from.number(),
});
export const unpackEachEvent = (numbers: Float64Array) => unpackEach(numbers, readEvent);

/** `EventType` in the core. */
export const EventType = {
  pourStart: 0,
  pourEnd: 1,
  receive: 2,
  overflow: 3,
  empty: 4,
  settle: 5,
  glug: 6,
  full: 7,
  splash: 8,
  clink: 9,
  melt: 10,
} as const;

/** `FlipRecord` in the core. */
export interface FlipRecord {
  readonly grid: GridFrameRecord;
  readonly settings: FlipSettingsRecord;
  readonly substeps: number;
  readonly slowed: number;
}
const readFlip = (from: Reader): FlipRecord => ({
  grid: readGridFrame(from),
  settings: readFlipSettings(from),
  substeps: from.number(),
  slowed: from.number(),
});
export const unpackFlip = (numbers: Float64Array) => unpack(numbers, readFlip);

/** `FlipSettings` in the core. */
export interface FlipSettingsRecord {
  readonly step: number;
  readonly picRatio: number;
  readonly speedLimit: number;
}
const readFlipSettings = (from: Reader): FlipSettingsRecord => ({
  step: from.number(),
  picRatio: from.number(),
  speedLimit: from.number(),
});
function writeFlipSettings(to: Writer, record: FlipSettingsRecord): void {
  to.number(record.step);
  to.number(record.picRatio);
  to.number(record.speedLimit);
}

/** `FloatingBodyRecord` in the core. */
export interface FloatingBodyRecord {
  readonly velocity: Vec3;
  readonly angularVelocity: Vec3;
  readonly centerOfMass: Vec3;
  readonly halfExtents: Vec3;
  readonly mass: number;
  readonly displacedVolume: number;
  readonly vessel: number;
  readonly isAsleep: boolean;
  readonly isHull: boolean;
  readonly melts: boolean;
  readonly temperature: number;
  readonly scale: number;
}
const readFloatingBody = (from: Reader): FloatingBodyRecord => ({
  velocity: from.vec3(),
  angularVelocity: from.vec3(),
  centerOfMass: from.vec3(),
  halfExtents: from.vec3(),
  mass: from.number(),
  displacedVolume: from.number(),
  vessel: from.number(),
  isAsleep: from.boolean(),
  isHull: from.boolean(),
  melts: from.boolean(),
  temperature: from.number(),
  scale: from.number(),
});
export const unpackFloatingBody = (numbers: Float64Array) => unpack(numbers, readFloatingBody);

/** `FoundCavityRecord` in the core. */
export interface FoundCavityRecord {
  readonly key: number;
  readonly scale: number;
  readonly capacity: number;
  readonly volume: number;
  readonly isPartlyFilled: boolean;
  readonly isMereDent: boolean;
}
const readFoundCavity = (from: Reader): FoundCavityRecord => ({
  key: from.number(),
  scale: from.number(),
  capacity: from.number(),
  volume: from.number(),
  isPartlyFilled: from.boolean(),
  isMereDent: from.boolean(),
});
export const unpackFoundCavity = (numbers: Float64Array) => unpack(numbers, readFoundCavity);

/** `Grasp` in the core. */
export interface GraspRecord {
  readonly goal: Vec3;
  readonly homePosition: Vec3;
  readonly homeRotation: Quat;
  readonly low: Vec3;
  readonly high: Vec3;
}
const readGrasp = (from: Reader): GraspRecord => ({
  goal: from.vec3(),
  homePosition: from.vec3(),
  homeRotation: from.quat(),
  low: from.vec3(),
  high: from.vec3(),
});
export const unpackGrasp = (numbers: Float64Array) => unpack(numbers, readGrasp);

/** `GridFrame` in the core. */
export interface GridFrameRecord {
  readonly cells: Vec3;
  readonly dimensions: number;
  readonly cellSize: number;
  readonly origin: Vec3;
}
const readGridFrame = (from: Reader): GridFrameRecord => ({
  cells: from.vec3(),
  dimensions: from.number(),
  cellSize: from.number(),
  origin: from.vec3(),
});
function writeGridFrame(to: Writer, record: GridFrameRecord): void {
  to.vec3(record.cells);
  to.number(record.dimensions);
  to.number(record.cellSize);
  to.vec3(record.origin);
}

/** `HoldRecord` in the core. */
export interface HoldRecord {
  readonly body: number;
  readonly isGripped: boolean;
}
const readHold = (from: Reader): HoldRecord => ({
  body: from.number(),
  isGripped: from.boolean(),
});
export const unpackEachHold = (numbers: Float64Array) => unpackEach(numbers, readHold);

/** `HullForces` in the core. */
export interface HullForcesRecord {
  readonly force: Vec3;
  readonly torque: Vec3;
  readonly submergedFraction: number;
}
const readHullForces = (from: Reader): HullForcesRecord => ({
  force: from.vec3(),
  torque: from.vec3(),
  submergedFraction: from.number(),
});
export const unpackHullForces = (numbers: Float64Array) => unpack(numbers, readHullForces);

/** `HullRecord` in the core. */
export interface HullRecord {
  readonly size: Vec3;
  readonly mass: number;
  readonly submergedFraction: number;
  readonly probeHeight: number;
}
const readHull = (from: Reader): HullRecord => ({
  size: from.vec3(),
  mass: from.number(),
  submergedFraction: from.number(),
  probeHeight: from.number(),
});
export const unpackHull = (numbers: Float64Array) => unpack(numbers, readHull);

/** `IndexRange` in the core. */
export interface IndexRangeRecord {
  readonly start: number;
  readonly count: number;
}
const readIndexRange = (from: Reader): IndexRangeRecord => ({
  start: from.number(),
  count: from.number(),
});

/** `JetRecord` in the core. */
export interface JetRecord {
  readonly source: number;
  readonly emitted: number;
  readonly inFlight: number;
  readonly landed: number;
  readonly brokenUp: number;
}
const readJet = (from: Reader): JetRecord => ({
  source: from.number(),
  emitted: from.number(),
  inFlight: from.number(),
  landed: from.number(),
  brokenUp: from.number(),
});
export const unpackJet = (numbers: Float64Array) => unpack(numbers, readJet);

/** `Kind` in the core. */
export const Kind = {
  nothing: 0,
  body: 1,
  jet: 2,
  puddle: 3,
  collider: 4,
  tap: 5,
  drops: 6,
  particleFluid: 7,
  smoke: 8,
  smokeSource: 9,
  flipLiquid: 10,
  floatingBody: 11,
  hull: 12,
  rodNetwork: 13,
  hole: 14,
  pipe: 15,
} as const;

/** `Likeness` in the core. */
export interface LikenessRecord {
  readonly up: Vec3;
  readonly bulk: number;
  readonly gravity: number;
  readonly contactAngle: number;
  readonly layer: DrawnLayerRecord;
  readonly surface: DrawnSurfaceRecord;
}
const readLikeness = (from: Reader): LikenessRecord => ({
  up: from.vec3(),
  bulk: from.number(),
  gravity: from.number(),
  contactAngle: from.number(),
  layer: readDrawnLayer(from),
  surface: readDrawnSurface(from),
});
export const unpackEachLikeness = (numbers: Float64Array) => unpackEach(numbers, readLikeness);

/** `LiquidForces` in the core. */
export interface LiquidForcesRecord {
  readonly force: Vec3;
  readonly torque: Vec3;
  readonly lift: Vec3;
  readonly centerOfBuoyancy: Vec3;
  readonly displacedVolume: number;
  readonly addedMass: number;
}
const readLiquidForces = (from: Reader): LiquidForcesRecord => ({
  force: from.vec3(),
  torque: from.vec3(),
  lift: from.vec3(),
  centerOfBuoyancy: from.vec3(),
  displacedVolume: from.number(),
  addedMass: from.number(),
});
export const unpackLiquidForces = (numbers: Float64Array) => unpack(numbers, readLiquidForces);

/** `Look` in the core. */
export interface LookRecord {
  readonly absorption: Vec3;
  readonly colorDepth: number;
  readonly turbidity: number;
  readonly metalness: number;
  readonly refractiveIndex: number;
}
const readLook = (from: Reader): LookRecord => ({
  absorption: from.vec3(),
  colorDepth: from.number(),
  turbidity: from.number(),
  metalness: from.number(),
  refractiveIndex: from.number(),
});

/** `MouthRecord` in the core. */
export interface MouthRecord {
  readonly center: Vec3;
  readonly normal: Vec3;
  readonly area: number;
  readonly hasLid: boolean;
  readonly rim: ReadonlyArray<Vec3>;
}
const readMouth = (from: Reader): MouthRecord => ({
  center: from.vec3(),
  normal: from.vec3(),
  area: from.number(),
  hasLid: from.boolean(),
  rim: from.list(() => from.vec3()),
});
export const unpackMouth = (numbers: Float64Array) => unpack(numbers, readMouth);

/** `Muscle` in the core. */
export interface MuscleRecord {
  readonly amplitude: number;
  readonly frequency: number;
  readonly phase: number;
}
function writeMuscle(to: Writer, record: MuscleRecord): void {
  to.number(record.amplitude);
  to.number(record.frequency);
  to.number(record.phase);
}

/** `NewFlipRecord` in the core. */
export interface NewFlipRecord {
  readonly grid: GridFrameRecord;
  readonly openSides: ReadonlyArray<boolean>;
  readonly settings: FlipSettingsRecord;
}
function writeNewFlip(to: Writer, record: NewFlipRecord): void {
  writeGridFrame(to, record.grid);
  to.list(record.openSides, (each) => to.boolean(each), 6);
  writeFlipSettings(to, record.settings);
}
export const packNewFlip = (record: NewFlipRecord) => pack(record, writeNewFlip);

/** `NewNodeRecord` in the core. */
export interface NewNodeRecord {
  readonly position: Vec3;
  readonly velocity: Vec3;
  readonly mass: number;
  readonly isFixed: boolean;
}
function writeNewNode(to: Writer, record: NewNodeRecord): void {
  to.vec3(record.position);
  to.vec3(record.velocity);
  to.number(record.mass);
  to.boolean(record.isFixed);
}

/** `NewPipeRecord` in the core. */
export interface NewPipeRecord {
  readonly from: PipeEndRecord;
  readonly to: PipeEndRecord;
  readonly bore: BoreRecord;
  readonly crest: number;
  readonly opening: number;
  readonly isPrimed: boolean;
}
function writeNewPipe(to: Writer, record: NewPipeRecord): void {
  writePipeEnd(to, record.from);
  writePipeEnd(to, record.to);
  writeBore(to, record.bore);
  to.number(record.crest);
  to.number(record.opening);
  to.boolean(record.isPrimed);
}
export const packNewPipe = (record: NewPipeRecord) => pack(record, writeNewPipe);

/** `NewRodNetworkRecord` in the core. */
export interface NewRodNetworkRecord {
  readonly nodes: ReadonlyArray<NewNodeRecord>;
  readonly rods: ReadonlyArray<NewRodRecord>;
  readonly triangles: ReadonlyArray<ReadonlyArray<number>>;
  readonly isFlat: boolean;
  readonly radius: number;
  readonly density: number;
  readonly lengthwiseDrag: number;
  readonly vessel: number;
  readonly liquidDensity: number;
  readonly liquidViscosity: number;
}
function writeNewRodNetwork(to: Writer, record: NewRodNetworkRecord): void {
  to.list(record.nodes, (each) => writeNewNode(to, each));
  to.list(record.rods, (each) => writeNewRod(to, each));
  to.list(record.triangles, (each) => to.list(each, (each) => to.number(each), 3));
  to.boolean(record.isFlat);
  to.number(record.radius);
  to.number(record.density);
  to.number(record.lengthwiseDrag);
  to.number(record.vessel);
  to.number(record.liquidDensity);
  to.number(record.liquidViscosity);
}
export const packNewRodNetwork = (record: NewRodNetworkRecord) => pack(record, writeNewRodNetwork);

/** `NewRodRecord` in the core. */
export interface NewRodRecord {
  readonly from: number;
  readonly to: number;
  readonly restLength: number;
  readonly stiffness: number;
  readonly damping: number;
  readonly drag: number;
  readonly muscle: MuscleRecord;
}
function writeNewRod(to: Writer, record: NewRodRecord): void {
  to.number(record.from);
  to.number(record.to);
  to.number(record.restLength);
  to.number(record.stiffness);
  to.number(record.damping);
  to.number(record.drag);
  writeMuscle(to, record.muscle);
}

/** `ParticleFluidRecord` in the core. */
export interface ParticleFluidRecord {
  readonly count: number;
  readonly spacing: number;
  readonly volume: number;
  readonly isAsleep: boolean;
  readonly isSpill: boolean;
  readonly revision: number;
  readonly collisions: CollisionCountsRecord;
}
const readParticleFluid = (from: Reader): ParticleFluidRecord => ({
  count: from.number(),
  spacing: from.number(),
  volume: from.number(),
  isAsleep: from.boolean(),
  isSpill: from.boolean(),
  revision: from.number(),
  collisions: readCollisionCounts(from),
});
export const unpackParticleFluid = (numbers: Float64Array) => unpack(numbers, readParticleFluid);

/** `PipeEndRecord` in the core. */
export interface PipeEndRecord {
  readonly body: number;
  readonly position: Vec3;
  readonly direction: Vec3;
}
function writePipeEnd(to: Writer, record: PipeEndRecord): void {
  to.number(record.body);
  to.vec3(record.position);
  to.vec3(record.direction);
}

/** `PipeRecord` in the core. */
export interface PipeRecord {
  readonly valve: ValveRecord;
  readonly length: number;
  readonly volume: number;
}
const readPipe = (from: Reader): PipeRecord => ({
  valve: readValve(from),
  length: from.number(),
  volume: from.number(),
});
export const unpackPipe = (numbers: Float64Array) => unpack(numbers, readPipe);

/** `PointFrameRecord` in the core. */
export interface PointFrameRecord {
  readonly low: Vec3;
  readonly high: Vec3;
  readonly origin: Vec3;
}
const readPointFrame = (from: Reader): PointFrameRecord => ({
  low: from.vec3(),
  high: from.vec3(),
  origin: from.vec3(),
});
export const unpackPointFrame = (numbers: Float64Array) => unpack(numbers, readPointFrame);

/** `Pose` in the core. */
export interface PoseRecord {
  readonly position: Vec3;
  readonly rotation: Quat;
}
const readPose = (from: Reader): PoseRecord => ({
  position: from.vec3(),
  rotation: from.quat(),
});
export const unpackPose = (numbers: Float64Array) => unpack(numbers, readPose);

/** `Pour::State` in the core. */
export const PourState = {
  lifting: 0,
  pouring: 1,
  returning: 2,
  done: 3,
  cancelled: 4,
} as const;

/** `PourPace` in the core. */
export interface PourPaceRecord {
  readonly flow: number;
  readonly freeFlow: number;
  readonly diameter: number;
}
const readPourPace = (from: Reader): PourPaceRecord => ({
  flow: from.number(),
  freeFlow: from.number(),
  diameter: from.number(),
});
export const unpackPourPace = (numbers: Float64Array) => unpack(numbers, readPourPace);

/** `PourRecord` in the core. */
export interface PourRecord {
  readonly id: number;
  readonly body: number;
  readonly target: number;
  readonly state: keyof typeof PourState;
  readonly volume: number;
  readonly delivered: number;
  readonly spilled: number;
}
const readPour = (from: Reader): PourRecord => ({
  id: from.number(),
  body: from.number(),
  target: from.number(),
  state: from.name(PourState),
  volume: from.number(),
  delivered: from.number(),
  spilled: from.number(),
});
export const unpackEachPour = (numbers: Float64Array) => unpackEach(numbers, readPour);

/** `PuddleRecord` in the core. */
export interface PuddleRecord {
  readonly position: Vec3;
  readonly radius: number;
  readonly depth: number;
  readonly volume: number;
  readonly temperature: number;
}
const readPuddle = (from: Reader): PuddleRecord => ({
  position: from.vec3(),
  radius: from.number(),
  depth: from.number(),
  volume: from.number(),
  temperature: from.number(),
});
export const unpackPuddle = (numbers: Float64Array) => unpack(numbers, readPuddle);

/** `RodNetworkRecord` in the core. */
export interface RodNetworkRecord {
  readonly nodeCount: number;
  readonly rodCount: number;
  readonly isAsleep: boolean;
}
const readRodNetwork = (from: Reader): RodNetworkRecord => ({
  nodeCount: from.number(),
  rodCount: from.number(),
  isAsleep: from.boolean(),
});
export const unpackRodNetwork = (numbers: Float64Array) => unpack(numbers, readRodNetwork);

/** `SmokeFrameRecord` in the core. */
export interface SmokeFrameRecord {
  readonly peakDensity: number;
  readonly visible: CellRangeRecord;
}
const readSmokeFrame = (from: Reader): SmokeFrameRecord => ({
  peakDensity: from.number(),
  visible: readCellRange(from),
});
export const unpackSmokeFrame = (numbers: Float64Array) => unpack(numbers, readSmokeFrame);

/** `SmokeGridRecord` in the core. */
export interface SmokeGridRecord {
  readonly frame: GridFrameRecord;
  readonly walls: ReadonlyArray<SmokeWallRecord>;
  readonly step: number;
}
const readSmokeGrid = (from: Reader): SmokeGridRecord => ({
  frame: readGridFrame(from),
  walls: from.list(() => readSmokeWall(from), 6),
  step: from.number(),
});
function writeSmokeGrid(to: Writer, record: SmokeGridRecord): void {
  writeGridFrame(to, record.frame);
  to.list(record.walls, (each) => writeSmokeWall(to, each), 6);
  to.number(record.step);
}
export const unpackSmokeGrid = (numbers: Float64Array) => unpack(numbers, readSmokeGrid);
export const packSmokeGrid = (record: SmokeGridRecord) => pack(record, writeSmokeGrid);

/** `SmokeQuantity` in the core. */
export const SmokeQuantity = {
  density: 0,
  temperature: 1,
  solid: 2,
  velocity: 3,
} as const;

/** `SmokeReportRecord` in the core. */
export interface SmokeReportRecord {
  readonly divergenceLeft: number;
  readonly pressureIterations: number;
  readonly substeps: number;
  readonly isAsleep: boolean;
}
const readSmokeReport = (from: Reader): SmokeReportRecord => ({
  divergenceLeft: from.number(),
  pressureIterations: from.number(),
  substeps: from.number(),
  isAsleep: from.boolean(),
});
export const unpackSmokeReport = (numbers: Float64Array) => unpack(numbers, readSmokeReport);

/** `SmokeSettings` in the core. */
export interface SmokeSettingsRecord {
  readonly isExplicit: boolean;
  readonly advectionOrder: number;
  readonly kinematicViscosity: number;
  readonly confinement: number;
  readonly fading: number;
  readonly cooling: number;
  readonly ambientTemperature: number;
  readonly ambientDensity: number;
  readonly pressureTolerance: number;
  readonly color: number;
  readonly extinction: number;
}
const readSmokeSettings = (from: Reader): SmokeSettingsRecord => ({
  isExplicit: from.boolean(),
  advectionOrder: from.number(),
  kinematicViscosity: from.number(),
  confinement: from.number(),
  fading: from.number(),
  cooling: from.number(),
  ambientTemperature: from.number(),
  ambientDensity: from.number(),
  pressureTolerance: from.number(),
  color: from.number(),
  extinction: from.number(),
});
function writeSmokeSettings(to: Writer, record: SmokeSettingsRecord): void {
  to.boolean(record.isExplicit);
  to.number(record.advectionOrder);
  to.number(record.kinematicViscosity);
  to.number(record.confinement);
  to.number(record.fading);
  to.number(record.cooling);
  to.number(record.ambientTemperature);
  to.number(record.ambientDensity);
  to.number(record.pressureTolerance);
  to.number(record.color);
  to.number(record.extinction);
}
export const unpackSmokeSettings = (numbers: Float64Array) => unpack(numbers, readSmokeSettings);
export const packSmokeSettings = (record: SmokeSettingsRecord) => pack(record, writeSmokeSettings);

/** `SmokeSource` in the core. */
export interface SmokeSourceRecord {
  readonly id: number;
  readonly position: Vec3;
  readonly radius: number;
  readonly density: number;
  readonly temperature: number;
  readonly blows: boolean;
  readonly velocity: Vec3;
  readonly acceleration: Vec3;
}
const readSmokeSource = (from: Reader): SmokeSourceRecord => ({
  id: from.number(),
  position: from.vec3(),
  radius: from.number(),
  density: from.number(),
  temperature: from.number(),
  blows: from.boolean(),
  velocity: from.vec3(),
  acceleration: from.vec3(),
});
function writeSmokeSource(to: Writer, record: SmokeSourceRecord): void {
  to.number(record.id);
  to.vec3(record.position);
  to.number(record.radius);
  to.number(record.density);
  to.number(record.temperature);
  to.boolean(record.blows);
  to.vec3(record.velocity);
  to.vec3(record.acceleration);
}
export const unpackSmokeSource = (numbers: Float64Array) => unpack(numbers, readSmokeSource);
export const packSmokeSource = (record: SmokeSourceRecord) => pack(record, writeSmokeSource);

/** `SmokeWall` in the core. */
export interface SmokeWallRecord {
  readonly type: keyof typeof SmokeWallType;
  readonly velocity: Vec3;
}
const readSmokeWall = (from: Reader): SmokeWallRecord => ({
  type: from.name(SmokeWallType),
  velocity: from.vec3(),
});
function writeSmokeWall(to: Writer, record: SmokeWallRecord): void {
  to.number(SmokeWallType[record.type]);
  to.vec3(record.velocity);
}

/** `SmokeWall::Type` in the core. */
export const SmokeWallType = {
  solid: 0,
  sliding: 1,
  open: 2,
} as const;

/** `ValveRecord` in the core. */
export interface ValveRecord {
  readonly opening: number;
  readonly flow: number;
  readonly diameter: number;
}
const readValve = (from: Reader): ValveRecord => ({
  opening: from.number(),
  flow: from.number(),
  diameter: from.number(),
});
export const unpackValve = (numbers: Float64Array) => unpack(numbers, readValve);

/** `VesselSource::Reading` in the core. */
export const VesselSourceReading = {
  asModelled: 0,
  interior: 1,
  hollowed: 2,
} as const;
