import { within } from '../errors.js';
import { isEqual } from '../props.js';
import type { Root } from './root.js';

/**
 * What one component keeps in the world. It outlives the component's effects, which React ends and
 * starts again under StrictMode, Suspense and Activity, so none of those loses a drink.
 */
export abstract class Member<Options = unknown, Value = unknown> {
  /** Hands an error to the component's boundary. */
  onError: (error: unknown) => void = () => {};
  /** What errors call it. */
  readonly component: string;
  protected readonly root: Root;
  /** Undefined while React is hiding the component, or after an error. */
  #options: Options | undefined;
  #lastOptions: Options | undefined;
  #watcher: ((value: Value | null) => void) | undefined;
  #told: Value | null = null;

  constructor(root: Root, component: string) {
    this.root = root;
    this.component = component;
  }

  /** What the component's ref holds. */
  abstract get value(): Value | null;

  /** Takes its things out of the world, and remembers enough to put them in the next. */
  abstract leaveView(): void;

  /** Takes its things out of the world for good. */
  abstract unmount(): void;

  /** Brings the world into line with the options. It is cheap if nothing has changed. */
  protected abstract sync(options: Options): void;

  /** The view has been updated. */
  afterUpdate(): void {}

  /** Whether it has been moved since then, so that the world is behind the picture. */
  hasMoved(): boolean {
    return false;
  }

  /** Takes the props of a commit. It throws if they are wrong. */
  show(options: Options): void {
    if (!isEqual(options, this.#lastOptions)) this.root.invalidate();
    this.#lastOptions = options;
    this.#syncWith(options);
  }

  hide(): void {
    this.#options = undefined;
  }

  /** Looks for what has changed with no commit of the component's own, such as a late model. */
  check(): void {
    try {
      if (this.#options) this.#syncWith(this.#options);
    } catch (error) {
      this.onError(error);
    }
  }

  /** Tells `watcher` the value, now and as it changes, until the result is called. */
  watch(watcher: (value: Value | null) => void): () => void {
    this.#watcher = watcher;
    this.#told = this.value;
    watcher(this.#told);
    return () => {
      this.#watcher = undefined;
    };
  }

  #syncWith(options: Options): void {
    this.#options = undefined;
    within(this.component, () => this.sync(options));
    this.#options = options;
    if (this.value === this.#told) return;
    this.#told = this.value;
    this.#watcher?.(this.#told);
  }
}
