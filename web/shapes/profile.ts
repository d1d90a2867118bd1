import type { Bounds } from '../base/bounds.js';
import { checkNumber, describe, isObject, reject } from '../base/checks.js';
import { FluidError } from '../base/errors.js';
import { findCrossing } from './profile-crossing.js';
import type { ProfilePoint } from './profile-point.js';

/** A point that remembers its place in the user's list, for messages. */
export interface NumberedPoint extends ProfilePoint {
  readonly index: number;
}

type Line = readonly NumberedPoint[];

const MOST_POINTS = 8000;
const COORDINATE: Bounds = { min: -1e4, max: 1e4, unit: 'm' };
const SMALLEST_SIZE = 1e-5;
/** Of the profile's size. Points nearer than this are one, as after a trip through float32. */
const ROUNDING = 1e-6;

function fail(problem: string): never {
  throw new FluidError('invalid-shape', problem);
}

const first = (line: Line) => line[0] ?? fail('points is empty.');
const last = (line: Line) => line[line.length - 1] ?? fail('points is empty.');
const reversed = (line: Line) => [...line].reverse();
const heightsOf = (line: Line) => line.map((point) => point.y);

function readPoints(points: unknown): Line {
  const cure = 'pass an array of at least two { x: radius, y: height }, from bottom to rim';
  if (!Array.isArray(points) || points.length < 2) return reject('points', points, cure);
  if (points.length > MOST_POINTS) {
    const problem = `points is ${describe(points)}; pass at most ${MOST_POINTS}.`;
    throw new FluidError('limit-exceeded', problem);
  }
  return Array.from(points, (point: unknown, index) => {
    const name = `points[${index}]`;
    if (!isObject(point)) return reject(name, point, 'pass { x: radius, y: height }');
    const x = checkNumber(`${name}.x`, point.x, COORDINATE);
    return { x, y: checkNumber(`${name}.y`, point.y, COORDINATE), index };
  });
}

/** Puts it on the right of the axis, and drops repeats and any stretch along the axis. */
function tidy(line: Line, tolerance: number): Line {
  const left = line.find((point) => point.x < -tolerance);
  if (left && line.some((point) => point.x > tolerance)) {
    fail(`points[${left.index}].x is ${left.x}, across the axis from others; give one half only.`);
  }
  const kept: NumberedPoint[] = [];
  const coincide = (a: ProfilePoint, b: ProfilePoint) =>
    Math.abs(a.x - b.x) <= tolerance && Math.abs(a.y - b.y) <= tolerance;
  for (const { x, y, index } of line) {
    const point = { x: Math.abs(x) > tolerance ? Math.abs(x) : 0, y, index };
    if (kept.length === 0 || !coincide(point, last(kept))) kept.push(point);
  }
  while (kept[0]?.x === 0 && kept[1]?.x === 0) kept.shift();
  while (kept.at(-1)?.x === 0 && kept.at(-2)?.x === 0) kept.pop();
  return kept;
}

function checkSimple(line: Line): void {
  const pinch = line.slice(1, -1).find((point) => point.x === 0);
  if (pinch) {
    fail(`points[${pinch.index}] is on the axis, which pinches the vessel shut; widen it there.`);
  }
  const crossing = findCrossing(line);
  if (crossing) {
    const [a, b] = crossing.map(({ x, y, index }) => `points[${index}] (${x}, ${y})`);
    fail(`The profile crosses itself, next to ${a} and ${b}; list its points in order.`);
  }
}

interface Sides {
  /** From bottom to rim. */
  readonly inside: Line;
  /** On from the rim, if the profile goes over it and down again. */
  readonly outside?: Line;
}

/**
 * A profile may come in either direction, and may go on over the rim and down the outside, as one
 * drawn for a lathe does.
 */
function sidesOf(line: Line, tolerance: number): Sides {
  const top = Math.max(...heightsOf(line));
  const isTop = (point: ProfilePoint) => point.y >= top - tolerance;
  const rise = line.findIndex(isTop);
  const fall = line.findLastIndex(isTop);
  const radiusAt = (index: number) => line[index]?.x ?? 0;
  if (line.some((point) => isTop(point) && point.x === 0)) {
    fail('The profile ends on the axis at its top, so it has no mouth; end it at the rim.');
  }

  if (rise === 0 && fall < line.length - 1) return sidesOf(reversed(line), tolerance);
  // A flat top that runs inwards is a shoulder, and one that runs outwards is only a flange.
  if (fall === line.length - 1) {
    return { inside: radiusAt(fall) < radiusAt(rise) ? line : line.slice(0, rise + 1) };
  }

  // It comes down on both sides of its top. Turn it to go over from the inside to the outside.
  if (!turnsOutward(line, rise, fall)) return sidesOf(reversed(line), tolerance);
  const inner = first(line);
  const descendsFar = top - inner.y > 0.5 * (top - Math.min(...heightsOf(line)));
  if (inner.x > 0 && !descendsFar) return { inside: reversed(line) }; // A rim that curls in.
  if (inner.x > 0 && last(line).x === 0) {
    fail(
      `points[${inner.index}] ends the inner wall off the axis, so it could be a floor or a rim; ` +
        'give the inside alone, or end it on the axis.',
    );
  }
  return { inside: line.slice(0, rise + 1), outside: line.slice(rise) };
}

function turnsOutward(line: Line, rise: number, fall: number): boolean {
  const [before, start, end, after] = [rise - 1, rise, fall, fall + 1].map((i) => line[i]);
  if (!before || !start || !end || !after || start.x !== end.x) {
    return (end?.x ?? 0) > (start?.x ?? 0);
  }
  return (start.x - before.x) * (after.y - end.y) < (start.y - before.y) * (after.x - end.x);
}

/**
 * An outside that goes right under the floor, closed to the axis. One that stops on the way down is
 * only a rolled rim, and one with no room for a base under the floor cannot be made solid.
 */
function wallOf(inside: Line, outside: Line | undefined, tolerance: number): Line {
  if (!outside) return [];
  const end = last(outside);
  if (end.y >= first(inside).y - tolerance) return [];
  const closed = end.x > 0 ? [...outside, { ...end, x: 0 }] : outside;
  return findCrossing([...inside, ...closed.slice(1)]) ? [] : closed;
}

/** A vessel's inside from the axis to its rim, and any outside from there back to the axis. */
export function checkProfile(points: unknown): Record<'inside' | 'outside', ProfilePoint[]> {
  const given = readPoints(points);
  const height = Math.max(...heightsOf(given)) - Math.min(...heightsOf(given));
  const radius = Math.max(...given.map((point) => Math.abs(point.x)));
  const tolerance = ROUNDING * Math.max(height, radius);
  if (Math.min(height, radius) < Math.max(SMALLEST_SIZE, 10 * tolerance)) {
    fail(`The profile is ${height} m high and ${radius} m in radius, so it holds nothing.`);
  }

  const line = tidy(given, tolerance);
  checkSimple(line);
  const { inside, outside } = sidesOf(line, tolerance);
  const floor = first(inside);
  const whole = floor.x > 0 ? [{ ...floor, x: 0 }, ...inside] : inside;
  // The floor that was added, and the way across the mouth, must be clear as well.
  checkSimple([...whole, { ...last(whole), x: 0 }]);
  const plain = (side: Line) => side.map(({ x, y }) => ({ x, y }));
  return { inside: plain(whole), outside: plain(wallOf(whole, outside, tolerance)) };
}
