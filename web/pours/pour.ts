import type { PourRecord } from '../core/boundary.js';

/** The states that the API promises. The compiler holds those of the core to them. */
export const POUR_STATES = ['lifting', 'pouring', 'returning', 'done', 'cancelled'] as const;

export type PourState = (typeof POUR_STATES)[number];

export interface PourResult {
  /** What arrived and stayed, m³. */
  readonly delivered: number;
  /** What left the body and missed, or ran over the target's rim, m³. */
  readonly spilled: number;
  readonly cancelled: boolean;
}

/** What the core last said of a pour. Its tracker keeps it up to date. */
export type PourReading = { -readonly [Key in keyof PourRecord]: PourRecord[Key] };

/** A volume being measured out. It can still be read once it has finished. */
export class Pour {
  /** Resolves when it ends in any way, even by removal or disposal. It never rejects. */
  readonly finished: Promise<PourResult>;
  readonly #reading: PourReading;
  readonly #cancel: () => void;

  /** @internal Pours come from bodies and holes. */
  constructor(reading: PourReading, finished: Promise<PourResult>, cancel: () => void) {
    this.#reading = reading;
    this.finished = finished;
    this.#cancel = cancel;
  }

  /** It ends as `done` or `cancelled`. Later releases may add states before those. */
  get state(): PourState {
    return this.#reading.state;
  }

  /** What is to arrive, m³. */
  get volume(): number {
    return this.#reading.volume;
  }

  /** What has arrived so far, m³. */
  get delivered(): number {
    return this.#reading.delivered;
  }

  /** Cuts the flow off, and sets a lifted vessel down as the world advances. Twice is harmless. */
  cancel(): void {
    this.#cancel();
  }
}
