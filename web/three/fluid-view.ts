import {
  type BufferGeometry,
  type Data3DTexture,
  type DataTexture,
  Group,
  type Object3D,
  type Object3DEventMap,
  Vector3,
} from 'three';
import { FRAME_TIME } from '../base/bounds.js';
import { checkBoolean, checkNumber, checkVec3, reject } from '../base/checks.js';
import { FluidError } from '../base/errors.js';
import type { Vec3 } from '../base/vectors.js';
import { LiquidBody } from '../bodies/liquid-body.js';
import { refuseWhileRecording } from '../clips/clip.js';
import type { Collider } from '../colliders/collider.js';
import { FloatingBody } from '../floating/floating-body.js';
import { Puddle } from '../free-liquid/puddle.js';
import { linkOf, type WorldLink } from '../handles/link.js';
import { Posed } from '../handles/movable.js';
import { SleepWatcher } from '../handles/sleep-watcher.js';
import { checkThing } from '../handles/thing-checks.js';
import type { TimelineWatcher } from '../handles/timeline.js';
import { ParticleFluid } from '../particles/particle-fluid.js';
import { type AsyncOptions, type Job, runInSlices, runNow, type Steps } from '../shapes/job.js';
import { Smoke } from '../smoke/smoke.js';
import { FluidWorld } from '../world/fluid-world.js';
import { Jet, type Thing } from '../world/thing.js';
import { Bindings } from './bindings/bindings.js';
import { checkObject3D } from './checks.js';
import { LiquidMeshes } from './drawing/liquid/liquid-meshes.js';
import { LivePointSets } from './drawing/particles/live-points.js';
import { Presenter } from './drawing/presenter.js';
import { SmokeMeshes } from './drawing/smoke/smoke-meshes.js';
import { addIce, type IceOptions } from './ice/add-ice.js';
import { IceCubes } from './ice/ice-cubes.js';
import {
  addColliderModel,
  addFloatingModel,
  addVessel,
  type FloatingModelOptions,
  type ModelOptions,
  type VesselOptions,
} from './models/add-model.js';
import { RenderHooks } from './render-hooks.js';
import { Tracer } from './traced/tracer.js';
import { checkViewOptions, type FluidViewOptions } from './view-options.js';

export interface FluidViewEventMap extends Object3DEventMap {
  /** Nothing is moving or held, and the last `update` drew it so. Rendering can stop. */
  sleep: object;
  /** Frames are needed again. It comes even if `update` is not being called. */
  wake: object;
}

type Bindable = LiquidBody | Collider | FloatingBody;

/** Frames of this length that one update takes, to get through a pour that is not to be seen. */
const HURRY = { frames: 6, seconds: 0.1 };

function checkWorld(world: unknown): WorldLink {
  const link = world instanceof FluidWorld ? linkOf(world) : undefined;
  if (!link) return reject('world', world, 'pass the result of await FluidWorld.create()');
  if (link.isDisposed) throw new FluidError('disposed', 'world was disposed; pass a live one.');
  return link;
}

/** A group that draws all of a world. Its local frame is the world's, times `unitsPerMeter`. */
export class FluidView extends Group<FluidViewEventMap> {
  readonly unitsPerMeter: number;
  /** @internal */
  readonly bindings: Bindings;
  /** @internal */
  readonly ice: IceCubes;
  /** @internal */
  readonly tracer: Tracer | undefined;
  /** @internal Called with the frame's time, before the bound objects are read. */
  readonly drivers = new Set<(dt: number) => void>();
  /** @internal Called once the geometry has been written. */
  readonly watchers = new Set<() => void>();
  /** @internal Each says whether something besides the world still needs frames. */
  readonly activities = new Set<() => boolean>();
  /** @internal */
  readonly sleepWatcher = new SleepWatcher(
    () => (this.isLive ? this.sleeping : undefined),
    (type) => this.dispatchEvent({ type }),
  );
  readonly #onWake = () => this.sleepWatcher.checkIfAsleep();
  readonly #motionQuery = globalThis.matchMedia?.('(prefers-reduced-motion: reduce)');
  #reducedMotion: boolean | undefined;
  readonly #hooks = new RenderHooks(this);
  readonly #meshes: LiquidMeshes;
  readonly #points: LivePointSets;
  readonly #smoke: SmokeMeshes;
  readonly #readPoses = () => this.bindings.readPoses(this.link, 0);
  readonly #timelineWatcher: TimelineWatcher = {
    beginRecording: () => this.bindings.agree(),
    readPoses: (dt) => this.bindings.readPoses(this.link, dt),
    writePoses: () => this.bindings.writePoses(this.link),
    followJump: () => {
      this.bindings.followJump(this.link);
      this.#hasJumped = true;
      this.sleepWatcher.checkSoon();
    },
  };
  /** A clip has sought a moment that has yet to be drawn. */
  #hasJumped = false;
  #world: FluidWorld;
  #worldLink: WorldLink | undefined;

  constructor(world: FluidWorld, options: FluidViewOptions = {}) {
    super();
    this.#worldLink = checkWorld(world);
    this.#world = world;
    const styling = checkViewOptions(options, {
      thingOf: (id) => this.#world.get(id),
      glassesOf: (id) =>
        (this.bindings.objectOf(id) ? [id] : this.bindings.ids()).flatMap(
          (each) => this.bindings.objectOf(each) ?? [],
        ),
    });
    if (options.reducedMotion !== undefined) this.reducedMotion = options.reducedMotion;
    this.unitsPerMeter = styling.unitsPerMeter;
    this.bindings = new Bindings(this);
    this.#meshes = new LiquidMeshes(this, styling, (id) => this.bindings.get(id));
    this.ice = new IceCubes(this, this.#meshes);
    this.#points = new LivePointSets(this.unitsPerMeter);
    this.#smoke = new SmokeMeshes(this, this.unitsPerMeter);
    this.#hooks.listeners.add(new Presenter(this, [this.#meshes, this.ice, this.#smoke]));
    this.tracer = styling.isTraced ? this.#startTracing(styling.isAdaptive) : undefined;
    this.#attach(this.link);
  }

  /**
   * Whether another frame would look like the last, unless a bound object is moved. After a seek, it
   * is true once that moment has been drawn.
   */
  get sleeping(): boolean {
    const isStill = this.#isPaused
      ? !this.#hasJumped
      : this.#world.sleeping && !this.#meshes.isLively;
    return isStill && ![...this.activities].some((isActive) => isActive());
  }

  /**
   * Whether more frames would sharpen a `'traced'` picture. A page that holds time still, with
   * `update(0)`, can stop rendering once this is false, though the view is not `sleeping`.
   */
  get refining(): boolean {
    return this.tracer?.isRefining ?? false;
  }

  /**
   * While true, surfaces are drawn without waves or bubbles, and a `pourInto` is not shown: the
   * picture holds for a moment, and then shows the outcome. No volume changes by it.
   */
  get reducedMotion(): boolean {
    return this.#reducedMotion ?? this.#motionQuery?.matches ?? false;
  }

  set reducedMotion(isReduced: boolean) {
    this.#reducedMotion = checkBoolean('reducedMotion', isReduced);
  }

  get world(): FluidWorld {
    return this.#world;
  }

  /**
   * A body from any model that stands along +y, bound to it. It has the size that the object
   * has now. If that is scaled later, the liquid is drawn to match, and keeps its volume.
   */
  addVessel(object: Object3D, options: VesselOptions = {}): LiquidBody {
    return runNow(this.link, this.#adding(addVessel, object), options);
  }

  /**
   * The same body as `addVessel` gives, prepared in short slices while the page and the world carry
   * on. The model is read now, and its body starts wherever the object is by then.
   */
  async addVesselAsync(
    object: Object3D,
    options: VesselOptions & AsyncOptions = {},
  ): Promise<LiquidBody> {
    return runInSlices(this.link, this.#adding(addVessel, object), options);
  }

  /** An obstacle from any model, bound to it. It keeps the size that the object has now. */
  addCollider(object: Object3D, options: ModelOptions = {}): Collider {
    return runNow(this.link, this.#adding(addColliderModel, object), options);
  }

  /** As `addVesselAsync`, for an obstacle. */
  async addColliderAsync(
    object: Object3D,
    options: ModelOptions & AsyncOptions = {},
  ): Promise<Collider> {
    return runInSlices(this.link, this.#adding(addColliderModel, object), options);
  }

  /**
   * A floating body from any model, by its convex hull. It starts where the object is, at the size
   * that the object has now, and from then on moves the object.
   */
  addFloatingBody(object: Object3D, options: FloatingModelOptions): FloatingBody {
    return runNow(this.link, this.#adding(addFloatingModel, object), options);
  }

  /** As `addVesselAsync`, for a floating body. */
  async addFloatingBodyAsync(
    object: Object3D,
    options: FloatingModelOptions & AsyncOptions,
  ): Promise<FloatingBody> {
    return runInSlices(this.link, this.#adding(addFloatingModel, object), options);
  }

  /**
   * Puts cubes of ice in a body, where they would float or lie, and draws them. They are floating
   * bodies: `world.remove` takes one away. It throws if they do not fit.
   */
  addIce(body: LiquidBody, options: IceOptions = {}): FloatingBody[] {
    return addIce(this, body, options);
  }

  /**
   * From now on the object owns the thing's pose, and its first pose is a teleport. A floating body
   * keeps its own pose, and moves the object.
   */
  bind(thing: Bindable, object: Object3D): void {
    const id = checkThing('thing', thing, this.link);
    if (!(thing instanceof Posed))
      reject('thing', thing, 'only what has a pose, such as a body, can be bound');
    this.bindings.set(id, checkObject3D('object', object));
    if (thing instanceof FloatingBody) this.bindings.follow(this.link, id);
  }

  /**
   * Makes the next pose of the thing's bound object a jump, which the liquid does not feel. That
   * ends any pour from it. A jump that no hand could make is taken for one without this.
   */
  teleport(thing: Bindable): void {
    const binding = this.bindings.get(checkThing('thing', thing, this.link));
    if (!binding) reject('thing', thing, 'it has no bound object, so call its own teleport');
    binding.teleport();
  }

  unbind(thing: Bindable): void {
    this.bindings.delete(this.#idOf(thing));
  }

  objectOf(thing: Thing): Object3D | undefined {
    return this.bindings.objectOf(this.#idOf(thing));
  }

  /** The body bound to the object or to one of its ancestors, as for a raycaster's hit. */
  bodyOf(object: Object3D): LiquidBody | undefined {
    const thing = this.#world.get(this.bindings.idOf(checkObject3D('object', object)) ?? 0);
    return thing instanceof LiquidBody ? thing : undefined;
  }

  /** Reads the bound objects' poses, advances the world by `dt` seconds, and writes geometry. */
  update(dt: number): void {
    checkNumber('dt', dt, FRAME_TIME);
    const { link } = this;
    refuseWhileRecording(link, 'view.update');
    this.tracer?.update();
    // The application may have moved the parents of bound objects since it sought.
    if (this.#hasJumped && this.#isPaused) this.bindings.followJump(link);
    for (const drive of this.drivers) drive(dt);
    this.bindings.readPoses(link, dt);
    this.sleepWatcher.checkIfAsleep();
    this.#world.advance(dt);
    // A listener may have disposed of the view or the world, or swapped the world.
    const isHurrying = () =>
      this.isLive && this.reducedMotion && !this.#isPaused && this.link.pours.isAllAutomatic;
    for (let i = 0; i < HURRY.frames && isHurrying(); i++) this.#world.advance(HURRY.seconds);
    if (!this.isLive || isHurrying()) return;
    this.bindings.writePoses(this.link);
    this.#redraw();
    this.sleepWatcher.check();
  }

  /**
   * The live geometry of a thing, in the view's units; only its draw range is in use. A body's is
   * local to the body, with a closed surface for each layer. Others are in the view's frame, less
   * a multiple of 16 m when they are far from its origin.
   */
  geometryOf(thing: Thing): BufferGeometry {
    const id = checkThing('thing', thing, this.link);
    if (![LiquidBody, Jet, Puddle, ParticleFluid].some((type) => thing instanceof type)) {
      reject('thing', thing, 'pass something that holds liquid');
    }
    const mesh = this.#meshes.get(this.link, id);
    mesh.redraw(this.link);
    return mesh.geometry;
  }

  /**
   * The live geometry of a fluid's raw particles, in the same frame as its surface; only its draw
   * range is in use. Its attributes are `position`, `velocity` in m/s, and `stuck`, which is 1 for a
   * particle that was jittered in the last step and 2 for one that was reset.
   */
  pointsOf(fluid: ParticleFluid): BufferGeometry {
    checkThing('fluid', fluid, this.link);
    if (!(fluid instanceof ParticleFluid)) reject('fluid', fluid, 'pass a particle fluid');
    return this.#points.get(this.link, fluid);
  }

  /**
   * The live texture of a grid of smoke, with a texel for each cell. Red is the square root of the
   * density over its greatest value, and green is 1 in a painted cell.
   */
  textureOf(smoke: Smoke): DataTexture | Data3DTexture {
    checkThing('smoke', smoke, this.link);
    if (!(smoke instanceof Smoke)) reject('smoke', smoke, 'pass the result of world.addSmoke()');
    return this.#smoke.get(smoke, this.link).texture;
  }

  /** A point of the scene as a point of the simulation. */
  toMeters(scenePoint: Vec3, target = new Vector3()): Vector3 {
    target.copy(checkVec3('scenePoint', scenePoint));
    return this.worldToLocal(target).divideScalar(this.unitsPerMeter);
  }

  /** A point of the simulation as a point of the scene. */
  toScene(point: Vec3, target = new Vector3()): Vector3 {
    target.copy(checkVec3('point', point));
    return this.localToWorld(target.multiplyScalar(this.unitsPerMeter));
  }

  /**
   * Draws another world, such as a restored one. Objects stay bound to the same ids, and are moved
   * to where their bodies are in that world.
   */
  setWorld(world: FluidWorld): void {
    const link = checkWorld(world);
    this.#detach(this.link);
    this.#attach(link);
    this.#world = world;
    this.#worldLink = link;
    this.bindings.followBodies(link);
    this.#meshes.clear();
    this.#smoke.clear();
    this.#points.forget();
    this.#redraw();
  }

  /**
   * Frees the GPU's buffers for a traced picture, for when the view will not be rendered for a while.
   * The next rendering makes them again.
   */
  freeBuffers(): void {
    this.#checkAlive();
    this.tracer?.freeBuffers();
  }

  /** @internal A renderer calls this just before the scene's own callback, wherever the view is. */
  override updateMatrixWorld(force?: boolean): void {
    if (this.#worldLink) this.#hooks.follow();
    super.updateMatrixWorld(force);
  }

  /** Frees what it drew and leaves the scene. The world carries on. Twice is harmless. */
  override dispose(): void {
    if (!this.#worldLink) return;
    this.#detach(this.#worldLink);
    this.#worldLink = undefined;
    this.#hooks.release();
    this.tracer?.dispose();
    this.#meshes.clear();
    this.#smoke.clear();
    this.ice.clear();
    this.bindings.clear();
    this.#points.clear();
    this.drivers.clear();
    this.activities.clear();
    this.watchers.clear();
    this.removeFromParent();
    super.dispose?.();
  }

  /** @internal What draws a thing's liquid. */
  meshOf(thing: Thing): Object3D {
    return this.#meshes.get(this.link, thing.id).object;
  }

  /** @internal Neither it nor its world has been disposed. */
  get isLive(): boolean {
    return this.#worldLink?.isDisposed === false;
  }

  /** @internal */
  get link(): WorldLink {
    return this.#checkAlive();
  }

  get #isPaused(): boolean {
    return this.#worldLink?.timeline.state === 'paused';
  }

  /** The work of adding a model, which is dropped if the view stops drawing this world. */
  #adding<Options, Added>(
    add: (job: Job, view: FluidView, object: Object3D, options: Options) => Steps<Added>,
    object: Object3D,
  ) {
    return (job: Job, options: Options) => {
      job.checkOwner = () => {
        if (this.link === job.link) return;
        throw new FluidError('removed', 'This view was given another world; add the model again.');
      };
      return add(job, this, object, options);
    };
  }

  #startTracing(isAdaptive: boolean): Tracer {
    const stage = {
      root: this,
      unitsPerMeter: this.unitsPerMeter,
      bindings: this.bindings,
      liquids: this.#meshes,
      cubes: this.ice.cubes,
      link: () => (this.isLive ? this.link : undefined),
      wake: this.sleepWatcher.checkSoon,
    };
    const tracer = new Tracer(stage, isAdaptive);
    this.#hooks.listeners.add(tracer);
    this.activities.add(() => tracer.isBusy);
    return tracer;
  }

  #attach(link: WorldLink): void {
    link.pours.beforePlanning.add(this.#readPoses);
    link.wakeListeners.add(this.#onWake);
    link.timeline.watchers.add(this.#timelineWatcher);
    this.sleepWatcher.checkSoon();
  }

  #detach(link: WorldLink): void {
    link.pours.beforePlanning.delete(this.#readPoses);
    link.wakeListeners.delete(this.#onWake);
    link.timeline.watchers.delete(this.#timelineWatcher);
  }

  #redraw(): void {
    this.#hooks.follow();
    if (this.#hasJumped) this.#forgetPast();
    this.link.core.showWaves(!this.reducedMotion);
    this.#meshes.sync(this.link, this.reducedMotion);
    this.ice.sync();
    this.#smoke.sync(this.#world, this.link);
    this.#points.sync(this.link, this.#world);
    for (const watch of this.watchers) watch();
  }

  /** So that what is drawn of a moment does not depend on what was drawn before it. */
  #forgetPast(): void {
    this.#hasJumped = false;
    this.#meshes.forgetPast(this.link);
    for (const part of [this.ice, this.#smoke, this.tracer]) part?.forgetPast();
    this.#points.forget();
  }

  #checkAlive(): WorldLink {
    if (this.#worldLink) return this.#worldLink;
    throw new FluidError('disposed', 'This view was disposed; create a new one.');
  }

  /** A thing that has been removed still has an id to unbind. */
  #idOf(thing: Thing): number {
    return linkOf(thing) === this.link ? thing.id : checkThing('thing', thing, this.link);
  }
}
