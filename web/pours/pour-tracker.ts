import { unpackEachHold, unpackEachPour } from '../core/boundary.js';
import type { Core } from '../core/module.js';
import { Pour, type PourReading, type PourResult } from './pour.js';

interface Entry {
  readonly pour: Pour;
  readonly reading: PourReading;
  readonly resolve: (result: PourResult) => void;
}

/** The handles of a world's pours that are under way, and the bodies that hands have. */
export class PourTracker {
  /** Called before a pour is planned, so that views can say where their objects are. */
  readonly beforePlanning = new Set<() => void>();
  readonly #core: Core;
  readonly #entries = new Map<number, Entry>();
  /** For each body in a hand, whether a visitor holds it. */
  readonly #holds = new Map<number, boolean>();

  constructor(core: Core) {
    this.#core = core;
  }

  /** The pour that a hand is making from a body. */
  byHandFrom(body: number): Pour | null {
    if (this.#entries.size === 0) return null;
    const entries = [...this.#entries.values()];
    return entries.find(({ reading }) => reading.body === body && reading.target)?.pour ?? null;
  }

  /** Whether hands are making measured pours, and no visitor has one. */
  get isAllAutomatic(): boolean {
    const isAnyByHand = [...this.#entries.values()].some(({ reading }) => reading.target);
    return isAnyByHand && ![...this.#holds.values()].includes(true);
  }

  isInHand(body: number): boolean {
    return this.#holds.has(body);
  }

  isGripped(body: number): boolean {
    return this.#holds.get(body) ?? false;
  }

  /** The handle of the pour that the core has just started. */
  adopt(): Pour {
    return this.read() as Pour;
  }

  /** Follows any call that may have moved a pour on, or ended it. */
  refresh(): void {
    if (this.#entries.size + this.#holds.size > 0) this.read();
  }

  /** Takes the core's pours. Returns the newest. */
  read(): Pour | undefined {
    this.#holds.clear();
    for (const { body, isGripped } of unpackEachHold(this.#core.holds())) {
      this.#holds.set(body, isGripped);
    }
    let entry: Entry | undefined;
    for (const now of unpackEachPour(this.#core.takePours())) {
      entry = this.#entries.get(now.id) ?? this.#open({ ...now });
      const { state, delivered, spilled } = now;
      Object.assign(entry.reading, { state, delivered, spilled });
      if (state === 'done' || state === 'cancelled') this.#close(entry);
    }
    return entry?.pour;
  }

  cancelAll(): void {
    this.#holds.clear();
    for (const entry of this.#entries.values()) {
      entry.reading.state = 'cancelled';
      this.#close(entry);
    }
  }

  #open(reading: PourReading): Entry {
    let resolve: Entry['resolve'] = () => undefined;
    const finished = new Promise<PourResult>((settle) => {
      resolve = settle;
    });
    const cancel = () => {
      if (this.#entries.has(reading.id)) this.#core.cancelPour(reading.id);
    };
    const entry = { pour: new Pour(reading, finished, cancel), reading, resolve };
    this.#entries.set(reading.id, entry);
    return entry;
  }

  #close({ reading: { id, state, delivered, spilled }, resolve }: Entry): void {
    this.#entries.delete(id);
    resolve({ delivered, spilled, cancelled: state === 'cancelled' });
  }
}
