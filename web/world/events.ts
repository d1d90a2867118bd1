import { reject } from '../base/checks.js';
import { LiquidBody } from '../bodies/liquid-body.js';
import { type EventRecord, EventType, unpackEachEvent } from '../core/boundary.js';
import type { WorldLink } from '../handles/link.js';

export interface BodyEvent<Type extends string = FluidEventType> {
  readonly type: Type;
  /** The world's time when it happened, s. */
  readonly time: number;
  readonly body: LiquidBody;
}

export interface ReceiveEvent extends BodyEvent<'receive'> {
  /** All that arrived from `source` in this `advance` or `run`, m³. */
  readonly volume: number;
  /** Null if that body has been removed. */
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

/** Later releases may add types. */
export interface FluidEventMap {
  /** Liquid has begun to leave the body. */
  pourstart: BodyEvent<'pourstart'>;
  /** None has left for a quarter of a second. */
  pourend: BodyEvent<'pourend'>;
  /** A stream has landed in the body. */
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
  const { time, volume } = record;
  const type = toType(record.type);
  const body = link.find(LiquidBody, record.body);
  if (!body) return undefined;
  if (type === 'glug') return { type, time, body, volume };
  if (type !== 'receive') return { type, time, body };
  return { type, time, body, volume, source: link.find(LiquidBody, record.source) };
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
