import { FluidError, type FluidErrorCode, leftOutOfLite } from '../base/errors.js';
import { Kind } from '../core/boundary.js';
import type { Core } from '../core/module.js';
import type { Runtime } from '../core/runtime.js';
import { PourTracker } from '../pours/pour-tracker.js';
import { HandleRegistry } from './registry.js';
import { Timeline } from './timeline.js';

export type HandleClass<Instance = object> = new (
  link: WorldLink,
  id: number,
  kind: number,
) => Instance;

const links = new WeakMap<object, WorldLink>();

/** The link behind a world or one of its things; undefined for any other value. */
export function linkOf(owner: unknown): WorldLink | undefined {
  return typeof owner === 'object' && owner !== null ? links.get(owner) : undefined;
}

/** The checked way from a world and its handles to the core. */
export class WorldLink {
  readonly pours: PourTracker;
  readonly handles: HandleRegistry;
  readonly timeline = new Timeline();
  /** Rises when something changes how liquid looks without waking it. */
  lookRevision = 0;
  /** Called whenever the core is, since that may wake the world. */
  onCall: () => void = () => undefined;
  /** Called when the world has woken. */
  readonly wakeListeners = new Set<() => void>();
  readonly #isLite: boolean;
  #runtime: Runtime | undefined;
  #lastThreads = 1;
  #failure: FluidError | undefined;

  /** `classOf` gives the class of handle for each `Kind`. */
  constructor(runtime: Runtime, classOf: (kind: number) => HandleClass, isLite: boolean) {
    this.#isLite = isLite;
    this.#runtime = runtime;
    runtime.onFailure = (error) => {
      this.#failure = error;
      this.dispose();
    };
    // To name `runtime` here would keep its memory for as long as any handle outlived the world.
    this.pours = new PourTracker(() => this.timeline.notingCore ?? (this.#runtime ?? this).core);
    this.handles = new HandleRegistry(
      (id) => this.core.kindOf(id),
      (id, kind) => this.adopt(new (classOf(kind))(this, id, kind)),
      (id) => this.timeline.mayReturn(id),
    );
  }

  get threads(): number {
    return this.#runtime?.threads ?? this.#lastThreads;
  }

  /** A world whose thread failed has disposed of itself. */
  get isDisposed(): boolean {
    return this.#runtime === undefined;
  }

  get core(): Core {
    this.onCall();
    if (this.#runtime) return this.timeline.notingCore ?? this.#runtime.core;
    throw this.#failure ?? new FluidError('disposed', 'This world was disposed; create a new one.');
  }

  /** Throws if this is a world of `decant/lite`. */
  requireFull(request: string): void {
    if (this.#isLite) throw leftOutOfLite(request);
  }

  /** Makes this what `linkOf` gives for a world or a handle. */
  adopt(owner: object): object {
    links.set(owner, this);
    return owner;
  }

  has(id: number): boolean {
    return this.core.kindOf(id) !== Kind.nothing;
  }

  /** The handle for an id, or null if no thing of that class has it. */
  find<Instance>(type: HandleClass<Instance>, id: number): Instance | null {
    const handle = this.handles.get(id);
    return handle instanceof type ? handle : null;
  }

  /** The handles of that class among some ids. */
  findAll<Instance>(type: HandleClass<Instance>, ids: ArrayLike<number>): Instance[] {
    // The ids are copied first, since finding a handle calls the core, which ends its views.
    return Array.from(ids).flatMap((id) => this.find(type, id) ?? []);
  }

  /** The handle of what a call into the core has just added. Throws if it did not succeed. */
  added<Instance>(type: HandleClass<Instance>, succeeded: boolean): Instance {
    this.expect(succeeded);
    return this.find(type, this.core.lastId()) as Instance;
  }

  /** Throws what the core reported, if a call into it did not succeed. */
  expect(succeeded: boolean): void {
    if (succeeded) return;
    const { code, message } = this.core.failure();
    throw new FluidError(code as FluidErrorCode, String(message));
  }

  dispose(): void {
    this.pours.cancelAll();
    this.#lastThreads = this.threads;
    this.#runtime?.stop();
    this.#runtime = undefined;
  }
}
