import { FluidError } from '../base/errors.js';
import type { Core } from '../core/module.js';
import type { WorldLink } from './link.js';

/** Stands for one thing in a world. Once that is removed, all but `id` and `removed` throws. */
export abstract class Handle {
  readonly #link: WorldLink;
  readonly #id: number;
  /** A world that plays on from the middle of a clip may give a later id to another kind of thing. */
  readonly #kind: number;

  /** @internal Handles come from their world. */
  constructor(link: WorldLink, id: number, kind: number) {
    this.#link = link;
    this.#id = id;
    this.#kind = kind;
  }

  /** Never reused, and kept by snapshots. */
  get id(): number {
    return this.#id;
  }

  /** Whether it has left its world, or that has been disposed. It never throws. */
  get removed(): boolean {
    return this.#link.isDisposed || this.#link.core.kindOf(this.#id) !== this.#kind;
  }

  /** @internal What errors call it. */
  protected abstract get noun(): string;

  /** @internal The core, once it is known to hold the thing still. */
  protected get core(): Core {
    return this.coreAs(this.noun);
  }

  /** @internal Like `core`, with another word for it in the error. */
  coreAs(noun: string): Core {
    const { core } = this.#link;
    if (core.kindOf(this.#id) === this.#kind) return core;
    const problem = `The ${noun} with id ${this.#id} was removed; use one that is not.`;
    throw new FluidError('removed', problem);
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
