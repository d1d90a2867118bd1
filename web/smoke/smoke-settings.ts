// What may change while smoke runs.
import type { Bounds } from '../base/bounds.js';
import { checkChoice, checkNumber, type Fields } from '../base/checks.js';
import type { SmokeSettingsRecord } from '../core/boundary.js';
import { checkColor } from '../media/liquid-checks.js';

export const SMOKE_DENSITY: Bounds = { min: 0, max: 1e4, unit: 'kg/m³' };
export const GAS_TEMPERATURE: Bounds = { min: 1, max: 1e5, unit: 'K' };
export const GAS_VELOCITY: Bounds = { min: -1e4, max: 1e4, unit: 'm/s' };
const RATE: Bounds = { min: 0, max: 1e4, unit: '1/s' };

/* @__NO_SIDE_EFFECTS__ */
function within(bounds: Bounds) {
  return (name: string, value: unknown) => checkNumber(name, value, bounds);
}

/** Users choose the solver by name. Every other setting is a number of the same name in the core. */
type NumberSetting = Exclude<keyof SmokeSettingsRecord, 'isExplicit'>;
export type SmokeSetting = NumberSetting | 'solver';

/** Each one's default, and its check. */
const NUMBERS: Record<NumberSetting, [number, (name: string, value: unknown) => number]> = {
  advectionOrder: [2, (name, value) => checkChoice(name, value, [1, 2])],
  kinematicViscosity: [1.5e-5, within({ min: 0, max: 1e3, unit: 'm²/s' })],
  confinement: [0, within(RATE)],
  fading: [0, within(RATE)],
  cooling: [0, within(RATE)],
  ambientTemperature: [293.15, within(GAS_TEMPERATURE)],
  ambientDensity: [1.204, within({ ...SMOKE_DENSITY, min: 1e-6 })],
  pressureTolerance: [0.015, within({ min: 1e-5, max: 0.5, unit: '' })],
  color: [0xffffff, checkColor],
  extinction: [300, within({ min: 0, max: 1e9, unit: 'm²/kg' })],
};

export const SMOKE_SETTINGS = /* @__PURE__ */ Object.keys({
  solver: true,
  ...NUMBERS,
}) as SmokeSetting[];

/** One setting, as the part of the core's settings that it changes. */
export function checkSetting(name: SmokeSetting, value: unknown): Partial<SmokeSettingsRecord> {
  if (name !== 'solver') return { [name]: NUMBERS[name][1](name, value) };
  return { isExplicit: checkChoice(name, value, ['stable', 'explicit']) === 'explicit' };
}

/** All of them, from among some options. */
export function checkSettings(fields: Fields): SmokeSettingsRecord {
  const parts = SMOKE_SETTINGS.map((name) =>
    checkSetting(name, fields[name] ?? (name === 'solver' ? 'stable' : NUMBERS[name][0])),
  );
  return Object.assign({}, ...parts);
}
