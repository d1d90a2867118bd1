import { FluidError } from '../base/errors.js';
import type { WorldLink } from '../handles/link.js';
import type { PourHistory } from '../pours/pour-history.js';
import { type Call, noting, repeat, sizeOf } from './calls.js';
import type { ClipOptions } from './clip-options.js';

const FRAME_RATE = 60;
/** A time this near to the end of a frame is that end, but for rounding. In frames. */
const SLACK = 1e-6;
const MOST_CLIPS = 64;

// The marks of `cpp/world/clip.h`.
const startOf = (frame: number) => 2 * frame;
const afterCallsOf = (frame: number) => 2 * frame + 1;

function freeKey({ timeline }: WorldLink): number {
  for (let key = 0; key < MOST_CLIPS; key++) if (!timeline.lastIds.has(key)) return key;
  const cure = 'pass one that you are done with to world.remove';
  throw new FluidError('limit-exceeded', `A world holds at most ${MOST_CLIPS} clips; ${cure}.`);
}

/** Records a stretch of a world as keyframes and calls, and plays it up to any moment. */
export class Reel {
  /** s. */
  duration: number;
  readonly #link: WorldLink;
  readonly #key: number;
  readonly #pours: PourHistory;
  /** For each frame. */
  readonly #calls: (readonly Call[])[] = [];

  /** It leaves the world where it was, even if a callback throws. */
  constructor(link: WorldLink, options: ClipOptions) {
    const { timeline } = link;
    this.#link = link;
    this.#key = freeKey(link);
    this.duration = options.duration;
    this.#start();
    timeline.lastIds.set(this.#key, Infinity);
    this.#pours = link.pours.record();
    try {
      // A keyframe holds no visitor's grip, so the first playing must start from it as others will.
      link.expect(link.core.rewind(this.#key, 0));
      link.pours.read();
      this.#record(options);
    } catch (error) {
      if (!link.isDisposed) {
        this.playTo(0);
        this.remove();
      }
      throw error;
    }
    link.core.finishClip(this.#key);
    timeline.lastIds.set(this.#key, link.core.lastId());
    this.playTo(0);
  }

  /** In bytes. */
  get size(): number {
    return this.#link.core.clipSize(this.#key) + sizeOf(this.#calls.flat());
  }

  /** `time` is from 0 to its duration. */
  playTo(time: number): void {
    const link = this.#link;
    const { core, timeline } = link;
    const frames =
      time < this.duration ? Math.floor(time * FRAME_RATE + SLACK) : this.#calls.length;
    const share = (time - frames / FRAME_RATE) / this.#lengthOf(frames);
    const isWithinFrame = frames < this.#calls.length && share > SLACK;
    const mark = isWithinFrame ? afterCallsOf(frames) : startOf(frames);

    timeline.highestId = Math.max(timeline.highestId, core.lastId());
    link.expect(core.rewind(this.#key, mark));
    for (let frame = core.markBefore(this.#key, mark) >> 1; frame < frames; frame++) {
      this.#play(frame, 1);
      core.takePours();
    }
    if (isWithinFrame) this.#play(frames, share);
    core.reserveIds(timeline.highestId);

    timeline.state = 'paused';
    link.lookRevision++;
    link.pours.jumpTo(this.#pours, mark);
    for (const watcher of timeline.watchers) watcher.followJump();
  }

  remove(): void {
    const link = this.#link;
    link.core.removeClip(this.#key);
    link.timeline.lastIds.delete(this.#key);
    link.pours.forget(this.#pours);
  }

  /** The last frame may be short. s. */
  #lengthOf(frame: number): number {
    const left = this.duration * FRAME_RATE - frame;
    return (left > 1 - SLACK ? 1 : left) / FRAME_RATE;
  }

  #play(frame: number, share: number): void {
    const { core } = this.#link;
    repeat(core, this.#calls[frame] ?? [], share);
    this.#link.expect(core.advance(share * this.#lengthOf(frame)));
    core.takeEvents();
  }

  /** Takes the first keyframe, with every bound object where it is now. */
  #start(): void {
    const link = this.#link;
    for (const watcher of link.timeline.watchers) watcher.readPoses(0);
    link.expect(link.core.advance(0));
    link.pours.refresh();
    link.expect(link.core.startClip(this.#key));
    for (const watcher of link.timeline.watchers) watcher.beginRecording();
  }

  #record(options: ClipOptions): void {
    const link = this.#link;
    link.timeline.state = 'recording';
    for (let frame = 0; frame < this.duration * FRAME_RATE - SLACK; frame++) {
      const lastId = link.core.lastId();
      this.#pours.mark = afterCallsOf(frame);
      const calls = this.#callsOf(frame, options);
      if (!calls) {
        this.duration = frame / FRAME_RATE;
        return;
      }
      const { core } = link;
      // Adding a thing again would prepare its shape again.
      const hasAdded = core.lastId() !== lastId;
      if (hasAdded) link.expect(core.keepInClip(this.#key, afterCallsOf(frame)));
      this.#calls.push(hasAdded ? [] : calls);

      const start = performance.now();
      link.expect(core.advance(this.#lengthOf(frame)));
      const work = (performance.now() - start) / 1000;
      core.takeEvents();
      this.#pours.mark = startOf(frame + 1);
      link.pours.refresh();
      for (const watcher of link.timeline.watchers) watcher.writePoses();
      link.expect(core.noteClipFrame(this.#key, startOf(frame + 1), work));
    }
  }

  /** Lets the application give its commands for a frame. Undefined if it ends the clip instead. */
  #callsOf(frame: number, { onFrame, until }: ClipOptions): Call[] | undefined {
    const { core, timeline } = this.#link;
    const calls: Call[] = [];
    timeline.notingCore = noting(core, calls);
    try {
      if (until?.()) return undefined;
      onFrame?.(Math.min((frame + 1) / FRAME_RATE, this.duration));
      for (const watcher of timeline.watchers) watcher.readPoses(this.#lengthOf(frame));
      return calls;
    } finally {
      timeline.notingCore = undefined;
    }
  }
}
