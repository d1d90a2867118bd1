import { Box3, Quaternion, Vector3 } from 'three';
import type { Bounds } from '../../base/bounds.js';
import { checkInteger, checkNumber, checkOptions, reject } from '../../base/checks.js';
import { FluidError } from '../../base/errors.js';
import { LiquidBody } from '../../bodies/liquid-body.js';
import type { FloatingBody } from '../../floating/floating-body.js';
import { checkMelting, ICE_DENSITY } from '../../floating/floating-options.js';
import { checkThing } from '../../handles/thing-checks.js';
import type { Cavity } from '../drawing/liquid/cavities.js';
import type { IceHost } from './ice-cubes.js';
import { packCubes, packTightly, type Room } from './ice-packing.js';
import { OrientedBox } from './oriented-box.js';

export interface IceOptions {
  /** How many cubes, up to 100. Default 3. */
  readonly count?: number;
  /** The side of each, m. By default it suits the vessel and the count, and is at most 0.03. */
  readonly size?: number;
  /** Whether they chill and dilute the drink, and shrink until they are gone. Default false. */
  readonly melts?: boolean;
  /** Of cubes that melt, K. Default 273.15. */
  readonly temperature?: number;
}

const COUNT: Bounds = { min: 0, max: 100, unit: '' };
const SIZE: Bounds = { min: 1e-3, max: 10, unit: 'm' };
const MOST_FLOATING_BODIES = 1000;
/** Ice is wet, and slides easily. */
const ICE_FRICTION = 0.05;
/** That of a cube from a bar's tray, m. */
const LARGEST_USUAL_SIZE = 0.03;
/** The default size is the first of these, as shares of the largest, at which all the cubes fit. */
const USUAL_SIZES = [1, 0.9, 0.8, 0.7, 0.6, 0.5];
/** In widths of the vessel. Three such cubes lie side by side in a round one. */
const SIZE_FOR_WIDTH = 0.31;

function checkIceOptions(options: unknown) {
  const fields = checkOptions('options', options, ['count', 'size', 'melts', 'temperature']);
  const { count = 3, size } = fields;
  const [water] = checkMelting(fields);
  return {
    melting: water ? { melts: true, temperature: water.temperature } : {},
    count: checkInteger('count', count, COUNT),
    size: size === undefined ? undefined : checkNumber('size', size, SIZE),
  };
}

function usualSizes({ low, high }: Cavity): number[] {
  const { x, y, z } = new Vector3().subVectors(high, low);
  const largest = Math.min(SIZE_FOR_WIDTH * Math.min(x, z), 0.8 * y, LARGEST_USUAL_SIZE);
  return USUAL_SIZES.map((share) => share * largest);
}

function roomIn(view: IceHost, body: LiquidBody, cavity: Cavity): Room {
  const toLocal = new Quaternion().copy(body.rotation).invert();
  const obstacles = view.world.floatingBodies.map((float) => {
    const rotation = new Quaternion().copy(float.rotation).premultiply(toLocal);
    const box = new OrientedBox(new Vector3().copy(float.halfExtents), rotation);
    box.center.copy(float.position).sub(body.position).applyQuaternion(toLocal);
    return box;
  });
  const up = new Vector3().copy(view.link.core.up()).applyQuaternion(toLocal);
  const inside = new Box3(cavity.low, cavity.high);
  const isNear = ({ center, radius }: OrientedBox) => inside.distanceToPoint(center) < radius;
  return { cavity, up, obstacles: obstacles.filter(isNear) };
}

/** About where the centres of the cubes will float, along up from the vessel's origin, m. It is -Infinity if they will not float. */
function floatingHeight(view: IceHost, body: LiquidBody, room: Room, count: number, size: number) {
  const density = body.layers.at(-1)?.medium.density ?? 0;
  if (density <= ICE_DENSITY) return -Infinity;
  const sunk = ICE_DENSITY / density;
  const { x, z } = new Vector3().subVectors(room.cavity.high, room.cavity.low);
  // Taking the surface for the whole of the vessel's box errs low, which is the side without a splash.
  const rise = (count * sunk * size ** 3) / (x * z);
  const level = body.level - new Vector3().copy(view.link.core.up()).dot(body.position);
  const isDeepEnough = body.volume / (x * z) + rise > 0.5 * sunk * size;
  return isDeepEnough ? level + rise - (sunk - 0.5) * size : -Infinity;
}

function findPlaces(view: IceHost, body: LiquidBody, room: Room, count: number, given?: number) {
  let [size, fitted] = [0, 0];
  for (size of given === undefined ? usualSizes(room.cavity) : [given]) {
    const places = packCubes(room, count, size, floatingHeight(view, body, room, count, size));
    if (places.length === count) return { size, places };
    fitted = places.length;
  }
  const places = packTightly(room, count, size);
  if (places.length === count) return { size, places };
  fitted = Math.max(fitted, places.length);
  throw new FluidError(
    'invalid-argument',
    `This vessel has room for ${fitted} of the ${count} cubes of ice of size ` +
      `${Number(size.toPrecision(3))} m; pass a lower count or a smaller size, in metres.`,
  );
}

export function addIce(view: IceHost, body: LiquidBody, options: IceOptions): FloatingBody[] {
  const { world, link } = view;
  const id = checkThing('body', body, link);
  const cavity = body instanceof LiquidBody ? view.ice.cavityOf(id) : undefined;
  if (!cavity) return reject('body', body, 'pass a body, such as the result of view.addVessel()');
  const { count, size: givenSize, melting } = checkIceOptions(options);
  if (world.floatingBodies.length + count > MOST_FLOATING_BODIES) {
    const limit = `A world holds at most ${MOST_FLOATING_BODIES} floating bodies`;
    throw new FluidError('limit-exceeded', `${limit}; remove some before adding ${count} more.`);
  }
  const { size, places } = findPlaces(view, body, roomIn(view, body, cavity), count, givenSize);

  const turn = new Quaternion().copy(body.rotation);
  return places.map(({ center, rotation }) => {
    const float = world.addFloatingBody({
      shape: { type: 'box', size: { x: size, y: size, z: size } },
      density: ICE_DENSITY,
      ...melting,
      friction: ICE_FRICTION,
      position: center.applyQuaternion(turn).add(body.position),
      rotation: rotation.premultiply(turn),
    });
    view.ice.add(float, size);
    return float;
  });
}
