import {
  type BufferAttribute,
  type Camera,
  Matrix4,
  type Mesh,
  type Object3D,
  Vector3,
} from 'three';
import { Kind } from '../../core/boundary.js';
import type { WorldLink } from '../../handles/link.js';
import type { Job, Steps } from '../../shapes/job.js';
import type { Baking } from '../bindings/binding.js';
import type { Bindings } from '../bindings/bindings.js';
import type { LiquidMesh } from '../drawing/liquid/liquid-mesh.js';
import type { LiquidMeshes } from '../drawing/liquid/liquid-meshes.js';
import { createUniforms } from '../drawing/liquid/liquid-uniforms.js';
import type { IceCube } from '../ice/ice-cube.js';
import type { FrameUniforms } from './frame-uniforms.js';
import { type Form, LooseLiquid, type LooseSubject } from './loose-liquid.js';
import { createWardrobe, type Uniforms, type Wardrobe } from './materials.js';
import { ChangeDetector } from './scene/change-detector.js';
import type { Cubes } from './vessel/cube-set.js';
import { GlassWall } from './vessel/glass-wall.js';
import { createLayerUniforms } from './vessel/surface-map.js';
import { type Moment, TracedVessel } from './vessel/traced-vessel.js';
import { Volume } from './vessel/volume.js';

/** What the tracer reads of a view. */
export interface Stage {
  readonly root: Object3D;
  readonly unitsPerMeter: number;
  readonly bindings: Bindings;
  readonly liquids: LiquidMeshes;
  readonly cubes: ReadonlyMap<number, IceCube>;
}

const FORMS: Partial<Record<number, Form>> = { [Kind.jet]: 'stream', [Kind.puddle]: 'puddle' };

/** Keeps what is traced in step with what a view draws. */
export class Subjects {
  /** These three are what the rendering under way shows. */
  vessels: TracedVessel[] = [];
  volumes: Volume[] = [];
  loose: LooseSubject[] = [];
  hasChanged = true;
  readonly #stage: Stage;
  readonly #shared: { uniforms: Uniforms; wardrobe: Wardrobe };
  readonly #known = new Map<number, TracedVessel>();
  /** How to let go of each wall that was prepared for a body which has yet to be traced. */
  readonly #prepared = new Map<number, () => void>();
  readonly #looseLiquid: LooseLiquid;
  /** For ice that is in no vessel. */
  readonly #spilledIce: Volume;
  readonly #changes = new ChangeDetector();
  /** The last filling of each loose mesh, and the world's time then. */
  readonly #fillings = new WeakMap<Mesh, { version: number; time: number }>();

  constructor(stage: Stage, uniforms: FrameUniforms & Uniforms) {
    const wardrobe = createWardrobe(uniforms, false);
    this.#stage = stage;
    this.#shared = { uniforms, wardrobe };
    this.#looseLiquid = new LooseLiquid(uniforms, stage.unitsPerMeter);
    this.#spilledIce = new Volume(
      { ...uniforms, ...createUniforms(1), ...createLayerUniforms() },
      wardrobe,
    );
  }

  /** Finds what a camera would see, and hides it for one rendering. */
  begin(link: WorldLink, camera: Camera, moment: Moment): void {
    const { liquids, bindings, cubes } = this.#stage;
    const isSeen = (object: Object3D) => object.layers.test(camera.layers);
    this.forgetGone();
    [this.vessels, this.loose] = [[], []];
    for (const [id, liquid] of liquids.all) {
      if (liquid.hasOwnMaterial || !isSeen(liquid.object)) continue;
      const vessel = this.#known.get(id) ?? this.#meet(id, liquid);
      if (!vessel) this.#addLoose(liquid.object, FORMS[liquid.kind] ?? 'fluid', moment);
      else if (vessel.findGlass(link, (node) => bindings.isApart(id, node)))
        this.vessels.push(vessel);
    }
    for (const { object } of liquids.batches) {
      if (isSeen(object)) this.#addLoose(object, 'puddle', moment);
    }
    if (liquids.drops.parent && isSeen(liquids.drops))
      this.#addLoose(liquids.drops, 'drops', moment);

    const seen = [...cubes].filter(([, { object }]) => object.visible && isSeen(object));
    const cubesIn = (liquid?: LiquidMesh) => seen.filter(([, { drink }]) => drink === liquid);
    for (const vessel of this.vessels) vessel.begin(cubesIn(vessel.liquid), moment);
    this.volumes = this.vessels.map(({ volume }) => volume);
    this.#addSpilledIce(cubesIn(undefined), moment);

    for (const { object } of this.vessels) this.#changes.note(object.id);
    this.hasChanged = this.#changes.hasChanged() || this.vessels.some((each) => each.hasChanged);
  }

  /**
   * Makes the wall that a model will need once it is a body with the shape of this key. That lasts
   * until the job ends, unless the result is told the body's id.
   */
  *prepareWall(
    job: Job,
    object: Object3D,
    { bake, apart }: Baking,
    key: number,
  ): Steps<(id: number) => void> {
    const { liquids, bindings, unitsPerMeter } = this.#stage;
    const cavity = liquids.cavities.acquire(job.link.core, key);
    const toObject = bake.clone().invert().scale(new Vector3().setScalar(unitsPerMeter));
    const wall = new GlassWall(object, toObject.invert(), cavity);
    const release = () => {
      wall.release();
      cavity.release();
    };
    let isKept = false;
    job.cleanUps.push(() => isKept || release());
    yield;
    yield* wall.prepare(
      job,
      (node) => apart.includes(node) || bindings.idOf(node) !== bindings.idOf(object),
    );
    return (id) => {
      isKept = true;
      this.#prepared.set(id, release);
    };
  }

  /** Lets go of the vessels whose bodies have been removed, or fitted to their objects anew. */
  forgetGone(): void {
    const { liquids, bindings } = this.#stage;
    for (const [id, release] of this.#prepared) {
      if (bindings.get(id) && !this.#known.has(id)) continue;
      release();
      this.#prepared.delete(id);
    }
    for (const [id, vessel] of this.#known) {
      const { liquid, object } = vessel;
      const isSame =
        liquids.all.get(id) === liquid && (bindings.objectOf(id) ?? liquid.object) === object;
      if (isSame && vessel.toObject.equals(this.#toObject(id))) continue;
      vessel.dispose();
      this.#known.delete(id);
    }
  }

  forgetPast(): void {
    for (const vessel of this.#known.values()) vessel.forgetPast();
  }

  /** Whether a traced stream or a smaller vessel reaches into a vessel. */
  isEntered({ room, volume }: TracedVessel): boolean {
    const falling = this.loose.filter(({ form }) => form !== 'puddle');
    const smaller = this.volumes.filter(({ sphere }) => sphere.radius < volume.sphere.radius);
    return (
      falling.some(({ sphere }) => room.intersectsSphere(sphere)) ||
      smaller.some(({ sphere }) => room.containsPoint(sphere.center))
    );
  }

  dispose(): void {
    for (const vessel of this.#known.values()) vessel.dispose();
    for (const material of Object.values(this.#shared.wardrobe)) material.dispose();
    for (const release of this.#prepared.values()) release();
    this.#known.clear();
    this.#prepared.clear();
    this.#looseLiquid.dispose();
    this.#spilledIce.dispose();
  }

  #meet(id: number, liquid: LiquidMesh): TracedVessel | undefined {
    if (!liquid.cavity) return undefined;
    const object = this.#stage.bindings.objectOf(id) ?? liquid.object;
    const toObject = this.#toObject(id);
    const vessel = new TracedVessel(liquid, liquid.cavity, { object, toObject }, this.#shared);
    this.#known.set(id, vessel);
    return vessel;
  }

  /** From a body's metres to the frame of its object. */
  #toObject(id: number): Matrix4 {
    const { bindings, unitsPerMeter } = this.#stage;
    const inUnits = bindings.get(id)?.bodyToObject() ?? new Matrix4();
    return inUnits.scale(new Vector3().setScalar(unitsPerMeter));
  }

  #addLoose(mesh: Mesh, form: Form, { hidden, time, lookRevision }: Moment): void {
    if (!mesh.visible) return;
    this.loose.push(this.#looseLiquid.subjectOf(mesh, form));
    hidden.set(mesh, 'visible', false);
    const { attributes, boundingBox, drawRange } = mesh.geometry;
    const { version } = (attributes.dropCenter ?? attributes.position) as BufferAttribute;
    // What is in flight is filled again at each update, even one that takes no time.
    if (this.#fillings.get(mesh)?.version !== version) this.#fillings.set(mesh, { version, time });
    this.#changes.note([mesh.id, mesh.matrixWorld, this.#fillings.get(mesh)?.time, lookRevision]);
    this.#changes.note([boundingBox?.min, boundingBox?.max, drawRange.count]);
  }

  #addSpilledIce(cubes: Cubes, { hidden, metersPerUnit }: Moment): void {
    const first = cubes[0]?.[1].object;
    if (!first) return;
    const volume = this.#spilledIce;
    volume.toWorld.makeScale(1 / metersPerUnit, 1 / metersPerUnit, 1 / metersPerUnit);
    volume.toWorld.copyPosition(first.matrixWorld);
    volume.bounds.makeEmpty();
    volume.begin({ cubes, wall: undefined }, hidden);
    this.volumes.push(volume);
    for (const [, { object }] of cubes) this.#changes.note(object.matrixWorld);
  }
}
