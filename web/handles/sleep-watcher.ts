/** Tells when something falls asleep and when it wakes, once for each change. */
export class SleepWatcher {
  readonly #isAsleep: () => boolean | undefined;
  readonly #announce: (type: 'sleep' | 'wake') => void;
  #wasAsleep = true;
  #isCheckDue = false;

  /** `isAsleep` gives undefined once there is nothing left to watch. */
  constructor(isAsleep: () => boolean | undefined, announce: (type: 'sleep' | 'wake') => void) {
    this.#isAsleep = isAsleep;
    this.#announce = announce;
  }

  check(): void {
    const isAsleep = this.#isAsleep() ?? this.#wasAsleep;
    if (isAsleep === this.#wasAsleep) return;
    this.#wasAsleep = isAsleep;
    this.#announce(isAsleep ? 'sleep' : 'wake');
  }

  /** Takes things as they are now, and tells no one. */
  skip(): void {
    this.#wasAsleep = this.#isAsleep() ?? this.#wasAsleep;
  }

  checkIfAsleep(): void {
    if (this.#wasAsleep) this.check();
  }

  /** For a call that may wake it, when no frame may be coming. It looks once the caller is done. */
  readonly checkSoon = (): void => {
    if (!this.#wasAsleep || this.#isCheckDue) return;
    this.#isCheckDue = true;
    Promise.resolve().then(() => {
      try {
        this.checkIfAsleep();
      } finally {
        this.#isCheckDue = false;
      }
    });
  };
}
