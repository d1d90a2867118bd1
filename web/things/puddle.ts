import type { Vec3 } from '../units.js';
import { Handle } from './handle.js';

/** A round pool on a floor. When it has run into a larger one it counts as removed. */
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

  /** @internal */
  protected get noun(): string {
    return 'puddle';
  }

  #read() {
    return this.core.puddle(this.id);
  }
}
