// The ranges that several features accept.

export interface Bounds {
  readonly min: number;
  readonly max: number;
  readonly unit: string;
}

export const COORDINATE: Bounds = { min: -1e9, max: 1e9, unit: 'm' };
export const SIZE: Bounds = { min: 1e-6, max: 1e6, unit: 'm' };
export const VOLUME: Bounds = { min: 0, max: 1e9, unit: 'm³' };
export const MASS: Bounds = { min: 1e-18, max: 1e12, unit: 'kg' };
export const DENSITY: Bounds = { min: 1e-3, max: 1e6, unit: 'kg/m³' };
export const VELOCITY: Bounds = { min: -1000, max: 1000, unit: 'm/s' };
/** From -100 °C, so that a number of degrees Celsius is never taken for kelvins. */
export const TEMPERATURE: Bounds = { min: 173.15, max: 2000, unit: 'K' };
export const FRAME_TIME: Bounds = { min: 0, max: Infinity, unit: 's' };
