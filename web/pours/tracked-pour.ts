import { Pour, type PourReading, type PourResult } from './pour.js';

/** A pour's handle, and the means to keep it up to date. */
export class TrackedPour {
  readonly pour: Pour;
  readonly reading: PourReading;
  #resolve: (result: PourResult) => void = () => undefined;

  constructor(reading: PourReading, cancel: () => void) {
    this.reading = reading;
    const finished = new Promise<PourResult>((resolve) => {
      this.#resolve = resolve;
    });
    this.pour = new Pour(reading, finished, cancel);
  }

  get hasEnded(): boolean {
    return this.reading.state === 'done' || this.reading.state === 'cancelled';
  }

  update({
    state,
    delivered,
    spilled,
  }: Pick<PourReading, 'state' | 'delivered' | 'spilled'>): void {
    Object.assign(this.reading, { state, delivered, spilled });
  }

  /** Resolves `finished`. If it has not ended, it is cancelled. */
  close(): void {
    if (!this.hasEnded) this.reading.state = 'cancelled';
    const { state, delivered, spilled } = this.reading;
    this.#resolve({ delivered, spilled, cancelled: state === 'cancelled' });
  }
}
