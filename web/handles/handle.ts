import type { Core } from '../core/module.js';
import type { WorldLink } from './link.js';

/** Stands for one thing in a world. Once that is removed, all but `id` and `removed` throws. */
export abstract class Handle {
  readonly #link: WorldLink;
  readonly #id: number;

  /** @internal Handles come from their world. */
  constructor(link: WorldLink, id: number) {
    this.#link = link;
    this.#id = id;
  }

  /** Never reused, and kept by snapshots. */
  get id(): number {
    return this.#id;
  }

  /** Whether it has left its world, or that has been disposed. It never throws. */
  get removed(): boolean {
    return this.#link.isDisposed || !this.#link.has(this.#id);
  }

  /** @internal What errors call it. */
  protected abstract get noun(): string;

  /** @internal The core, once it is known to hold the thing still. */
  protected get core(): Core {
    return this.#link.coreFor(this.#id, this.noun);
  }

  /** @internal */
  protected get link(): WorldLink {
    return this.#link;
  }

  /** @internal Throws what the core reported, if a call into it did not succeed. */
  protected expect(succeeded: boolean): void {
    this.#link.expect(succeeded);
  }
}
