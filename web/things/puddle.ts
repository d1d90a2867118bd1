import type { WorldLink } from '../core/link.js';
import type { Vec3 } from '../units.js';

/** A round pool on a floor. When it has run into a larger one it counts as removed. */
export class Puddle {
  readonly #link: WorldLink;
  readonly #id: number;

  /** @internal Puddles come from `world.puddles`. */
  constructor(link: WorldLink, id: number) {
    this.#link = link;
    this.#id = id;
  }

  get id(): number {
    return this.#id;
  }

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

  #read() {
    return this.#link.coreFor(this.#id, 'puddle').puddle(this.#id);
  }
}
