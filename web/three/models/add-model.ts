import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { checkNumber, checkOptions } from '../../base/checks.js';
import { FluidError } from '../../base/errors.js';
import {
  type BodyOptions,
  DRINK_OPTIONS,
  USUAL_WALL_THICKNESS,
  WALL_THICKNESS,
} from '../../bodies/body-options.js';
import type { LiquidBody } from '../../bodies/liquid-body.js';
import type { Collider } from '../../colliders/collider.js';
import type { FloatingBody } from '../../floating/floating-body.js';
import type { FloatingBodyOptions, Substance } from '../../floating/floating-options.js';
import type { WorldLink } from '../../handles/link.js';
import { findCavity } from '../../shapes/cavities.js';
import { MeshVessel, type MeshVesselOptions } from '../../shapes/mesh-vessel.js';
import type { CheckedTriangles } from '../../shapes/triangles.js';
import type { FluidWorld } from '../../world/fluid-world.js';
import type { Bindings } from '../bindings/bindings.js';
import { checkObject3D } from '../checks.js';
import { bakeFor, matrixBetween, moveOriginTo, upAxes } from './baking.js';
import { findFittings } from './fittings.js';
import { profileOf, readLathe } from './lathe.js';
import { partsOf } from './model-parts.js';
import { trianglesOf } from './model-triangles.js';
import { findNodes, type Nodes } from './nodes.js';

export interface ModelOptions {
  /** Parts that are not solid to liquid, such as a modelled drink or a label. */
  readonly ignore?: Nodes;
}

export interface VesselOptions
  extends ModelOptions,
    Omit<MeshVesselOptions, 'lid' | 'hollow'>,
    Omit<BodyOptions, 'shape' | 'position' | 'rotation'> {
  /** Shuts the mouths that it covers while `body.closed`, which then starts true. */
  readonly lid?: Nodes;
  /** As for a `MeshVessel`. With `'auto'`, a model is hollowed only if it has no cavity, or a mere dent. */
  readonly hollow?: MeshVesselOptions['hollow'] | 'auto';
}

/** Its `density` is the mean over its convex hull. If it melts, the model shrinks with it. */
export type FloatingModelOptions = ModelOptions &
  Pick<FloatingBodyOptions, 'friction' | 'velocity' | 'angularVelocity'> &
  Substance;

/** What adding a model needs of a `FluidView`. */
interface View extends Object3D {
  readonly unitsPerMeter: number;
  readonly world: FluidWorld;
  readonly link: WorldLink;
  readonly bindings: Bindings;
}

const VESSEL_OPTIONS = [
  ...DRINK_OPTIONS,
  'lid',
  'ignore',
  'hollow',
  'interior',
  'capacity',
  'wallThickness',
];

const FLOATING_OPTIONS = [
  'density',
  'melts',
  'temperature',
  'friction',
  'velocity',
  'angularVelocity',
  'ignore',
];

function inMeters(view: View, bake: Matrix4): Matrix4 {
  const scale = 1 / view.unitsPerMeter;
  return new Matrix4().makeScale(scale, scale, scale).multiply(bake);
}

function poseOf(view: View, inView: Matrix4, bake: Matrix4) {
  const [position, rotation] = [new Vector3(), new Quaternion()];
  inView.clone().multiply(bake.clone().invert()).decompose(position, rotation, new Vector3());
  return { position: position.divideScalar(view.unitsPerMeter), rotation };
}

/** Grows a model about its origin, and with it any lid that is not under it. */
function rescale(object: Object3D, lids: readonly Object3D[], factor: number): void {
  const origin = object.getWorldPosition(new Vector3());
  const moved = new Set([object, ...lids]);
  for (const node of moved) {
    let isCarried = false;
    node.traverseAncestors((ancestor) => {
      isCarried ||= moved.has(ancestor);
    });
    if (isCarried) continue;
    if (node.matrixAutoUpdate) node.updateMatrix();
    else node.matrix.decompose(node.position, node.quaternion, node.scale);
    const place = new Vector3().setFromMatrixPosition(node.matrix);
    const center = node.parent?.worldToLocal(origin.clone()) ?? origin;
    if (node !== object) place.sub(center).multiplyScalar(factor).add(center);
    node.scale.multiplyScalar(factor);
    moveOriginTo(node, place);
  }
}

/** @internal */
export function addVessel(view: View, object: Object3D, options: VesselOptions): LiquidBody {
  checkObject3D('object', object);
  checkOptions('options', options, VESSEL_OPTIONS);
  const { lid, ignore, hollow: asked, interior, capacity, ...contents } = options;
  const hollow = asked === 'auto' ? undefined : asked;
  const wallThickness = checkNumber(
    'wallThickness',
    options.wallThickness ?? USUAL_WALL_THICKNESS,
    WALL_THICKNESS,
  );
  const named = {
    lids: findNodes('lid', lid, object),
    ignored: findNodes('ignore', ignore, object),
  };
  // The library's own cap covers the only mouth, so the shape need not know of it.
  const caps = findFittings(object, 'cap').filter((cap) => !named.ignored.includes(cap));
  const lids = named.lids.filter((node) => !caps.includes(node));
  const ignored = [view, ...named.ignored, ...caps, ...findFittings(object, 'trim')];
  const parts = partsOf([object], [...ignored, ...lids]);
  const needsTriangles =
    lids.length > 0 || [hollow, interior].some((is) => is !== undefined && is !== false);
  const inView = matrixBetween(object, view);

  const readWith = (up: Vector3, hollowing = hollow) => {
    const bake = bakeFor(inView, up);
    const toMeters = inMeters(view, bake);
    const profile = needsTriangles ? undefined : profileOf(parts, object, toMeters);
    const lathe = profile && readLathe(profile, capacity);
    if (lathe) return { bake, ...lathe, isDent: false };

    const mesh = trianglesOf('object', parts, object, toMeters);
    const lidParts = partsOf(
      lids,
      ignored.filter((node) => !lids.includes(node)),
    );
    const cover = lids.length > 0 ? trianglesOf('lid', lidParts, object, toMeters) : undefined;
    const shape = new MeshVessel(mesh, {
      hollow: hollowing,
      interior,
      capacity,
      lid: cover,
    } as MeshVesselOptions);
    const cavity = findCavity(view.link, shape, wallThickness);
    const { scale, isMereDent, isPartlyFilled } = cavity;
    const held = cavity.capacity / scale ** 3;
    return { bake, shape, scale, held, isDent: isMereDent && !isPartlyFilled };
  };
  const axes = upAxes(inView, new Vector3().copy(view.link.core.up()));
  // Any outline can be hollowed along any axis, so there only the way that it stands tells.
  const standing = axes.slice(-1);
  const asModelled = (hollow ? standing : axes).map((up) => () => readWith(up));
  const hollowed = () => roomiest(standing.map((up) => () => readWith(up, true)));
  const { bake, shape, scale } =
    asked === 'auto' ? (unlessSealed(asModelled) ?? hollowed()) : roomiest(asModelled);

  const body = view.world.addBody({ ...contents, shape, ...poseOf(view, inView, bake) });
  if (named.lids.length > lids.length) body.closed = true;
  if (scale !== 1) rescale(object, lids, scale);
  view.bindings.set(body.id, object, {
    bake: bake.scale(new Vector3().setScalar(scale)),
    apart: [...ignored, ...lids],
    caps,
  });
  view.bindings.get(body.id)?.showCaps(view.link);
  return body;
}

/** The reading that holds the most. If none finds a cavity, the first one's error is thrown. */
function roomiest<Reading extends { held: number }>(readings: (() => Reading)[]): Reading {
  let best: Reading | undefined;
  let firstError: unknown;
  for (const read of readings) {
    try {
      const reading = read();
      if (!best || reading.held > best.held) best = reading;
    } catch (error) {
      if (!isShapeError(error)) throw error;
      firstError ??= error;
    }
  }
  if (!best) throw firstError;
  return best;
}

/** The roomiest reading, if it finds a real cavity. */
function unlessSealed<Reading extends { held: number; isDent: boolean }>(
  readings: (() => Reading)[],
) {
  try {
    const reading = roomiest(readings);
    return reading.isDent ? undefined : reading;
  } catch (error) {
    if (isShapeError(error)) return undefined;
    throw error;
  }
}

function isShapeError(error: unknown): boolean {
  return error instanceof FluidError && error.code === 'invalid-shape';
}

/** A model's triangles at the size that it has now, and its pose. */
function readSolid(view: View, object: Object3D, ignore: unknown) {
  const parts = partsOf([object], [view, ...findNodes('ignore', ignore, object)]);
  const inView = matrixBetween(object, view);
  const bake = bakeFor(inView);
  const mesh = trianglesOf('object', parts, object, inMeters(view, bake));
  return { mesh, bake, pose: poseOf(view, inView, bake) };
}

/** @internal */
export function addCollider(view: View, object: Object3D, options: ModelOptions): Collider {
  checkObject3D('object', object);
  const { ignore } = checkOptions('options', options, ['ignore']);
  const { mesh, bake, pose } = readSolid(view, object, ignore);
  const collider = view.world.addCollider({ shape: { type: 'mesh', ...mesh }, ...pose });
  view.bindings.set(collider.id, object, { bake, apart: [] });
  return collider;
}

/** @internal */
export function addFloatingModel(
  view: View,
  object: Object3D,
  options: FloatingModelOptions,
): FloatingBody {
  checkObject3D('object', object);
  checkOptions('options', options, FLOATING_OPTIONS);
  const { ignore, ...rest } = options;
  const { mesh, bake, pose } = readSolid(view, object, ignore);
  const shape = { type: 'convex', positions: cornersOf(mesh) } as const;
  const float = view.world.addFloatingBody({ ...rest, shape, ...pose });
  view.bindings.set(float.id, object, { bake, apart: [] });
  view.bindings.follow(view.link, float.id);
  return float;
}

/** The positions of the vertices that its triangles use. A shared buffer may hold others. */
function cornersOf({ positions, indices }: CheckedTriangles): Float64Array {
  const isUsed = new Uint8Array(positions.length / 3);
  for (const vertex of indices) isUsed[vertex] = 1;
  return positions.filter((_, i) => isUsed[Math.floor(i / 3)]);
}
