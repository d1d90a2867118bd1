import { Kind } from '../core/boundary.js';

/** Keeps one handle for each id, so that users can compare them by identity. */
export class HandleRegistry {
  readonly #kindOf: (id: number) => number;
  readonly #create: (id: number, kind: number) => object;
  readonly #handles = new Map<number, object>();
  #sizeToPruneAt = 64;

  constructor(kindOf: (id: number) => number, create: (id: number, kind: number) => object) {
    this.#kindOf = kindOf;
    this.#create = create;
  }

  get(id: number): object | undefined {
    const kind = this.#kindOf(id);
    if (kind === Kind.nothing) return undefined;
    return this.#handles.get(id) ?? this.#add(id, kind);
  }

  /** The handle of a thing that the world itself has just removed. */
  getFormer(id: number, kind: number): object {
    return this.#handles.get(id) ?? this.#create(id, kind);
  }

  #add(id: number, kind: number): object {
    if (this.#handles.size >= this.#sizeToPruneAt) this.#prune();
    const handle = this.#create(id, kind);
    this.#handles.set(id, handle);
    return handle;
  }

  /** Puddles merge and jets end without telling the wrapper. */
  #prune(): void {
    for (const id of this.#handles.keys()) {
      if (this.#kindOf(id) === Kind.nothing) this.#handles.delete(id);
    }
    this.#sizeToPruneAt = 64 + 2 * this.#handles.size;
  }
}
