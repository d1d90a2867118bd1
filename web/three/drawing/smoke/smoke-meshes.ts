import type { Object3D } from 'three';
import type { WorldLink } from '../../../handles/link.js';
import type { Smoke } from '../../../smoke/smoke.js';
import type { FluidWorld } from '../../../world/fluid-world.js';
import type { Rendering } from '../rendering.js';
import { SmokeMesh } from './smoke-mesh.js';

/** Keeps a mesh under `parent` for each grid of smoke, and redraws those that changed. */
export class SmokeMeshes {
  readonly #parent: Object3D;
  readonly #unitsPerMeter: number;
  readonly #meshes = new Map<number, SmokeMesh>();

  constructor(parent: Object3D, unitsPerMeter: number) {
    this.#parent = parent;
    this.#unitsPerMeter = unitsPerMeter;
  }

  /** Up to date. */
  get(smoke: Smoke, link: WorldLink): SmokeMesh {
    const mesh = this.#meshes.get(smoke.id) ?? new SmokeMesh(smoke, this.#unitsPerMeter);
    if (!this.#meshes.has(smoke.id)) this.#parent.add(mesh.object);
    this.#meshes.set(smoke.id, mesh);
    mesh.update(link);
    return mesh;
  }

  sync(world: FluidWorld, link: WorldLink): void {
    for (const smoke of world.smokes) this.get(smoke, link);
    for (const [id, mesh] of this.#meshes) {
      if (link.has(id)) continue;
      mesh.dispose();
      this.#meshes.delete(id);
    }
  }

  forgetPast(): void {
    for (const mesh of this.#meshes.values()) mesh.forget();
  }

  /** Smoke has no plain material. */
  present({ layers, isPlain }: Rendering): void {
    for (const { object } of this.#meshes.values()) object.layers.mask = isPlain ? 0 : layers;
  }

  clear(): void {
    for (const mesh of this.#meshes.values()) mesh.dispose();
    this.#meshes.clear();
  }
}
