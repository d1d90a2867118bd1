import type { Material } from 'three';

const MOST_KEPT = 16;

/**
 * Disposes of materials a little late. Three.js drops a program with its last material, and would
 * stall to compile it again for a vessel that takes the place of one that was removed.
 */
export class RetiredMaterials {
  readonly #kept: Material[] = [];

  add(material: Material): void {
    if (this.#kept.push(material) > MOST_KEPT) this.#kept.shift()?.dispose();
  }

  clear(): void {
    for (const material of this.#kept.splice(0)) material.dispose();
  }
}
