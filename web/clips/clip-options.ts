import type { Bounds } from '../base/bounds.js';
import { checkNumber, checkOptions, reject } from '../base/checks.js';

export interface ClipOptions {
  /** How much to record, s. */
  readonly duration: number;
  /**
   * Called before each frame of 1/60 s, with the clip's time at the end of that frame. It may give
   * the world any command, and move bound objects. A seek repeats what it did, and does not call it.
   */
  readonly onFrame?: (time: number) => void;
  /** Asked before each frame. If it returns true, the clip ends there, short of its `duration`. */
  readonly until?: () => boolean;
}

const DURATION: Bounds = { min: 0, max: 600, unit: 's' };

export function checkClipOptions(options: unknown): ClipOptions {
  const { duration, ...callbacks } = checkOptions('options', options, [
    'duration',
    'onFrame',
    'until',
  ]);
  for (const [name, callback] of Object.entries(callbacks)) {
    if (callback !== undefined && typeof callback !== 'function') {
      reject(name, callback, 'pass a function');
    }
  }
  return { ...callbacks, duration: checkNumber('duration', duration, DURATION) };
}
