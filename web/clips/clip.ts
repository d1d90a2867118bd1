import { checkNumber } from '../base/checks.js';
import { FluidError } from '../base/errors.js';
import type { WorldLink } from '../handles/link.js';
import type { ClipOptions } from './clip-options.js';
import { Reel } from './reel.js';

/** Throws if the world is being recorded, which moves its time by itself. */
export function refuseWhileRecording(link: WorldLink, call: string): void {
  if (link.timeline.state !== 'recording') return;
  const cure = 'only give the world commands there, and let record take the frames';
  throw new FluidError('invalid-argument', `${call} was called from onFrame or until; ${cure}.`);
}

/** A stretch of a world's time that can be shown in any order. It lasts until `world.remove`. */
export class Clip {
  readonly #link: WorldLink;
  readonly #afterSeek: () => void;
  #reel: Reel | undefined;
  #time = 0;

  /** @internal Use `world.record()`. */
  constructor(link: WorldLink, options: ClipOptions, afterSeek: () => void) {
    this.#link = link;
    this.#afterSeek = afterSeek;
    this.#reel = new Reel(link, options);
    link.adopt(this);
    afterSeek();
  }

  /** s. */
  get duration(): number {
    return this.#live.duration;
  }

  /** Where the last seek went, in seconds from its start. To assign it is to seek. */
  get time(): number {
    return this.#time;
  }

  set time(time: number) {
    this.seek(time);
  }

  /** The memory that it takes. */
  get byteLength(): number {
    return this.#live.size;
  }

  /** Whether it has been removed, or its world disposed. It never throws. */
  get removed(): boolean {
    return this.#link.isDisposed || !this.#reel;
  }

  /**
   * Makes the whole world as it was at that time, or at the nearer end of the clip. No event fires.
   * `view.update(0)` then shows it, and advancing plays on from there.
   */
  seek(time: number): void {
    checkNumber('time', time);
    const reel = this.#live;
    refuseWhileRecording(this.#link, 'seek');
    const within = Math.min(Math.max(time, 0), reel.duration);
    reel.playTo(within);
    this.#time = within;
    this.#afterSeek();
  }

  /** @internal */
  remove(): void {
    refuseWhileRecording(this.#link, 'remove');
    this.#live.remove();
    this.#reel = undefined;
  }

  get #live(): Reel {
    // This throws if the world has been disposed.
    this.#link.core;
    if (this.#reel) return this.#reel;
    throw new FluidError('removed', 'This clip was removed; record another.');
  }
}
