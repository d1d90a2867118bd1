import type { Vec3 } from '../base/vectors.js';
import { type PuddleRecord, unpackPuddle } from '../core/boundary.js';
import { Handle } from '../handles/handle.js';

/**
 * A pool on a floor or a level collider, round but for where that ends. When it has run into a
 * larger one, or its collider has tipped, it counts as removed.
 */
export class Puddle extends Handle {
  /** Its centre, on the floor. */
  get position(): Vec3 {
    return this.#read().position;
  }

  /** m. */
  get radius(): number {
    return this.#read().radius;
  }

  /** Mean, m. */
  get depth(): number {
    return this.#read().depth;
  }

  /** m³. */
  get volume(): number {
    return this.#read().volume;
  }

  /** K. It trades no heat with the floor or the air. */
  get temperature(): number {
    return this.#read().temperature;
  }

  /** @internal */
  protected get noun(): string {
    return 'puddle';
  }

  #read(): PuddleRecord {
    return unpackPuddle(this.core.puddle(this.id));
  }
}
