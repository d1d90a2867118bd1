import { type Bounds, VOLUME } from '../base/bounds.js';
import { checkNumber, checkOptions, reject } from '../base/checks.js';

export interface PourOptions {
  /** What is to arrive, m³. With no `fill` either, all that there is, up to a level of 85 %. */
  readonly volume?: number;
  /** The level to reach in the target, as a share of its capacity. Ice counts. */
  readonly fill?: number;
  /** The most that may flow, m³/s. By default, as much as lands cleanly. */
  readonly flow?: number;
  /** Of the lip over the target's mouth, m. By default it is held low. */
  readonly height?: number;
}

const FLOW: Bounds = { min: 1e-8, max: 1e6, unit: 'm³/s' };
const HEIGHT: Bounds = { min: 1e-4, max: 1000, unit: 'm' };

/** Each is NaN if it was left out. */
export function checkPourOptions(options: unknown): Required<PourOptions> {
  const fields = checkOptions('options', options, ['volume', 'fill', 'flow', 'height']);
  const read = (name: keyof PourOptions, bounds?: Bounds) =>
    fields[name] === undefined ? Number.NaN : checkNumber(name, fields[name], bounds);
  const [volume, fill] = [read('volume', VOLUME), read('fill')];
  if (volume === 0) reject('volume', volume, 'pass a volume over 0 in m³, such as ml(50)');
  if (fill <= 0 || fill > 1) {
    reject('fill', fill, "pass a share of the target's capacity, over 0 and up to 1");
  }
  if (volume > 0 && fill > 0) reject('fill', fill, 'pass either it or volume, and not both');
  return { volume, fill, flow: read('flow', FLOW), height: read('height', HEIGHT) };
}
