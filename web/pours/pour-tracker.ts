import { unpackEachHold, unpackEachPour } from '../core/boundary.js';
import type { Core } from '../core/module.js';
import type { Pour, PourReading } from './pour.js';
import { PourHistory } from './pour-history.js';
import { TrackedPour } from './tracked-pour.js';

/** The handles of a world's pours that are under way, and the bodies that hands have. */
export class PourTracker {
  /** Called before a pour is planned, so that views can say where their objects are. */
  readonly beforePlanning = new Set<() => void>();
  readonly #core: () => Core;
  readonly #entries = new Map<number, TrackedPour>();
  /** For each body in a hand, whether a visitor holds it. */
  readonly #holds = new Map<number, boolean>();
  readonly #histories = new Set<PourHistory>();
  #recording: PourHistory | undefined;

  constructor(core: () => Core) {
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
    const core = this.#core();
    this.#holds.clear();
    for (const { body, isGripped } of unpackEachHold(core.holds())) {
      this.#holds.set(body, isGripped);
    }
    let entry: TrackedPour | undefined;
    for (const now of unpackEachPour(core.takePours())) {
      entry = this.#entries.get(now.id) ?? this.#open({ ...now });
      entry.update(now);
      this.#recording?.note(entry);
      if (!entry.hasEnded) continue;
      this.#entries.delete(now.id);
      if (!this.#recording) entry.close();
    }
    return entry?.pour;
  }

  /** Until the next `jumpTo`, pours are noted in the history that it returns, and none resolves. */
  record(): PourHistory {
    const history = new PourHistory();
    this.#histories.add(history);
    this.#recording = history;
    this.read();
    return history;
  }

  /** Follows the core to a mark of a clip. A pour that the clip never had is cancelled. */
  jumpTo(history: PourHistory, mark: number): void {
    this.#recording = undefined;
    for (const entry of this.#entries.values()) if (!history.has(entry)) entry.close();
    this.#entries.clear();
    for (const entry of history.showAt(mark)) this.#entries.set(entry.reading.id, entry);
    this.read();
  }

  /** Cancels the pours that only a seek could have begun. */
  forget(history: PourHistory): void {
    this.#histories.delete(history);
    for (const entry of history.pours) if (!this.#isUnderWay(entry)) entry.close();
  }

  cancelAll(): void {
    this.#holds.clear();
    for (const entry of this.#entries.values()) entry.close();
    this.#entries.clear();
    for (const history of this.#histories) this.forget(history);
  }

  #isUnderWay(entry: TrackedPour): boolean {
    return this.#entries.get(entry.reading.id) === entry;
  }

  #open(reading: PourReading): TrackedPour {
    const entry: TrackedPour = new TrackedPour(reading, () => {
      if (this.#isUnderWay(entry)) this.#core().cancelPour(reading.id);
    });
    this.#entries.set(reading.id, entry);
    return entry;
  }
}
