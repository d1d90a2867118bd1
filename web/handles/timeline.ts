import type { Core } from '../core/module.js';

/** What a view does as its world is recorded, and as a clip seeks. */
export interface TimelineWatcher {
  /** From now on, only the bound objects that move give poses. */
  beginRecording(): void;
  /** Gives the world the poses of bound objects, for a frame of `dt` seconds. */
  readPoses(dt: number): void;
  /** Moves the objects of what the world has moved itself. */
  writePoses(): void;
  /** The world is suddenly at another moment. */
  followJump(): void;
}

/** What handles and views need to know of a world's clips. */
export class Timeline {
  /** A world is `paused` from a seek until it is next advanced. */
  state: 'playing' | 'recording' | 'paused' = 'playing';
  readonly watchers = new Set<TimelineWatcher>();
  /** For the key of each clip, the last id that was given out while it was recorded. */
  readonly lastIds = new Map<number, number>();
  /** The last id that has been given out at any moment that the world has left by a seek. */
  highestId = 0;
  /** Stands in for the core while the calls of a frame are being noted. */
  notingCore: Core | undefined;

  /** Whether a seek might bring back a thing that the world does not have now. */
  mayReturn(id: number): boolean {
    for (const last of this.lastIds.values()) if (id <= last) return true;
    return false;
  }
}
