import { Box3, BufferAttribute, BufferGeometry, DynamicDrawUsage, Sphere, Vector3 } from 'three';
import type { WorldLink } from '../../../handles/link.js';
import { ParticleFluid } from '../../../particles/particle-fluid.js';
import type { FluidWorld } from '../../../world/fluid-world.js';
import { drawParticles } from '../drawn-frame.js';
import { write } from '../vertex-store.js';

const ITEM_SIZES = { position: 3, velocity: 3, stuck: 1 };

/** A fluid's particles as geometry that the core refills. Only its draw range is in use. */
export class LivePoints extends BufferGeometry {
  override boundingBox = new Box3();
  override boundingSphere = new Sphere();
  /** What its positions are measured from, in the view's frame. */
  readonly origin = new Vector3();
  #room = -1;
  #revision = -1;

  refill(link: WorldLink, fluid: ParticleFluid, unitsPerMeter: number): void {
    const { revision, count } = fluid;
    if (revision === this.#revision) return;
    const { core } = link;
    const frame = drawParticles(link, fluid.id, unitsPerMeter);
    this.#revision = revision;
    if (count > this.#room) this.#allocate(count);
    this.setDrawRange(0, count);
    this.boundingBox.min.copy(frame.low);
    this.boundingBox.max.copy(frame.high);
    this.boundingBox.getBoundingSphere(this.boundingSphere);
    this.origin.copy(frame.origin).multiplyScalar(unitsPerMeter);
    write(this.getAttribute('position'), core.particlePositions());
    write(this.getAttribute('velocity'), core.particleVelocities());
    write(this.getAttribute('stuck'), core.particleCures());
  }

  /** Makes the next `refill` read the fluid, whatever its revision. */
  forget(): void {
    this.#revision = -1;
  }

  /** Already true; measuring the arrays would take in points that are no longer drawn. */
  override computeBoundingBox(): void {}

  override computeBoundingSphere(): void {}

  #allocate(count: number): void {
    this.dispose();
    this.#room = this.#room > 0 ? 2 * count : count;
    for (const [name, size] of Object.entries(ITEM_SIZES)) {
      const attribute = new BufferAttribute(new Float32Array(this.#room * size), size);
      this.setAttribute(name, attribute.setUsage(DynamicDrawUsage));
    }
  }
}

/** Keeps the points of each fluid that they have been asked for. */
export class LivePointSets {
  readonly #unitsPerMeter: number;
  readonly #sets = new Map<number, LivePoints>();

  constructor(unitsPerMeter: number) {
    this.#unitsPerMeter = unitsPerMeter;
  }

  get(link: WorldLink, fluid: ParticleFluid): LivePoints {
    const points = this.#sets.get(fluid.id) ?? new LivePoints();
    this.#sets.set(fluid.id, points);
    points.refill(link, fluid, this.#unitsPerMeter);
    return points;
  }

  sync(link: WorldLink, world: FluidWorld): void {
    for (const [id, points] of this.#sets) {
      const fluid = world.get(id);
      if (fluid instanceof ParticleFluid) points.refill(link, fluid, this.#unitsPerMeter);
      else this.#drop(id, points);
    }
  }

  /** For when the same ids are about to mean another world's fluids. */
  forget(): void {
    for (const points of this.#sets.values()) points.forget();
  }

  clear(): void {
    for (const [id, points] of this.#sets) this.#drop(id, points);
  }

  #drop(id: number, points: LivePoints): void {
    points.setDrawRange(0, 0);
    points.boundingBox.makeEmpty();
    points.dispose();
    this.#sets.delete(id);
  }
}
