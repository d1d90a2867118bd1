import type { Object3D } from 'three';
import { type DrawableRecord, Kind } from '../../../core/boundary.js';
import type { WorldLink } from '../../../handles/link.js';
import type { RetiredMaterials } from '../retired-materials.js';
import { BATCH, CHANGING, LiquidMesh, type Styling } from './liquid-mesh.js';

/** Draws any number of puddles as one mesh. Each frame, `add` them and then `flush`. */
export class PuddleBatch {
  /** Only once it has had a puddle. */
  mesh: LiquidMesh | undefined;
  readonly #parent: Object3D;
  readonly #styling: Styling;
  #shown: DrawableRecord[] = [];
  #next: DrawableRecord[] = [];

  constructor(parent: Object3D, styling: Styling) {
    this.#parent = parent;
    this.#styling = styling;
  }

  add(puddle: DrawableRecord): void {
    this.#next.push(puddle);
  }

  flush(link: WorldLink, looksChanged: boolean): void {
    const [shown, next] = [this.#shown, this.#next];
    if (shown.length + next.length === 0) return;
    [this.#shown, this.#next] = [next, []];
    const isAsShown = ({ id, stamp }: DrawableRecord, i: number) =>
      stamp !== CHANGING && id === shown[i]?.id && stamp === shown[i].stamp;
    if (!looksChanged && next.length === shown.length && next.every(isAsShown)) return;
    if (!this.mesh) {
      this.mesh = new LiquidMesh(BATCH, Kind.puddle, this.#styling);
      this.#parent.add(this.mesh.object);
    }
    this.mesh.redrawAll(
      link,
      Uint32Array.from(next, ({ id }) => id),
    );
  }

  /** The next flush draws it anew, whatever the stamps say. */
  forgetPast(): void {
    this.#shown = this.#shown.map((puddle) => ({ ...puddle, stamp: CHANGING }));
  }

  clear(retired: RetiredMaterials): void {
    this.mesh?.dispose(retired);
    this.mesh = undefined;
    this.#shown = [];
  }
}
