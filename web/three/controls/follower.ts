const LONGEST_STEP = 1 / 240;

/** A number that chases its goal as a steady hand would: soon, with bounded acceleration. */
export class Follower {
  value = 0;
  goal = 0;
  #velocity = 0;
  readonly #rate: number;
  readonly #acceleration: number;

  /** `rate` is how fast it closes the last of a gap, 1/s. */
  constructor(rate: number, acceleration: number) {
    this.#rate = rate;
    this.#acceleration = acceleration;
  }

  get gap(): number {
    return Math.abs(this.goal - this.value);
  }

  step(dt: number): void {
    const steps = Math.ceil(dt / LONGEST_STEP);
    const stride = dt / steps;
    const most = this.#acceleration;
    for (let i = 0; i < steps; i++) {
      // No faster than it can stop from, with room to spare.
      const speed = Math.min(this.#rate * this.gap, Math.sqrt(most * this.gap));
      const wanted = Math.sign(this.goal - this.value) * speed;
      const push = 4 * this.#rate * (wanted - this.#velocity);
      this.#velocity += Math.max(-most, Math.min(most, push)) * stride;
      this.value += this.#velocity * stride;
    }
  }
}
