import { reject } from '../base/checks.js';
import type { Vec3 } from '../base/vectors.js';
import { LiquidBody } from '../bodies/liquid-body.js';
import { Collider } from '../colliders/collider.js';
import { type EventRecord, EventType, Kind, unpackEachEvent } from '../core/boundary.js';
import { FloatingBody } from '../floating/floating-body.js';
import type { WorldLink } from '../handles/link.js';
import { ParticleFluid } from '../particles/particle-fluid.js';

export interface BodyEvent<Type extends string = FluidEventType> {
  readonly type: Type;
  /** The world's time when it happened, s. */
  readonly time: number;
  readonly body: LiquidBody;
}

export interface ReceiveEvent extends BodyEvent<'receive'> {
  /** What it arrived in. This is `body`, typed to show that it may be a particle or FLIP liquid. */
  readonly target: LiquidBody | ParticleFluid;
  /** All that arrived from `source` in this `advance` or `run`, m³. */
  readonly volume: number;
  /** Null unless it came from a body that is still in the world. */
  readonly source: LiquidBody | null;
}

export interface WorldEvent<Type extends string = 'sleep' | 'wake'> {
  readonly type: Type;
  readonly time: number;
  readonly body: null;
}

export interface GlugEvent extends BodyEvent<'glug'> {
  /** Of the bubble, m³. */
  readonly volume: number;
}

/** A sound's worth of something striking something else. */
export interface ImpactEvent<Type extends string> {
  readonly type: Type;
  /** The world's time when it happened, s. */
  readonly time: number;
  /** In world space. */
  readonly position: Vec3;
  /** At which the two came together, m/s. */
  readonly speed: number;
}

export interface SplashEvent extends ImpactEvent<'splash'> {
  /** The liquid that was struck. */
  readonly body: LiquidBody | ParticleFluid;
  /** What fell in, or null if that was a stream or a drop. */
  readonly solid: FloatingBody | Collider | LiquidBody | null;
}

export interface ClinkEvent extends ImpactEvent<'clink'> {
  /** The vessel that was struck, or else the one that it happened in, if any. */
  readonly body: LiquidBody | null;
  readonly solid: FloatingBody;
  /** What `solid` struck, or null if that was a floor or the side of a grid. */
  readonly other: FloatingBody | Collider | LiquidBody | null;
}

export interface MeltEvent {
  readonly type: 'melt';
  readonly time: number;
  /** The vessel that it was in, if any. */
  readonly body: LiquidBody | null;
  /** The ice, which has been removed. */
  readonly solid: FloatingBody;
}

/** Later releases may add types. */
export interface FluidEventMap {
  /** Liquid has begun to leave the body. */
  pourstart: BodyEvent<'pourstart'>;
  /** None has left for a quarter of a second. */
  pourend: BodyEvent<'pourend'>;
  /** Liquid has landed in the body, or in a particle fluid or a FLIP liquid. */
  receive: ReceiveEvent;
  /** Its level has risen to its capacity, with any ice. */
  full: BodyEvent<'full'>;
  /** The body has begun to spill because it is overfull. */
  overflow: BodyEvent<'overflow'>;
  /** The last of its liquid was poured or taken. */
  empty: BodyEvent<'empty'>;
  /** It has come to rest, and sleeps. */
  settle: BodyEvent<'settle'>;
  /** A bubble of air has come in through the opening that liquid is leaving by. */
  glug: GlugEvent;
  /** Something has struck liquid hard enough to throw up droplets. */
  splash: SplashEvent;
  /** A floating body has struck something solid. */
  clink: ClinkEvent;
  /** The last of a piece of ice has melted. */
  melt: MeltEvent;
  /** Everything has come to rest. */
  sleep: WorldEvent<'sleep'>;
  /** Something has stirred since. It comes even if the world is not being advanced. */
  wake: WorldEvent<'wake'>;
}

export type FluidEventType = keyof FluidEventMap;

type FluidEvent = FluidEventMap[FluidEventType];
type Listener = (event: FluidEvent) => void;

/** The API spells the core's types in lower case. */
const toType = <Name extends keyof typeof EventType>(name: Name) =>
  name.toLowerCase() as Lowercase<Name>;

const TYPES = [...Object.keys(EventType).map((name) => name.toLowerCase()), 'sleep', 'wake'];

/** Undefined if its body has been removed. */
function toEvent(record: EventRecord, link: WorldLink): FluidEvent | undefined {
  const { time, volume, position, speed } = record;
  const type = toType(record.type);
  const body = link.find(LiquidBody, record.body);
  const solidOf = (id: number) =>
    link.find(FloatingBody, id) ?? link.find(Collider, id) ?? link.find(LiquidBody, id);
  if (type === 'melt') {
    const solid = link.handles.getFormer(record.source, Kind.floatingBody) as FloatingBody;
    return { type, time, body, solid };
  }
  if (type === 'clink') {
    const solid = link.find(FloatingBody, record.source);
    return solid
      ? { type, time, body, solid, other: solidOf(record.other), position, speed }
      : undefined;
  }

  const target = body ?? link.find(ParticleFluid, record.body);
  if (!target) return undefined;
  if (type === 'splash') {
    return { type, time, body: target, solid: solidOf(record.source), position, speed };
  }
  if (type === 'receive') {
    // The type of `body` is kept narrow for programs that have only vessels.
    const source = link.find(LiquidBody, record.source);
    return { type, time, body: target as LiquidBody, target, volume, source };
  }
  if (!body) return undefined;
  return type === 'glug' ? { type, time, body, volume } : { type, time, body };
}

/** @internal Hands the core's events to listeners, in time order. */
export class EventHub {
  readonly #listeners = new Map<unknown, Set<Listener>>(TYPES.map((type) => [type, new Set()]));
  readonly #queue: FluidEvent[] = [];
  #isDispatching = false;

  add(type: unknown, listener: unknown): void {
    this.#listenersOf(type).add(checkListener(listener));
  }

  remove(type: unknown, listener: unknown): void {
    this.#listenersOf(type).delete(checkListener(listener));
  }

  clear(): void {
    for (const listeners of this.#listeners.values()) listeners.clear();
  }

  /** Takes all that the core has logged. */
  dispatch(link: WorldLink): void {
    for (const record of unpackEachEvent(link.core.takeEvents())) {
      const event = toEvent(record, link);
      if (event) this.#queue.push(event);
    }
    this.#flush();
  }

  announce(type: 'sleep' | 'wake', time: number): void {
    this.#queue.push({ type, time, body: null });
    this.#flush();
  }

  /** Every listener hears every event even if one throws. The first error is then thrown on. */
  #flush(): void {
    // A listener that advances the world adds later events, which wait their turn.
    if (this.#isDispatching || this.#queue.length === 0) return;

    this.#isDispatching = true;
    const errors: unknown[] = [];
    for (const event of this.#queue) {
      const listeners = this.#listenersOf(event.type);
      for (const listener of [...listeners]) {
        try {
          if (listeners.has(listener)) listener(event);
        } catch (error) {
          errors.push(error);
        }
      }
    }
    this.#queue.length = 0;
    this.#isDispatching = false;
    if (errors.length > 0) throw errors[0];
  }

  #listenersOf(type: unknown): Set<Listener> {
    return (
      this.#listeners.get(type) ??
      reject('type', type, `use ${[...this.#listeners.keys()].join(', ')}`)
    );
  }
}

function checkListener(listener: unknown): Listener {
  if (typeof listener === 'function') return listener as Listener;
  return reject('listener', listener, 'pass a function');
}
