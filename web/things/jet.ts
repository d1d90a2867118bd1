import type { WorldLink } from '../core/link.js';
import { Handle } from './handle.js';
import type { LiquidBody } from './liquid-body.js';

/**
 * All that one body has poured: `emitted = inFlight + landed + brokenUp`, in m³. It appears with
 * the body's first pour, and lasts as long as the body and its liquid in the air do.
 */
export class Jet extends Handle {
  readonly #findBody: (id: number) => LiquidBody | null;

  /** @internal Jets come from `world.jets`. */
  constructor(link: WorldLink, id: number, findBody: (id: number) => LiquidBody | null) {
    super(link, id);
    this.#findBody = findBody;
  }

  /** The body that pours it, or null once that is removed. */
  get source(): LiquidBody | null {
    return this.#findBody(this.#read().source);
  }

  get emitted(): number {
    return this.#read().emitted;
  }

  get inFlight(): number {
    return this.#read().inFlight;
  }

  /** What has reached a vessel or a puddle. */
  get landed(): number {
    return this.#read().landed;
  }

  /** What has stopped being a stream without landing, such as by escaping. */
  get brokenUp(): number {
    return this.#read().brokenUp;
  }

  /** @internal */
  protected get noun(): string {
    return 'jet';
  }

  #read() {
    return this.core.jet(this.id);
  }
}
