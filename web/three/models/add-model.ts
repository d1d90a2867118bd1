import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { checkNumber, checkOptions } from '../../base/checks.js';
import { checkPose } from '../../base/placement.js';
import {
  type BodyOptions,
  checkDrink,
  DRINK_OPTIONS,
  USUAL_WALL_THICKNESS,
  WALL_THICKNESS,
} from '../../bodies/body-options.js';
import { addCheckedBody, type LiquidBody } from '../../bodies/liquid-body.js';
import { addCollider, type Collider } from '../../colliders/collider.js';
import { addFloatingBody, type FloatingBody } from '../../floating/floating-body.js';
import {
  checkVelocities,
  type FloatingBodyOptions,
  type Substance,
} from '../../floating/floating-options.js';
import { finish, type Job, type Steps } from '../../shapes/job.js';
import type { MeshVesselOptions } from '../../shapes/mesh-vessel.js';
import type { CheckedTriangles } from '../../shapes/triangles.js';
import type { Bindings } from '../bindings/bindings.js';
import { checkObject3D } from '../checks.js';
import type { Tracer } from '../traced/tracer.js';
import { bakeFor, matrixBetween, moveOriginTo, upAxes } from './baking.js';
import { findFittings } from './fittings.js';
import { partsOf } from './model-parts.js';
import { takeTriangles } from './model-triangles.js';
import { findNodes, type Nodes } from './nodes.js';
import { chooseReading, takeStance } from './readings.js';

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
  readonly bindings: Bindings;
  readonly tracer: Tracer | undefined;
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

/**
 * Gives the pose that a model has whenever it is asked. One that has since been scaled away has no
 * pose, and gives the one that it has now.
 */
function poseReader(view: View, object: Object3D) {
  const first = matrixBetween(object, view);
  return (bake: Matrix4) => {
    const now = matrixBetween(object, view);
    const inView = Math.abs(now.determinant()) > 0 ? now : first.clone();
    const [position, rotation] = [new Vector3(), new Quaternion()];
    inView.multiply(bake.clone().invert()).decompose(position, rotation, new Vector3());
    return { position: position.divideScalar(view.unitsPerMeter), rotation };
  };
}

/** How much each model has been grown to meet a `capacity`, in all. */
const growths = new WeakMap<Object3D, number>();
const growthOf = (object: Object3D) => growths.get(object) ?? 1;

/** Grows a model about its origin, and with it any lid that is not under it. */
function rescale(object: Object3D, lids: readonly Object3D[], factor: number): void {
  if (factor === 1) return;
  growths.set(object, growthOf(object) * factor);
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
export function* addVessel(
  job: Job,
  view: View,
  object: Object3D,
  options: VesselOptions,
): Steps<LiquidBody> {
  checkObject3D('object', object);
  const drink = checkDrink(checkOptions('options', options, VESSEL_OPTIONS));
  const { lid, ignore, hollow, interior, capacity } = options;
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
  const lidParts =
    lids.length > 0
      ? partsOf(
          lids,
          ignored.filter((node) => !lids.includes(node)),
        )
      : undefined;
  const model = { object, parts, lidParts, hollow, interior, capacity, wallThickness };
  const inView = matrixBetween(object, view);
  const axes = upAxes(inView, new Vector3().copy(job.link.core.up()));
  // Any outline can be hollowed along any axis, so there only the way that it stands tells.
  const stances = (hollow && hollow !== 'auto' ? axes.slice(-1) : axes).map((up) => {
    const bake = bakeFor(inView, up);
    return takeStance(model, bake, inMeters(view, bake));
  });
  const poseFor = poseReader(view, object);
  const grownBefore = growthOf(object);
  yield;

  const { bake, shape, scale, cavity } = yield* chooseReading(job, model, stances);
  const baking = {
    bake: bake.clone().scale(new Vector3().setScalar(scale)),
    apart: [...ignored, ...lids],
    caps,
  };
  const keepWall =
    job.isAsync &&
    cavity &&
    view.tracer &&
    (yield* view.tracer.prepareWall(job, object, baking, cavity.key));

  const pose = checkPose(poseFor(bake));
  const body = finish(addCheckedBody(job, { ...drink, shape, wallThickness, ...pose }, cavity));
  if (named.lids.length > lids.length) body.closed = true;
  // Another call may have grown the model since this one measured it.
  if (capacity !== undefined) rescale(object, lids, scale * (grownBefore / growthOf(object)));
  view.bindings.set(body.id, object, baking);
  view.bindings.get(body.id)?.showCaps(job.link);
  if (keepWall) keepWall(body.id);
  return body;
}

/** A model's triangles at the size that it has now, and how to get its pose. */
function readSolid(view: View, object: Object3D, ignore: unknown) {
  const parts = partsOf([object], [view, ...findNodes('ignore', ignore, object)]);
  const bake = bakeFor(matrixBetween(object, view));
  const triangles = takeTriangles('object', parts, object, inMeters(view, bake));
  const poseFor = poseReader(view, object);
  return { triangles, bake, poseNow: () => poseFor(bake) };
}

/** @internal */
export function* addColliderModel(
  job: Job,
  view: View,
  object: Object3D,
  options: ModelOptions,
): Steps<Collider> {
  checkObject3D('object', object);
  const { ignore } = checkOptions('options', options, ['ignore']);
  const { triangles, bake, poseNow } = readSolid(view, object, ignore);
  yield;
  const mesh = yield* triangles();
  yield;
  const collider = yield* addCollider(job, { shape: { type: 'mesh', ...mesh } }, poseNow);
  view.bindings.set(collider.id, object, { bake, apart: [] });
  return collider;
}

/** @internal */
export function* addFloatingModel(
  job: Job,
  view: View,
  object: Object3D,
  options: FloatingModelOptions,
): Steps<FloatingBody> {
  checkObject3D('object', object);
  const velocities = checkVelocities(checkOptions('options', options, FLOATING_OPTIONS));
  const { ignore, ...rest } = options;
  const { triangles, bake, poseNow } = readSolid(view, object, ignore);
  yield;
  const shape = { type: 'convex', positions: cornersOf(yield* triangles()) } as const;
  yield;
  const float = yield* addFloatingBody(job, { ...rest, ...velocities, shape }, poseNow);
  view.bindings.set(float.id, object, { bake, apart: [] });
  view.bindings.follow(job.link, float.id);
  return float;
}

/** The positions of the vertices that its triangles use. A shared buffer may hold others. */
function cornersOf({ positions, indices }: CheckedTriangles): Float64Array {
  const isUsed = new Uint8Array(positions.length / 3);
  for (let i = 0; i < indices.length; i++) isUsed[indices[i] as number] = 1;
  return isUsed.includes(0) ? positions.filter((_, i) => isUsed[Math.floor(i / 3)]) : positions;
}
