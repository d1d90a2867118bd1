import { type Bounds, DENSITY, TEMPERATURE, VOLUME } from '../base/bounds.js';
import {
  checkName,
  checkNumber,
  checkOptions,
  describe,
  type Fields,
  isObject,
  reject,
} from '../base/checks.js';
import type { LiquidRecord, SoluteRecord } from '../core/module.js';
import {
  type MeasuredPortion,
  media,
  USUAL_REFRACTIVE_INDEX,
  WATER_HEAT_CAPACITY,
} from './media.js';

export const COLOR_DEPTH: Bounds = { min: 1e-9, max: 1e9, unit: 'm' };
/** What a source with no end of liquid takes. */
export const SUPPLY_OPTIONS = ['medium', 'concentrations', 'temperature'];
export const PORTION_OPTIONS = [...SUPPLY_OPTIONS, 'volume'];
/** 20 °C, K. */
export const ROOM_TEMPERATURE = 293.15;

export const CONCENTRATION: Bounds = { min: 0, max: 1e30, unit: 'per m³' };

/** The names in the core's table of a medium's properties. */
type Property = Exclude<
  keyof LiquidRecord,
  'name' | 'phase' | 'color' | 'volume' | 'temperature' | 'solutes'
>;

/** Each one's range, and its default if it is optional. The compiler asks for a row for each. */
const PROPERTIES: Record<Property, Bounds & { readonly default?: number }> = {
  density: DENSITY,
  viscosity: { min: 0, max: 1e12, unit: 'Pa·s' },
  surfaceTension: { min: 0, max: 100, unit: 'N/m' },
  contactAngle: { min: 0, max: Math.PI, unit: 'radians' },
  colorDepth: COLOR_DEPTH,
  turbidity: { min: 0, max: 1e9, unit: '1/m', default: 0 },
  metalness: { min: 0, max: 1, unit: '', default: 0 },
  fizz: { min: 0, max: 1, unit: '', default: 0 },
  foamLife: { min: 0, max: 1e6, unit: 's', default: 0 },
  refractiveIndex: { min: 1, max: 3, unit: '', default: USUAL_REFRACTIVE_INDEX },
  heatCapacity: { min: 50, max: 1e5, unit: 'J/kg K', default: WATER_HEAT_CAPACITY },
  alcohol: { min: 0, max: 1, unit: '', default: 0 },
};

export function checkTemperature(name: string, value: unknown, bounds = TEMPERATURE): number {
  if (typeof value === 'number' && value < bounds.min && value >= -100) {
    reject(name, value, `pass kelvins, such as ${value} + 273.15 if that is in degrees Celsius`);
  }
  return checkNumber(name, value, bounds);
}

export function checkColor(name: string, value: unknown): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= 0 && value <= 0xffffff) {
    return value;
  }
  const match =
    typeof value === 'string' && /^(?:#|0x)?([\da-f]{3}|[\da-f]{6})$/i.exec(value.trim());
  const digits = match ? match[1] : undefined;
  if (!digits) return reject(name, value, "pass an sRGB hex colour such as 0x8c0a24 or '#8c0a24'");
  return Number.parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16);
}

function checkSolutes(name: string, value: unknown): SoluteRecord[] {
  if (!isObject(value) || Symbol.iterator in value) {
    return reject(name, value, 'pass a plain object of amounts per m³, such as { salt: 35 }');
  }
  return Object.entries(value).map(([solute, amount]) => ({
    name: checkName(`A name in ${name}`, solute),
    concentration: checkNumber(`${name}[${describe(solute)}]`, amount, CONCENTRATION),
  }));
}

function checkProperties(name: string, medium: Fields): Record<Property, number> {
  const entries = Object.entries(PROPERTIES).map(([key, range]) => [
    key,
    checkNumber(`${name}.${key}`, medium[key] ?? range.default, range),
  ]);
  return Object.fromEntries(entries);
}

/** `prefix` goes before each field's name in a message. */
export function checkLiquid(prefix: string, portion: Fields): LiquidRecord {
  const {
    medium = media.water,
    volume,
    concentrations = {},
    temperature = ROOM_TEMPERATURE,
  } = portion;
  if (!isObject(medium)) return reject(`${prefix}medium`, medium, 'pass one such as media.water');
  return {
    name: checkName(`${prefix}medium.name`, medium.name ?? ''),
    phase: checkName(`${prefix}medium.phase`, medium.phase),
    ...checkProperties(`${prefix}medium`, medium),
    color: checkColor(`${prefix}medium.color`, medium.color),
    volume: checkNumber(`${prefix}volume`, volume, VOLUME),
    temperature: checkTemperature(`${prefix}temperature`, temperature),
    solutes: checkSolutes(`${prefix}concentrations`, concentrations),
  };
}

/** One portion, or a list of them. */
export function checkPortions(value: unknown): LiquidRecord[] {
  const check = (name: string, portion: unknown) =>
    checkLiquid(`${name}.`, checkOptions(name, portion, PORTION_OPTIONS));
  return Array.isArray(value)
    ? Array.from(value, (portion, index) => check(`portions[${index}]`, portion))
    : [check('portion', value)];
}

export function toPortion(record: LiquidRecord): MeasuredPortion {
  const { volume, temperature, solutes, name, phase, ...properties } = record;
  return {
    medium: { name: String(name), phase: String(phase), ...properties },
    volume,
    temperature,
    concentrations: Object.fromEntries(solutes.map((each) => [each.name, each.concentration])),
  };
}
