import type { PourReading } from './pour.js';
import type { TrackedPour } from './tracked-pour.js';

interface Span {
  readonly start: number;
  end?: { readonly mark: number; readonly reading: PourReading };
}

const NOT_BEGUN = { state: 'lifting', delivered: 0, spilled: 0 } as const;

/** When each pour of a clip began and ended. The core forgets a pour once it is over. */
export class PourHistory {
  /** The place in the clip that is being recorded. It only has to rise. */
  mark = 0;
  readonly #spans = new Map<TrackedPour, Span>();

  get pours(): Iterable<TrackedPour> {
    return this.#spans.keys();
  }

  has(pour: TrackedPour): boolean {
    return this.#spans.has(pour);
  }

  /** Takes in a pour whose reading is new. */
  note(pour: TrackedPour): void {
    const span = this.#spans.get(pour) ?? { start: this.mark };
    if (pour.hasEnded) span.end = { mark: this.mark, reading: { ...pour.reading } };
    this.#spans.set(pour, span);
  }

  /** Gives those that are over at a mark, or yet to begin, their readings. Returns the rest. */
  showAt(mark: number): TrackedPour[] {
    const underWay: TrackedPour[] = [];
    for (const [pour, { start, end }] of this.#spans) {
      if (end && end.mark <= mark) {
        pour.update(end.reading);
        pour.close();
      } else if (start > mark) pour.update(NOT_BEGUN);
      else underWay.push(pour);
    }
    return underWay;
  }
}
