/// <reference lib="esnext.disposable" preserve="true" />

import { type Bounds, FRAME_TIME } from '../base/bounds.js';
import { checkName, checkNumber, reject } from '../base/checks.js';
import type { Vec3 } from '../base/vectors.js';
import type { BodyOptions } from '../bodies/body-options.js';
import { addBody, LiquidBody } from '../bodies/liquid-body.js';
import { Clip, refuseWhileRecording } from '../clips/clip.js';
import { type ClipOptions, checkClipOptions } from '../clips/clip-options.js';
import { addCollider, Collider } from '../colliders/collider.js';
import type { ColliderOptions } from '../colliders/collider-options.js';
import {
  Kind,
  unpackAccounts,
  unpackAir,
  unpackEachDrop,
  unpackLiquidForces,
} from '../core/boundary.js';
import type { Host } from '../core/host.js';
import { addFlipLiquid, FlipLiquid } from '../flip/flip-liquid.js';
import type { FlipLiquidOptions } from '../flip/flip-options.js';
import { addBuoyancyVolume, type BuoyancyVolume } from '../floating/buoyancy-volume.js';
import type { BuoyancyVolumeOptions } from '../floating/buoyancy-volume-options.js';
import { addFloatingBody, FloatingBody } from '../floating/floating-body.js';
import {
  checkLiquidForceOptions,
  type FloatingBodyOptions,
  type LiquidForceOptions,
  type LiquidForces,
} from '../floating/floating-options.js';
import type { Drop } from '../free-liquid/drop.js';
import { Puddle } from '../free-liquid/puddle.js';
import { addTap, Tap } from '../free-liquid/tap.js';
import type { TapOptions } from '../free-liquid/tap-options.js';
import { linkOf, WorldLink } from '../handles/link.js';
import { SleepWatcher } from '../handles/sleep-watcher.js';
import { checkThing } from '../handles/thing-checks.js';
import { jurinHeight, type TubeMeniscus, tubeMeniscus } from '../media/capillarity.js';
import { checkTemperature } from '../media/liquid-checks.js';
import type { Medium } from '../media/media.js';
import { defineSolute, type SoluteOptions } from '../media/solutes.js';
import { addParticleFluid, ParticleFluid } from '../particles/particle-fluid.js';
import type { ParticleFluidOptions } from '../particles/particle-options.js';
import { addPipe, Pipe } from '../pipes/pipe.js';
import {
  checkPipeFlowOptions,
  type PipeFlowOptions,
  type PipeOptions,
} from '../pipes/pipe-options.js';
import { addRodNetwork, RodNetwork } from '../rods/rod-network.js';
import type { RodNetworkOptions } from '../rods/rod-options.js';
import { type AsyncOptions, runInSlices, runNow } from '../shapes/job.js';
import { addSmoke, Smoke } from '../smoke/smoke.js';
import type { SmokeOptions } from '../smoke/smoke-options.js';
import type { Accounts } from './accounts.js';
import { EventHub, type FluidEventMap, type FluidEventType } from './events.js';
import { restoreWorld, startWorld } from './opening.js';
import { Jet, type Thing } from './thing.js';
import { checkGravity, type HostOptions, HUMIDITY, type WorldOptions } from './world-options.js';

const RUN_TIME: Bounds = { min: 0, max: 86_400, unit: 's' };
const LARGEST_ID = 0xffff_ffff;

/** Owns every body, jet and puddle. It works in SI units and radians. */
export class FluidWorld {
  readonly #link: WorldLink;
  readonly #events = new EventHub();
  readonly #sleepWatcher = new SleepWatcher(
    () => (this.#link.isDisposed ? undefined : this.sleeping),
    (type) => {
      this.#events.announce(type, this.time);
      if (type === 'wake') for (const wake of this.#link.wakeListeners) wake();
    },
  );

  private constructor(link: WorldLink) {
    if (!(link instanceof WorldLink)) {
      reject('The argument of new FluidWorld', link, 'use await FluidWorld.create(options)');
    }
    this.#link = link;
    link.adopt(this);
    link.onCall = this.#sleepWatcher.checkSoon;
    link.pours.read();
  }

  declare static create: (options?: WorldOptions) => Promise<FluidWorld>;

  /** A new world from a `snapshot`. It has the same ids, and continues bit for bit. */
  declare static restore: (bytes: Uint8Array, options?: HostOptions) => Promise<FluidWorld>;

  /**
   * @internal The class that an entry point exports, whose worlds run on its module. A page may
   * import both editions, and a world of one is then an instance of the other's class too.
   */
  static on(host: Host): typeof FluidWorld {
    const AnyWorld = FluidWorld;
    return class FluidWorld extends AnyWorld {
      static override async create(options: WorldOptions = {}) {
        return new FluidWorld(await startWorld(host, options));
      }

      static override async restore(bytes: Uint8Array, options: HostOptions = {}) {
        return new FluidWorld(await restoreWorld(host, bytes, options));
      }

      static override [Symbol.hasInstance](value: unknown) {
        return value instanceof AnyWorld;
      }
    };
  }

  /** One frame of `dt` seconds. It simulates at most 0.1 s, so a long pause costs no more. */
  advance(dt: number): void {
    checkNumber('dt', dt, FRAME_TIME);
    this.#begin('advance', dt);
    this.#finish(this.#link.core.advance(dt));
  }

  /** Simulates all of `seconds`, up to a day at a time. For headless use. */
  run(seconds: number): void {
    checkNumber('seconds', seconds, RUN_TIME);
    this.#begin('run', seconds);
    this.#finish(this.#link.core.run(seconds));
  }

  /**
   * Simulates the coming seconds now, with no events, and comes back. The clip can then show any
   * moment of them.
   */
  record(options: ClipOptions): Clip {
    refuseWhileRecording(this.#link, 'record');
    const checked = checkClipOptions(options);
    // Events that are already due would otherwise fire again each time that the clip starts over.
    this.#finish(true);
    return new Clip(this.#link, checked, () => this.#sleepWatcher.skip());
  }

  /** Seconds simulated. */
  get time(): number {
    return this.#link.core.time();
  }

  /** Whether everything in it is at rest. Drinks still cool, and heads sink, if it is advanced. */
  get sleeping(): boolean {
    return this.#link.core.isWorldAsleep();
  }

  /** The fixed step, s. */
  get step(): number {
    return this.#link.core.step();
  }

  /** How many threads it really runs on. */
  get threads(): number {
    return this.#link.threads;
  }

  /** m/s². To change it, assign a whole vector. */
  get gravity(): Vec3 {
    return Object.freeze(this.#link.core.gravity());
  }

  set gravity(gravity: Vec3) {
    this.#link.core.setGravity(checkGravity(gravity));
  }

  /** What vessels cool or warm towards, K. */
  get airTemperature(): number {
    return unpackAir(this.#link.core.air()).temperature;
  }

  set airTemperature(temperature: number) {
    this.#link.core.setAir(checkTemperature('airTemperature', temperature), this.airHumidity);
  }

  /** Relative, from 0 to 1. */
  get airHumidity(): number {
    return unpackAir(this.#link.core.air()).humidity;
  }

  set airHumidity(humidity: number) {
    this.#link.core.setAir(this.airTemperature, checkNumber('airHumidity', humidity, HUMIDITY));
  }

  addBody(options: BodyOptions): LiquidBody {
    return runNow(this.#link, addBody, options);
  }

  /**
   * The same body as `addBody` gives. A `MeshVessel` is prepared in short slices, and the page and
   * the world carry on meanwhile. Things that are added so join the world in the order of the calls.
   */
  addBodyAsync(options: BodyOptions & AsyncOptions): Promise<LiquidBody> {
    return runInSlices(this.#link, addBody, options);
  }

  /** An obstacle to all that flows. */
  addCollider(options: ColliderOptions): Collider {
    return runNow(this.#link, addCollider, options);
  }

  /** As `addBodyAsync`, for a collider that may be a large mesh. */
  addColliderAsync(options: ColliderOptions & AsyncOptions): Promise<Collider> {
    return runInSlices(this.#link, addCollider, options);
  }

  /** A rigid solid that floats or sinks in any liquid, or a hull that floats on open water. */
  addFloatingBody(options: FloatingBodyOptions): FloatingBody {
    return runNow(this.#link, addFloatingBody, options);
  }

  /** As `addBodyAsync`, for a floating body that may be the hull of many points. */
  addFloatingBodyAsync(options: FloatingBodyOptions & AsyncOptions): Promise<FloatingBody> {
    return runInSlices(this.#link, addFloatingBody, options);
  }

  /** What the vessels' liquid would do to a solid that your own physics engine moves. */
  forcesOn(options: LiquidForceOptions): LiquidForces {
    // Spread in place, this call is minified to a syntax error by webpack 5.114.2.
    const solid = checkLiquidForceOptions(options);
    return unpackLiquidForces(this.#link.core.liquidForces(...solid));
  }

  /** The lift on a box-shaped hull, from waves of your own. */
  addBuoyancyVolume(options: BuoyancyVolumeOptions): BuoyancyVolume {
    return addBuoyancyVolume(this.#link, options);
  }

  /** A soft body or a swimmer: point masses and sprung rods that liquid drags. */
  addRodNetwork(options: RodNetworkOptions): RodNetwork {
    this.#link.requireFull('addRodNetwork');
    return addRodNetwork(this.#link, options);
  }

  /** A source with no vessel behind it. */
  addTap(options: TapOptions): Tap {
    return addTap(this.#link, options);
  }

  /** Joins two bodies, or one to the air. */
  addPipe(options: PipeOptions): Pipe {
    return addPipe(this.#link, options);
  }

  /** Bulk liquid as particles. It starts empty; see `fillBox`. */
  addParticleFluid(options: ParticleFluidOptions): ParticleFluid {
    this.#link.requireFull('addParticleFluid');
    return addParticleFluid(this.#link, options);
  }

  /** Liquid on a grid, whose waves can break. It starts empty; see `fillBox`. */
  addFlipLiquid(options: FlipLiquidOptions): FlipLiquid {
    this.#link.requireFull('addFlipLiquid');
    return addFlipLiquid(this.#link, options);
  }

  /** Still, clear air on a grid, ready for sources of smoke. */
  addSmoke(options: SmokeOptions): Smoke {
    this.#link.requireFull('addSmoke');
    return addSmoke(this.#link, options);
  }

  /** Removes a clip, or anything that has an id. Its liquid goes to the `removed` account. */
  remove(thing: Thing | Clip): void {
    if (thing instanceof Clip && linkOf(thing) === this.#link) {
      thing.remove();
      return;
    }
    this.#link.core.remove(checkThing('thing', thing, this.#link));
    this.#link.pours.refresh();
  }

  get bodies(): LiquidBody[] {
    return this.#link.findAll(LiquidBody, this.#link.core.idsOf(Kind.body));
  }

  get jets(): Jet[] {
    return this.#link.findAll(Jet, this.#link.core.idsOf(Kind.jet));
  }

  get puddles(): Puddle[] {
    return this.#link.findAll(Puddle, this.#link.core.idsOf(Kind.puddle));
  }

  get colliders(): Collider[] {
    return this.#link.findAll(Collider, this.#link.core.idsOf(Kind.collider));
  }

  get floatingBodies(): FloatingBody[] {
    return this.#link.findAll(FloatingBody, this.#link.core.idsOf(Kind.floatingBody));
  }

  get rodNetworks(): RodNetwork[] {
    return this.#link.findAll(RodNetwork, this.#link.core.idsOf(Kind.rodNetwork));
  }

  /** Those that were added, FLIP liquids among them, and those that spills have made. */
  get particleFluids(): ParticleFluid[] {
    const fluids = this.#link.findAll(ParticleFluid, this.#link.core.idsOf(Kind.particleFluid));
    return [...fluids, ...this.flipLiquids];
  }

  get flipLiquids(): FlipLiquid[] {
    return this.#link.findAll(FlipLiquid, this.#link.core.idsOf(Kind.flipLiquid));
  }

  get pipes(): Pipe[] {
    return this.#link.findAll(Pipe, this.#link.core.idsOf(Kind.pipe));
  }

  get taps(): Tap[] {
    return this.#link.findAll(Tap, this.#link.core.idsOf(Kind.tap));
  }

  /** How many lone drops there are, in the air and on walls. */
  get dropCount(): number {
    return this.#link.core.dropCount();
  }

  /** A copy of every lone drop, in no set order. Drawing does not need it. */
  readDrops(): Drop[] {
    return unpackEachDrop(this.#link.core.drops());
  }

  /** Removes every lone drop. Its liquid goes to the `removed` account. */
  removeDrops(): void {
    this.#link.core.removeDrops();
  }

  get smokes(): Smoke[] {
    return this.#link.findAll(Smoke, this.#link.core.idsOf(Kind.smoke));
  }

  /** The one object for this id, or undefined if nothing has it now. */
  get(id: number): Thing | undefined {
    if (!Number.isInteger(id)) return reject('id', id, "pass a thing's id, a whole number");
    return this.#link.handles.get(id > 0 && id <= LARGEST_ID ? id : 0) as Thing | undefined;
  }

  /** Where all the liquid is, m³. */
  get accounts(): Accounts {
    return unpackAccounts(this.#link.core.accounts());
  }

  /** Where all the heat is, in joules beyond what the same liquid would have at 20 °C. */
  get heatAccounts(): Accounts {
    return unpackAccounts(this.#link.core.heatAccounts());
  }

  /** Where all of one solute is, in the unit of its concentration times m³. */
  soluteAccounts(name: string): Accounts {
    return unpackAccounts(this.#link.core.soluteAccounts(checkName('name', name)));
  }

  /** Gives a solute a colour, which deepens with its concentration. Others are colourless. */
  defineSolute(name: string, options?: SoluteOptions): void {
    defineSolute(this.#link, name, options);
  }

  /** The surface of a liquid in an upright tube that dips into it, under the present gravity. */
  tubeMeniscus(medium: Medium, radius: number): TubeMeniscus {
    return tubeMeniscus(this.#link, medium, radius);
  }

  /** The mean height of that surface over the level outside the tube, m. */
  jurinHeight(medium: Medium, radius: number): number {
    return jurinHeight(this.#link, medium, radius);
  }

  /** The steady flow through a full pipe, m³/s. It has the sign of the pressure. */
  pipeFlow(options: PipeFlowOptions): number {
    return this.#link.core.pipeFlow(...checkPipeFlowOptions(options));
  }

  /** Listeners are called as `advance` or `run` ends, in time order, and may call the world. */
  addEventListener<Type extends FluidEventType>(
    type: Type,
    listener: (event: FluidEventMap[Type]) => void,
  ): void {
    this.#events.add(type, listener);
  }

  removeEventListener<Type extends FluidEventType>(
    type: Type,
    listener: (event: FluidEventMap[Type]) => void,
  ): void {
    this.#events.remove(type, listener);
  }

  /** The whole world as bytes, for `FluidWorld.restore`. */
  snapshot(): Uint8Array {
    const { core } = this.#link;
    this.#link.expect(core.save());
    return new Uint8Array(core.saved());
  }

  /** Frees its memory and stops its threads. Doing so twice is harmless. */
  dispose(): void {
    this.#events.clear();
    this.#link.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #begin(call: string, seconds: number): void {
    refuseWhileRecording(this.#link, call);
    if (seconds > 0) this.#link.timeline.state = 'playing';
    this.#sleepWatcher.checkIfAsleep();
  }

  #finish(succeeded: boolean): void {
    this.#link.expect(succeeded);
    this.#link.pours.refresh();
    this.#events.dispatch(this.#link);
    this.#sleepWatcher.check();
  }
}
