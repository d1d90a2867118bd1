import type { Matrix4, Mesh, MeshPhysicalMaterial, Object3D } from 'three';
import type { WorldLink } from '../../../handles/link.js';
import { type Job, runNow, type Steps } from '../../../shapes/job.js';
import type { Cavity } from '../../drawing/liquid/cavities.js';
import { matrixBetween } from '../../models/baking.js';
import { type CornerRange, readFacets } from '../wall/read-facets.js';
import { createWallField, type WallField } from '../wall/wall-field.js';
import { findGlass, type GlassPart, isTraceable } from './glass.js';

/** Vessels of one shape, with the same glass, share a field. */
const shared = new Map<string, { field: WallField; users: number }>();

function rangesOf({ mesh, slots }: GlassPart): CornerRange[] {
  if (!Array.isArray(mesh.material)) return [mesh.geometry.drawRange];
  return mesh.geometry.groups.filter(({ materialIndex = 0 }) => slots[materialIndex]);
}

function describe({ mesh, slots }: GlassPart): string {
  const { id, attributes } = mesh.geometry;
  const { position } = attributes;
  return [id, position && ('data' in position ? position.data : position).version, slots].join();
}

/** Finds the glass in a body's object each frame, and keeps a field of its wall. */
export class GlassWall {
  parts: GlassPart[] = [];
  /** None if the vessel is opaque. */
  field: WallField | undefined;
  /** False if some of its glass has to keep its own material. */
  isTraceable = true;
  readonly #object: Object3D;
  readonly #toVessel: Matrix4;
  readonly #cavity: Cavity;
  /** Where each part was on the object when it was first seen. */
  readonly #places = new WeakMap<Mesh, Matrix4>();
  /** Parts that have moved on it since, as a stopper does. They are no part of the wall. */
  readonly #loose = new WeakSet<Mesh>();
  #partsKey = '';
  #fieldKey = '';

  /** `toVessel` leads from the object's frame to the vessel's metres. */
  constructor(object: Object3D, toVessel: Matrix4, cavity: Cavity) {
    this.#object = object;
    this.#toVessel = toVessel;
    this.#cavity = cavity;
  }

  update(link: WorldLink, isApart: (node: Object3D) => boolean): void {
    if (this.#findParts(isApart)) runNow(link, (job) => this.#acquire(job), undefined);
  }

  /** The same as `update`, in steps. */
  *prepare(job: Job, isApart: (node: Object3D) => boolean): Steps {
    if (this.#findParts(isApart)) yield* this.#acquire(job);
  }

  release(): void {
    const entry = shared.get(this.#fieldKey);
    if (entry && --entry.users === 0) {
      entry.field.dispose();
      shared.delete(this.#fieldKey);
    }
    [this.field, this.#fieldKey] = [undefined, ''];
  }

  /** Returns whether they need another field. */
  #findParts(isApart: (node: Object3D) => boolean): boolean {
    const found = findGlass(this.#object, isApart).filter(({ mesh }) => this.#staysPut(mesh));
    this.isTraceable = found.every(isTraceable);
    const size = ({ mesh }: GlassPart) => mesh.geometry.attributes.position?.count ?? 0;
    this.parts = this.isTraceable ? found.sort((a, b) => size(b) - size(a)) : [];
    const partsKey = this.parts.map((part) => `${part.mesh.id} ${describe(part)}`).join();
    if (partsKey === this.#partsKey) return false;
    this.#partsKey = partsKey;
    this.release();
    return true;
  }

  #staysPut(mesh: Mesh): boolean {
    const place = matrixBetween(mesh, this.#object);
    if (!this.#places.has(mesh)) this.#places.set(mesh, place);
    if (!this.#places.get(mesh)?.equals(place)) this.#loose.add(mesh);
    return !this.#loose.has(mesh);
  }

  *#acquire(job: Job): Steps {
    const placed = this.parts.map((part) => {
      return { part, matrix: matrixBetween(part.mesh, this.#object).premultiply(this.#toVessel) };
    });
    const keys = placed.map(({ part, matrix }) => {
      return `${describe(part)} ${matrix.elements.map((value) => Math.round(value * 1e7))}`;
    });
    const key = `${this.#cavity.texture.id} ${keys}`;
    let entry = shared.get(key);
    if (!entry) {
      const facets = yield* readFacets(
        placed.map(({ part, matrix }) => ({
          mesh: part.mesh,
          ranges: rangesOf(part),
          toVessel: matrix,
          isFlatShaded: (part.material as MeshPhysicalMaterial).flatShading,
        })),
      );
      if (facets.count === 0) return;
      const field = yield* createWallField(job, facets, this.#cavity);
      // A rendering may have needed the same field meanwhile.
      entry = shared.get(key) ?? { field, users: 0 };
      shared.set(key, entry);
    }
    entry.users++;
    [this.field, this.#fieldKey] = [entry.field, key];
  }
}
