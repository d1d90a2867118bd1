import { Kind } from '../core/boundary.js';

const KIND_COUNT = Object.keys(Kind).length;

const keyOf = (id: number, kind: number) => id * KIND_COUNT + kind;

/** Keeps one handle for each thing, so that users can compare them by identity. */
export class HandleRegistry {
  readonly #kindOf: (id: number) => number;
  readonly #create: (id: number, kind: number) => object;
  readonly #mayReturn: (id: number) => boolean;
  readonly #handles = new Map<number, object>();
  #sizeToPruneAt = 64;

  constructor(
    kindOf: (id: number) => number,
    create: (id: number, kind: number) => object,
    mayReturn: (id: number) => boolean,
  ) {
    this.#kindOf = kindOf;
    this.#create = create;
    this.#mayReturn = mayReturn;
  }

  get(id: number): object | undefined {
    const kind = this.#kindOf(id);
    if (kind === Kind.nothing) return undefined;
    return this.#handles.get(keyOf(id, kind)) ?? this.#add(id, kind);
  }

  /** The handle of a thing that the world itself has just removed. */
  getFormer(id: number, kind: number): object {
    return this.#handles.get(keyOf(id, kind)) ?? this.#create(id, kind);
  }

  #add(id: number, kind: number): object {
    if (this.#handles.size >= this.#sizeToPruneAt) this.#prune();
    const handle = this.#create(id, kind);
    this.#handles.set(keyOf(id, kind), handle);
    return handle;
  }

  /** Puddles merge and jets end without telling the wrapper. */
  #prune(): void {
    for (const key of this.#handles.keys()) {
      const id = Math.floor(key / KIND_COUNT);
      if (this.#kindOf(id) === Kind.nothing && !this.#mayReturn(id)) this.#handles.delete(key);
    }
    this.#sizeToPruneAt = 64 + 2 * this.#handles.size;
  }
}
