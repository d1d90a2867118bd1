import { type Bounds, VOLUME } from '../base/bounds.js';
import {
  checkBoolean,
  checkName,
  checkNumber,
  checkQuat,
  checkVec3,
  reject,
} from '../base/checks.js';
import type { Quat, Vec3 } from '../base/vectors.js';
import {
  type FoundCavityRecord,
  unpackBodySample,
  unpackDrink,
  unpackMouth,
  unpackPourPace,
} from '../core/boundary.js';
import { Movable } from '../handles/movable.js';
import { checkThing } from '../handles/thing-checks.js';
import {
  CONCENTRATION,
  checkPortions,
  checkTemperature,
  toPortion,
} from '../media/liquid-checks.js';
import type { MeasuredPortion, Portion, PortionOptions } from '../media/media.js';
import type { Pour } from '../pours/pour.js';
import { checkPourOptions, type PourOptions } from '../pours/pour-options.js';
import { warnIfSlow } from '../pours/slow-pours.js';
import { findCavity, warnOfDoubts } from '../shapes/cavities.js';
import type { Job, Steps } from '../shapes/job.js';
import { MeshVessel } from '../shapes/mesh-vessel.js';
import type { ProfilePoint } from '../shapes/profile-point.js';
import { checkBodyOptions, HEAT_TRANSFER } from './body-options.js';
import { checkHoleOptions, Hole, type HoleOptions } from './hole.js';

/** An opening of a vessel, in the body's own frame. */
export interface Mouth {
  readonly center: Vec3;
  /** Out of the vessel. */
  readonly normal: Vec3;
  /** m². */
  readonly area: number;
  /** Whether it is shut while the body is `closed`. */
  readonly hasLid: boolean;
  /** Anticlockwise about the normal. */
  readonly rim: readonly Vec3[];
}

/** A body's liquid at one point. */
export interface BodySample extends Pick<Portion, 'medium' | 'concentrations'> {
  /** K. */
  readonly temperature: number;
  /** At that temperature, Pa·s. The medium's own is for 20 °C. */
  readonly viscosity: number;
  /** Above the air's, Pa. */
  readonly pressure: number;
  /** With the vessel's own, and its waves and swirl, m/s. */
  readonly velocity: Vec3;
}

/** A fill that is over 1 by no more than this is the rounding of a sum. */
const FILL_ROUNDING = 1e-9;
const FOAM_HEIGHT: Bounds = { min: 0, max: 1000, unit: 'm' };

/** A vessel and the liquid that stands in it. */
export class LiquidBody extends Movable {
  /** Liquid held, m³. */
  get volume(): number {
    return this.core.volume(this.id);
  }

  /**
   * Its volume over its capacity. Assigning a share from 0 to 1 adds or removes some of every layer
   * and solute alike. An empty body gets what it last held, or else the medium it was added with.
   */
  get fill(): number {
    const { volume } = this;
    return volume > 0 ? volume / this.capacity : 0;
  }

  set fill(share: number) {
    // A brimming glass holds a little over its capacity, and that may be assigned back.
    if (!(checkNumber('fill', share) >= 0 && share <= Math.max(1 + FILL_ROUNDING, this.fill))) {
      reject('fill', share, 'pass a share of its capacity from 0 to 1, such as 0.5 for half full');
    }
    this.expect(this.core.setFill(this.id, share, checkPortions({ volume: 0 })));
  }

  /** Of its liquid, kg. */
  get mass(): number {
    return this.core.liquidMass(this.id);
  }

  /** Of its liquid as it lies now, waves included; the body's position if it is empty. */
  get centerOfMass(): Vec3 {
    return this.core.liquidCenter(this.id);
  }

  /** Bottom first. There is one for each phase, or up to twelve with `stratify`. */
  get layers(): MeasuredPortion[] {
    return this.core.layers(this.id).map(toPortion);
  }

  /** Of all its liquid stirred together, or of the air if it is empty. K. Assigning sets it all. */
  get temperature(): number {
    return this.#drink().temperature;
  }

  set temperature(temperature: number) {
    this.core.setTemperature(this.id, checkTemperature('temperature', temperature));
  }

  /** How readily it trades heat with the air, W/m²K. 0 insulates it. */
  get heatTransfer(): number {
    return this.#drink().heatTransfer;
  }

  set heatTransfer(transfer: number) {
    this.core.setHeatTransfer(this.id, checkNumber('heatTransfer', transfer, HEAT_TRANSFER));
  }

  /** The water that has condensed on its outside, kg/m². From 0.0003 it looks misted. */
  get dew(): number {
    return this.#drink().dew;
  }

  /** Of the foam on its liquid, m. Assigning whips up or settles foam, and changes no volume. */
  get foamHeight(): number {
    return this.#drink().foamHeight;
  }

  set foamHeight(height: number) {
    this.expect(this.core.setFoamHeight(this.id, checkNumber('foamHeight', height, FOAM_HEIGHT)));
  }

  /** Whether liquids that could mix lie in layers until something mixes them. */
  get stratify(): boolean {
    return this.#drink().isStratified;
  }

  set stratify(stratifies: boolean) {
    this.expect(this.core.setStratified(this.id, checkBoolean('stratify', stratifies)));
  }

  /** Whether its liquid breaks loose and churns in 3-D when it is shaken hard. */
  get churn(): boolean {
    return this.core.mayChurn(this.id);
  }

  set churn(churns: boolean) {
    if (this.churn === checkBoolean('churn', churns)) return;
    this.link.requireFull('churn: true');
    this.expect(this.core.allowChurn(this.id, churns));
  }

  /** Whether its liquid has broken loose, and has yet to settle. */
  get churning(): boolean {
    return this.core.isChurning(this.id);
  }

  /** With `stratify` or `churn`: how far liquids that do not mix are shaken into a cloud, from 0 to 1. */
  get cloudiness(): number {
    return this.#drink().emulsion;
  }

  /** Leaves one layer for each phase, as a thorough stir would. */
  mix(): void {
    this.core.mix(this.id);
  }

  /** Widest first. */
  get mouths(): Mouth[] {
    const { core, id } = this;
    return Array.from({ length: core.mouthCount(id) }, (_, index) =>
      unpackMouth(core.mouth(id, index)),
    );
  }

  /** Whether its lid is on, shutting its mouths to liquid inside and to streams from outside. */
  get closed(): boolean {
    return this.core.isClosed(this.id);
  }

  set closed(closed: boolean) {
    this.expect(this.core.setClosed(this.id, checkBoolean('closed', closed)));
  }

  /** Whether it is at rest, and so costs nearly nothing. */
  get sleeping(): boolean {
    return this.core.isAsleep(this.id);
  }

  /** What it holds upright to the lowest point of its rim, m³. */
  get capacity(): number {
    return this.core.capacity(this.id);
  }

  /** What it would hold to the lowest point of its rim, so turned in the world's gravity, m³. */
  capacityAt(rotation: Quat): number {
    const { x, y, z, w } = checkQuat('rotation', rotation);
    return this.core.capacityAt(this.id, x, y, z, w);
  }

  /** Adds one portion, or all that `take` returned. What does not fit runs over the rim. */
  add(portions: PortionOptions | readonly PortionOptions[]): void {
    this.expect(this.core.add(this.id, checkPortions(portions)));
  }

  /** Puts one portion, or several, in place of all that it holds. None empties it. */
  setContents(portions: PortionOptions | readonly PortionOptions[]): void {
    this.expect(this.core.setContents(this.id, checkPortions(portions)));
  }

  /** Takes up to `volume` m³ from the top. Returns a portion for each layer, top first. */
  take(volume: number): MeasuredPortion[] {
    const wanted = volume === Infinity ? volume : checkNumber('volume', volume, VOLUME);
    return this.core.take(this.id, wanted).map(toPortion);
  }

  /**
   * Lifts it, tips it over `target` and sets it down again, as the world advances. It throws if that
   * cannot be done cleanly. `place`, `teleport` or another `pourInto` cancels it.
   */
  pourInto(target: LiquidBody, options: PourOptions = {}): Pour {
    const { core, link } = this;
    const targetId = checkThing('target', target, link);
    if (!(target instanceof LiquidBody)) reject('target', target, 'pass a body');
    const { volume, fill, flow, height } = checkPourOptions(options);
    for (const prepare of link.pours.beforePlanning) prepare();
    this.expect(core.pourInto(this.id, targetId, volume, fill, flow, height));
    const pace = unpackPourPace(core.numbers());
    const pour = link.pours.adopt();
    if (Number.isNaN(flow)) warnIfSlow(pour.volume, pace);
    return pour;
  }

  /** The `pourInto` that is under way from it, or null. */
  get pour(): Pour | null {
    this.coreAs(this.noun);
    return this.link.pours.byHandFrom(this.id);
  }

  /** A solute's amount per m³ of all its liquid; 0 if there is none. */
  concentration(name: string): number {
    return this.core.concentration(this.id, checkName('name', name));
  }

  /**
   * Makes or uses up a solute, as a reaction does: in one layer, counted from the bottom, or else in
   * all of them. The change goes to the solute's `added` or `removed` account.
   */
  setConcentration(name: string, concentration: number, layer?: number): void {
    const count = this.layers.length;
    if (layer !== undefined && !(Number.isInteger(layer) && layer >= 0 && layer < count)) {
      reject('layer', layer, `pass the index of one of its ${count} layers, or nothing for all`);
    }
    const solute = checkName('name', name);
    const value = checkNumber('concentration', concentration, CONCENTRATION);
    const [first, end] = layer === undefined ? [0, count] : [layer, layer + 1];
    this.expect(this.core.setConcentration(this.id, solute, value, first, end));
  }

  /** A hole through its wall, which is also a tap. */
  addHole(options: HoleOptions): Hole {
    return this.link.added(Hole, this.core.addHole(this.id, ...checkHoleOptions(options)));
  }

  get holes(): Hole[] {
    return this.link.findAll(Hole, this.core.holeIds(this.id));
  }

  /** The height along world up of its surface at rest; of its lowest point if it is empty. */
  get level(): number {
    return this.core.level(this.id);
  }

  /** The heights along world up of the layers' tops at rest, bottom first. */
  get layerTops(): number[] {
    return Array.from(this.core.layerTops(this.id));
  }

  /** Pressure above the air's, Pa; 0 outside its liquid. */
  pressureAt(point: Vec3): number {
    return this.core.pressureAt(this.id, checkVec3('point', point));
  }

  /** Its liquid at a point of the world, or null where there is none. */
  sample(point: Vec3): BodySample | null {
    const { core } = this;
    if (!core.sample(this.id, checkVec3('point', point))) return null;
    const { layer, turbidity, ...readings } = unpackBodySample(core.numbers());
    const { medium, concentrations, temperature } = this.layers[layer] as MeasuredPortion;
    return { medium: { ...medium, turbidity }, concentrations, temperature, ...readings };
  }

  /** The world y of its surface, with waves and meniscus; null if it does not pass over (x, z). */
  surfaceHeightAt(x: number, z: number): number | null {
    const height = this.core.surfaceHeightAt(this.id, checkNumber('x', x), checkNumber('z', z));
    return Number.isNaN(height) ? null : height;
  }

  /** Its surface's lowest natural frequencies in its present fill and pose, Hz, ascending. */
  get modeFrequencies(): number[] {
    return Array.from(this.core.modeFrequencies(this.id));
  }

  /** Heaps `volume` m³ of its own liquid over a point, from where it runs out as waves. */
  knock(point: Vec3, volume: number): void {
    const at = checkVec3('point', point);
    this.expect(this.core.knock(this.id, at, checkNumber('volume', volume, VOLUME)));
  }

  /** @internal */
  protected get noun(): string {
    return 'body';
  }

  #drink() {
    return unpackDrink(this.core.drink(this.id));
  }
}

/** @internal `found` is the cavity of its `MeshVessel`, if this job has that already. */
export function addBody(job: Job, options: unknown): Steps<LiquidBody> {
  return addCheckedBody(job, checkBodyOptions(options));
}

/** @internal */
export function* addCheckedBody(
  job: Job,
  {
    shape,
    position,
    rotation,
    wallThickness,
    contents,
    ...rest
  }: ReturnType<typeof checkBodyOptions>,
  found?: FoundCavityRecord,
): Steps<LiquidBody> {
  const { link } = job;
  if (rest.churn) link.requireFull('churn: true');
  yield;
  let key = 0;
  if (shape instanceof MeshVessel) {
    const cavity = found ?? (yield* findCavity(job, shape, wallThickness));
    warnOfDoubts(link, shape, cavity);
    key = cavity.key;
  }
  const lathe = shape instanceof MeshVessel ? undefined : shape;
  const flat = (points: readonly ProfilePoint[] = []) =>
    Float64Array.from(points.flatMap(({ x, y }) => [x, y]));
  const sides = [flat(lathe?.points), flat(lathe?.outside)] as const;
  const manners = [rest.dribble, rest.heatTransfer, rest.stratify] as const;
  const added = link.core.addBody(
    ...sides,
    key,
    position,
    rotation,
    wallThickness,
    ...manners,
    contents,
  );
  const body = link.added(LiquidBody, added);
  if (rest.churn) body.churn = true;
  return body;
}
