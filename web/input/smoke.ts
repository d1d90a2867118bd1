// Options for smoke cross to the core as numbers, in the order of the fields in `smoke_state.h`.
import { FluidError } from '../errors.js';
import type { SmokeSide, SmokeWall } from '../smoke-options.js';
import type { Vec3 } from '../units.js';
import {
  type Bounds,
  checkNumber,
  checkOptions,
  checkVec3,
  type Fields,
  isObject,
  reject,
} from './checks.js';
import { checkColor } from './liquids.js';

type Check = (name: string, value: unknown) => number;

const ZERO: Vec3 = { x: 0, y: 0, z: 0 };
const MOST_CELLS_ACROSS = 4096;
const MOST_CELLS = 2 ** 22;
const SIDES = ['left', 'right', 'bottom', 'top', 'back', 'front'] as const;
const WALL_TYPES = ['solid', 'sliding', 'open'] as const;
const CELL_SIZE: Bounds = { min: 1e-6, max: 1e4, unit: 'm' };
const RADIUS: Bounds = { min: 0, max: 1e9, unit: 'm' };
const STEP: Bounds = { min: 1e-5, max: 100, unit: 's' };
const RATE: Bounds = { min: 0, max: 1e4, unit: '1/s' };
const ACCELERATION: Bounds = { min: -1e5, max: 1e5, unit: 'm/s²' };
export const SPEED: Bounds = { min: -1e4, max: 1e4, unit: 'm/s' };
export const DENSITY: Bounds = { min: 0, max: 1e4, unit: 'kg/m³' };
export const TEMPERATURE: Bounds = { min: 1, max: 1e5, unit: 'K' };
export const SOLVERS = ['stable', 'explicit'] as const;

const within =
  (bounds: Bounds): Check =>
  (name, value) =>
    checkNumber(name, value, bounds);

function checkChoice(name: string, value: unknown, choices: readonly unknown[]): number {
  const cure = `pass one of ${choices.map((choice) => JSON.stringify(choice)).join(', ')}`;
  return choices.includes(value) ? choices.indexOf(value) : reject(name, value, cure);
}

/** `SmokeSettings` in the core: each one's default, and its check. */
const SETTINGS = {
  solver: ['stable', (name, value) => checkChoice(name, value, SOLVERS)],
  advectionOrder: [2, (name, value) => 1 + checkChoice(name, value, [1, 2])],
  kinematicViscosity: [1.5e-5, within({ min: 0, max: 1e3, unit: 'm²/s' })],
  confinement: [0, within(RATE)],
  fading: [0, within(RATE)],
  cooling: [0, within(RATE)],
  ambientTemperature: [293.15, within(TEMPERATURE)],
  ambientDensity: [1.204, within({ ...DENSITY, min: 1e-6 })],
  pressureTolerance: [0.015, within({ min: 1e-5, max: 0.5, unit: '' })],
  color: [0xffffff, checkColor],
  extinction: [300, within({ min: 0, max: 1e9, unit: 'm²/kg' })],
} satisfies Record<string, [unknown, Check]>;

export type Setting = keyof typeof SETTINGS;
export const SETTING_NAMES = Object.keys(SETTINGS) as Setting[];

export function checkSetting(name: Setting, value: unknown): number {
  return SETTINGS[name][1](name, value);
}

function xyz({ x, y, z }: Vec3): number[] {
  return [x, y, z];
}

function checkCells(cells: unknown): number[] {
  if (!Array.isArray(cells) || (cells.length !== 2 && cells.length !== 3)) {
    return reject('cells', cells, 'pass [nx, ny] or [nx, ny, nz]');
  }
  const counts = Array.from(cells, (count, axis): number =>
    Number.isInteger(count) && count >= 1
      ? count
      : reject(`cells[${axis}]`, count, `pass a whole number from 1 to ${MOST_CELLS_ACROSS}`),
  );
  if (Math.max(...counts) <= MOST_CELLS_ACROSS && counts.reduce((a, b) => a * b) <= MOST_CELLS) {
    return counts;
  }
  const cure = `use at most ${MOST_CELLS_ACROSS} along a side and ${MOST_CELLS} in all`;
  throw new FluidError('limit-exceeded', `cells is [${counts.join(', ')}]; ${cure}.`);
}

function checkWall(name: string, wall: unknown = 'solid'): number[] {
  if (!isObject(wall)) return [checkChoice(name, wall, WALL_TYPES), ...xyz(ZERO)];
  const { type = 'solid', velocity = ZERO } = checkOptions(name, wall, ['velocity', 'type']);
  const speeds = xyz(checkVec3(`${name}.velocity`, velocity, SPEED));
  if (type === 'open' && speeds.some(Boolean)) {
    reject(`${name}.velocity`, velocity, 'an open wall has none, so blow in through a solid one');
  }
  return [checkChoice(`${name}.type`, type, WALL_TYPES), ...speeds];
}

/** The core's `GridFrame`, walls, step and `SmokeSettings`. */
export function checkSmokeOptions(options: unknown): Float64Array {
  const layout = ['cells', 'cellSize', 'origin', 'step', 'walls'];
  const fields = checkOptions('options', options, [...layout, ...SETTING_NAMES]);
  const cells = checkCells(fields.cells);
  const { cellSize = 1 / Math.max(...cells), origin = ZERO, step = 1 / 60, walls = {} } = fields;
  const sides = checkOptions('walls', walls, SIDES.slice(0, 2 * cells.length));
  return Float64Array.from([
    ...[...cells, 1].slice(0, 3),
    cells.length,
    checkNumber('cellSize', cellSize, CELL_SIZE),
    ...xyz(checkVec3('origin', origin)),
    ...SIDES.flatMap((side) => checkWall(`walls.${side}`, sides[side])),
    checkNumber('step', step, STEP),
    ...SETTING_NAMES.map((name) => checkSetting(name, fields[name] ?? SETTINGS[name][0])),
  ]);
}

export const SOURCE_OPTIONS = ['position', 'radius', 'density', 'temperature', 'velocity'];

/** The core's `SmokeSource`. */
export function checkSource(fields: Fields, id = 0): Float64Array {
  const { position, radius = 0, density = 0, acceleration = ZERO } = fields;
  const { temperature = null, velocity = null } = fields;
  return Float64Array.from([
    id,
    ...xyz(checkVec3('position', position)),
    checkNumber('radius', radius, RADIUS),
    checkNumber('density', density, DENSITY),
    temperature === null ? 0 : checkNumber('temperature', temperature, TEMPERATURE),
    velocity === null ? 0 : 1,
    ...xyz(checkVec3('velocity', velocity ?? ZERO, SPEED)),
    ...xyz(checkVec3('acceleration', acceleration, ACCELERATION)),
  ]);
}

export function vec3At(numbers: ArrayLike<number>, first: number): Vec3 {
  const [x = 0, y = 0, z = 0] = [numbers[first], numbers[first + 1], numbers[first + 2]];
  return Object.freeze({ x, y, z });
}

export type Walls = { readonly [Side in SmokeSide]?: Required<SmokeWall> };

/** The reverse of `checkWall`, for each side. */
export function toWalls(numbers: Float64Array, dimensions: number): Walls {
  const wallAt = (first: number) => ({
    type: WALL_TYPES[numbers[first] ?? 0],
    velocity: vec3At(numbers, first + 1),
  });
  return Object.fromEntries(SIDES.slice(0, 2 * dimensions).map((side, i) => [side, wallAt(4 * i)]));
}

/** The reverse of `checkSource`. */
export function toSourceFields(numbers: Float64Array) {
  const [radius = 0, density = 0, temperature, blows] = numbers.subarray(4);
  return {
    position: vec3At(numbers, 1),
    radius,
    density,
    temperature: temperature || null,
    velocity: blows ? vec3At(numbers, 8) : null,
    acceleration: vec3At(numbers, 11),
  };
}

/** As a box, and a distance from it. */
export function checkBrush(brush: unknown): [low: Vec3, high: Vec3, radius: number] {
  if (isObject(brush) && ('min' in brush || 'max' in brush)) {
    const { min, max } = checkOptions('brush', brush, ['min', 'max']);
    const [low, high] = [checkVec3('min', min), checkVec3('max', max)];
    const axis = (['x', 'y', 'z'] as const).find((each) => high[each] < low[each]);
    if (axis) reject(`max.${axis}`, high[axis], `pass at least min.${axis}, which is ${low[axis]}`);
    return [low, high, 0];
  }
  const { position, radius = 0 } = checkOptions('brush', brush, ['position', 'radius']);
  const center = checkVec3('position', position);
  return [center, center, checkNumber('radius', radius, RADIUS)];
}
