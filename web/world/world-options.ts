import type { Bounds } from '../base/bounds.js';
import {
  checkNumber,
  checkOptions,
  checkVec3,
  type Fields,
  isObject,
  reject,
} from '../base/checks.js';
import { FluidError } from '../base/errors.js';
import { checkPlane } from '../base/placement.js';
import type { Vec3 } from '../base/vectors.js';
import { checkTemperature, ROOM_TEMPERATURE } from '../media/liquid-checks.js';

/** Solid where `normal · p < offset`. */
export interface FloorPlane {
  readonly normal: Vec3;
  readonly offset: number;
}

/** How a world is run. Neither option changes a result. */
export interface HostOptions {
  /**
   * A count from 1 to 64, or `'auto'` (the default) for up to 4. Where the platform allows no
   * threads, as in a page without cross-origin isolation, the world quietly runs on one.
   * `decant/lite` has one, and refuses a count of more.
   */
  readonly threads?: number | 'auto';
  /**
   * The URL of `decant.wasm`, or of its folder with a `/` at the end, if you serve it yourself.
   * `decant-threads.wasm` is looked for beside it. For `decant/lite` it is `decant-lite.wasm`.
   */
  readonly wasmUrl?: string | { readonly href: string };
}

export interface WorldOptions extends HostOptions {
  /** m/s². Default (0, -9.81, 0). */
  readonly gravity?: Vec3;
  /** Default none, so that spilt liquid escapes. */
  readonly floor?: readonly FloorPlane[];
  /** The fixed step, s. Default 1/240. */
  readonly step?: number;
  /** K. Default 293.15, which is 20 °C. */
  readonly airTemperature?: number;
  /** Relative, from 0 to 1. It decides how cold a glass must be to mist over. Default 0.5. */
  readonly airHumidity?: number;
}

const HOST_OPTIONS = ['threads', 'wasmUrl'];
const MOST_THREADS = 64;
const MOST_FLOORS = 64;
const GRAVITY: Bounds = { min: -1e4, max: 1e4, unit: 'm/s²' };
const STEP: Bounds = { min: 1e-4, max: 0.1, unit: 's' };
/** @internal */
export const HUMIDITY: Bounds = { min: 0, max: 1, unit: '' };
const LARGEST_SNAPSHOT = 128 * 2 ** 20;

/** @internal */
export function checkGravity(gravity: unknown): Vec3 {
  return checkVec3('gravity', gravity, GRAVITY);
}

function checkHost({ threads = 'auto', wasmUrl }: Fields) {
  const isCount =
    Number.isInteger(threads) && Number(threads) >= 1 && Number(threads) <= MOST_THREADS;
  if (threads !== 'auto' && !isCount) {
    reject('threads', threads, `pass 'auto' or a whole number from 1 to ${MOST_THREADS}`);
  }
  const url = isObject(wasmUrl) ? wasmUrl.href : wasmUrl;
  if (wasmUrl !== undefined && (typeof url !== 'string' || url === '')) {
    reject('wasmUrl', wasmUrl, 'pass the URL of decant.wasm');
  }
  return {
    threads: isCount ? Number(threads) : undefined,
    wasmUrl: typeof url === 'string' ? url : undefined,
  };
}

/** @internal */
export function checkHostOptions(options: unknown) {
  return checkHost(checkOptions('options', options, HOST_OPTIONS));
}

/** @internal */
export function checkWorldOptions(options: unknown) {
  const fields = checkOptions('options', options, [
    'gravity',
    'floor',
    'step',
    'airTemperature',
    'airHumidity',
    ...HOST_OPTIONS,
  ]);
  const { gravity = { x: 0, y: -9.81, z: 0 }, floor = [], step = 1 / 240 } = fields;
  const { airTemperature = ROOM_TEMPERATURE, airHumidity = 0.5 } = fields;
  if (!Array.isArray(floor) || floor.length > MOST_FLOORS) {
    return reject('floor', floor, `pass an array of at most ${MOST_FLOORS} { normal, offset }`);
  }
  return {
    host: checkHost(fields),
    gravity: checkGravity(gravity),
    floors: Array.from(floor, (plane, index) => checkPlane(`floor[${index}]`, plane)),
    step: checkNumber('step', step, STEP),
    air: [
      checkTemperature('airTemperature', airTemperature),
      checkNumber('airHumidity', airHumidity, HUMIDITY),
    ] as const,
  };
}

/** @internal A copy, since the caller may change theirs while the module loads. */
export function checkSnapshot(bytes: unknown): Uint8Array {
  if (!ArrayBuffer.isView(bytes) && !(bytes instanceof ArrayBuffer)) {
    return reject('bytes', bytes, 'pass the Uint8Array that world.snapshot() returned');
  }
  if (bytes.byteLength > LARGEST_SNAPSHOT) {
    const problem = `bytes is ${bytes.byteLength} long; a snapshot is at most ${LARGEST_SNAPSHOT}.`;
    throw new FluidError('limit-exceeded', problem);
  }
  const view = ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength).slice();
}
